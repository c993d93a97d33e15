#include "services/guard/integration/HooksFile.h"

#include "settings/Settings.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QRegularExpression>

namespace cr::hooks_file {
namespace {

constexpr int timeoutSeconds = 15;

/// Anything that the user has put around our command makes the entry theirs. In `options`, WORD is any word.
QRegularExpression patternOfOurs(const QString &options)
{
    const QString word = R"((?:'[^']*'|"[^"]*"|\\'|[^\s'"&|;<>])+)";
    QString pattern = R"(\A(?=.*cursor-remote-cli(?:\.exe)?['"]? hook)(?:& )?WORD hook)" + options +
                      R"((?: --data-dir WORD)?\z)";
    return QRegularExpression(pattern.replace("WORD", word));
}

bool isOurs(const QJsonValue &entry)
{
    static const QRegularExpression pattern = patternOfOurs({});
    return entry["command"].toString().contains(pattern);
}

bool isUserEntry(const QJsonValue &entry)
{
    static const QRegularExpression pattern = patternOfOurs(" --user(?: --wsl WORD)?");
    return entry["command"].toString().contains(pattern);
}

/// As few as will do, since on Windows each call costs Cursor about a second: none for reads.
QMap<QString, QJsonObject> wantedUserEntries()
{
    // These two are held while the user answers from afar.
    constexpr int approvalSeconds = 3600;
    constexpr int nextPromptSeconds = 12 * 3600;
    const auto forTools = [](const QString &names) {
        return QJsonObject{{"matcher", QString("^(%1)$").arg(names)}, {"timeout", timeoutSeconds}};
    };
    const QJsonObject brief{{"timeout", timeoutSeconds}};
    return {{"beforeSubmitPrompt", brief},
            {"beforeShellExecution", QJsonObject{{"timeout", approvalSeconds}}},
            {"preToolUse", forTools("Write|Delete|Task|MCP:.*")},
            {"postToolUse", forTools("Shell|Delete|Task|MCP:.*")},
            {"postToolUseFailure", forTools("Shell|Write|Delete|Task|MCP:.*")},
            {"afterFileEdit", brief},
            {"afterAgentResponse", brief},
            // With any limit, Cursor stops calling it after that many prompts of ours.
            {"stop", QJsonObject{{"timeout", nextPromptSeconds}, {"loop_limit", QJsonValue::Null}}}};
}

QString shellWord(QString word, bool forPowerShell)
{
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_./:-]+\z)");
    static const QRegularExpression expanding(R"([$`"\x{201C}-\x{201E}])");
    // PowerShell also takes the curly quotes for apostrophes.
    static const QRegularExpression apostrophe(R"((['\x{2018}-\x{201B}]))");
    if (word.contains(plain))
        return word;
    if (forPowerShell && !word.contains(expanding))
        return u'"' + word + u'"';
    return u'\'' + (forPowerShell ? word.replace(apostrophe, R"(\1\1)") : word.replace(u'\'', R"('\'')")) +
           u'\'';
}

/// `change` takes an event's entries, and gives its new ones.
template <typename Change>
QJsonObject withEachEvent(QJsonObject json, const QStringList &moreEvents, Change change)
{
    QJsonObject hooks = json.value("hooks").toObject();
    for (const QString &event : hooks.keys() + moreEvents) {
        const QJsonArray before = hooks.value(event).toArray();
        if (const QJsonArray after = change(event, before); after != before)
            hooks.insert(event, after.isEmpty() ? QJsonValue(QJsonValue::Undefined) : QJsonValue(after));
    }
    if (hooks != json.value("hooks").toObject())
        json.insert("hooks", hooks);
    return json;
}

QJsonArray entriesWithout(const QJsonArray &entries, bool (*isUnwanted)(const QJsonValue &))
{
    QJsonArray others;
    for (const QJsonValue entry : entries) {
        if (!isUnwanted(entry))
            others.append(entry);
    }
    return others;
}

