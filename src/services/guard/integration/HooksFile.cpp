#include "services/guard/integration/HooksFile.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace cr::hooks_file {
namespace {

constexpr int timeoutSeconds = 15;

bool isOurs(const QJsonValue &entry)
{
    // One word of a shell. Anything that the user has put around our command makes the entry theirs.
    static const QString word = R"((?:'[^']*'|"[^"]*"|\\'|[^\s'"&|;<>])+)";
    static const QRegularExpression ourCommand(R"(\A(?=.*cursor-remote-cli(?:\.exe)?['"]? hook)(?:& )?)" +
                                               word + " hook(?: --data-dir " + word + R"()?\z)");
    return entry["command"].toString().contains(ourCommand);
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

} // namespace

QString commandFor(const QString &program, const QString &dataDir, bool forPowerShell)
{
    // Cursor puts PowerShell's & before a quote. One of ours would be a syntax error to the sh of WSL or of a
    // teammate, whose exit code 2 denies every command.
    return shellWord(program, forPowerShell) + " hook" +
           (dataDir.isEmpty() ? QString() : " --data-dir " + shellWord(dataDir, forPowerShell));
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
        QJsonArray others;
        for (const QJsonValue entry : entries) {
            if (!isOurs(entry))
                others.append(entry);
        }
        return others;
    });
}

} // namespace cr::hooks_file