bool isVersionOne(const QJsonObject &json)
{
    const QJsonValue hooks = json["hooks"];
    bool fits =
        (hooks.isObject() || hooks.isUndefined()) && (json["version"].isUndefined() || json["version"] == 1);
    for (const QJsonValue entries : hooks.toObject())
        fits = fits && entries.isArray();
    return fits;
}

} // namespace

QString program()
{
    return QCoreApplication::applicationDirPath() + "/cursor-remote-cli" +
           (nativeShell == Shell::PowerShell ? QString(".exe") : QString());
}

QString commandFor(const QString &program, QStringList options, const QString &dataDir, Shell shell)
{
    if (dataDir != defaultSettings({}).dataDir)
        options << "--data-dir" << dataDir;
    // Cursor puts PowerShell's & before a quote. One of ours would be a syntax error to the sh of WSL or of a
    // teammate, whose exit code 2 denies every command.
    QStringList words = QStringList{program, "hook"} + options;
    for (QString &word : words)
        word = shellWord(word, shell == Shell::PowerShell);
    return words.join(u' ');
}

Result<integration::SharedFile> checked(Result<integration::SharedFile> file)
{
    if (file && (!file->isObject || !isVersionOne(file->json)))
        return integration::refusalOf(
            file->path, "is not a version 1 hooks file, in which \"hooks\" holds a list for each event");
    return file;
}

QJsonObject blank()
{
    return {{"version", 1}, {"hooks", QJsonObject()}};
}

QJsonObject withOurs(QJsonObject json, const QString &command, bool guardsEdits, bool givesHints)
{
    QMap<QString, QJsonObject> wanted{{"beforeShellExecution", {}}, {"stop", {}}};
    if (guardsEdits)
        wanted.insert("preToolUse", {{"matcher", "^(Write|Delete)$"}});
    if (givesHints)
        wanted.insert("beforeSubmitPrompt", {});
    json.insert("version", 1);
    return withEachEvent(json, wanted.keys(), [&](const QString &event, QJsonArray entries) {
        bool isThere = false;
        for (QJsonValueRef entry : entries) {
            if (!isOurs(entry))
                continue;
            QJsonObject updated = entry.toObject();
            updated.insert("command", command);
            entry = updated;
            isThere = true;
        }
        if (!isThere && wanted.contains(event)) {
            QJsonObject added = wanted[event];
            added.insert("command", command);
            added.insert("timeout", timeoutSeconds);
            entries.append(added);
        }
        return entries;
    });
}

QJsonObject withoutOurs(QJsonObject json)
{
    return withEachEvent(std::move(json), {}, [](const QString &, const QJsonArray &entries) {
        return entriesWithout(entries, isOurs);
    });
}

QJsonObject withUserEntries(QJsonObject json, const QString &command)
{
    const QMap<QString, QJsonObject> wanted = wantedUserEntries();
    json.insert("version", 1);
    return withEachEvent(json, wanted.keys(), [&](const QString &event, const QJsonArray &before) {
        QJsonArray entries = entriesWithout(before, isUserEntry);
        if (wanted.contains(event)) {
            QJsonObject ours = wanted[event];
            ours.insert("command", command);
            qsizetype place = 0;
            while (place < before.size() && !isUserEntry(before[place]))
                ++place;
            entries.insert(place, ours);
        }
        return entries;
    });
}

QJsonObject withoutUserEntries(QJsonObject json)
{
    return withEachEvent(std::move(json), {}, [](const QString &, const QJsonArray &entries) {
        return entriesWithout(entries, isUserEntry);
    });
}

QList<QJsonObject> userEntries(const QJsonObject &json, const QString &event)
{
    QList<QJsonObject> ours;
    for (const QJsonValue entry : json["hooks"][event].toArray()) {
        if (isUserEntry(entry))
            ours.append(entry.toObject());
    }
    return ours;
}

} // namespace cr::hooks_file
