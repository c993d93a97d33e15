#include "sources/cursor/disk/TranscriptFile.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace cr::cursor {
namespace {

constexpr qint64 maxTranscriptBytes = 16'000'000;

/// A new turn removes the line that ended the last one.
bool mayChange(const QByteArray &line, bool hasLineEnd)
{
    if (hasLineEnd && !line.contains("turn_ended"))
        return false;
    const QJsonDocument json = QJsonDocument::fromJson(line);
    return json.isObject() ? json["type"] == "turn_ended" : !hasLineEnd;
}

/// Empty for a line that holds only what Cursor adds for the model.
QString userWordsIn(const QString &text)
{
    const QString opening = "<user_query>";
    const qsizetype begin = text.indexOf(opening);
    if (begin < 0)
        return text.trimmed().startsWith(u'<') ? QString() : text.trimmed();
    const qsizetype end = text.lastIndexOf("</user_query>");
    return text.left(end < begin ? text.size() : end).mid(begin + opening.size()).trimmed();
}

void addMessages(QList<ChatEntry> &messages, const QJsonObject &line)
{
    using enum ChatEntry::Kind;
    const bool isHuman = line["role"] == "user";
    QStringList userTexts;
    for (const QJsonValue block : line["message"]["content"].toArray()) {
        QString text = block["text"].toString();
        if (isHuman)
            userTexts.append(text);
        else if (block["type"] == "tool_use")
            messages.append(ChatEntry::toolCall(block["name"].toString(), block["input"].toObject()));
        else if (block["type"] == "text" && !text.remove("[REDACTED]").trimmed().isEmpty())
            messages.append(ChatEntry::said(Assistant, text));
    }
    if (const QString words = userWordsIn(userTexts.join(u'\n')); !words.isEmpty())
        messages.append(ChatEntry::said(Human, words));
}

QString transcriptIn(const QString &projectFolder, const QString &chatId)
{
    for (const QString &name : QStringList{chatId + u'/' + chatId, chatId}) {
        if (QString path = projectFolder + "/agent-transcripts/" + name + ".jsonl"; QFileInfo::exists(path))
            return path;
    }
    return {};
}

} // namespace

TranscriptFile::TranscriptFile(const QString &path) : m_file(path, maxTranscriptBytes, mayChange) {}

QString TranscriptFile::find(const QString &projectsFolder, const QString &chatId, const QString &projectPath)
{
    static const QRegularExpression plainId(R"(\A[\w-]+\z)");
    static const QRegularExpression separators("[^A-Za-z0-9]+");
    if (!chatId.contains(plainId))
        return {};
    const QDir projects(projectsFolder);
    const QString slug = projectPath.split(separators, Qt::SkipEmptyParts).join(u'-');
    if (QString path = transcriptIn(projects.filePath(slug), chatId); !path.isEmpty())
        return path;
    for (const QString &name : projects.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Unsorted)) {
        if (QString path = transcriptIn(projects.filePath(name), chatId); !path.isEmpty())
            return path;
    }
    return {};
}

std::optional<TranscriptUpdate> TranscriptFile::read()
{
    using End = TranscriptUpdate::End;
    const auto found = m_file.read();
    if (!found)
        return std::nullopt;
    TranscriptUpdate update{.isFromStart = found->isFromStart, .modifiedAt = found->modifiedAt};
    for (const QByteArray &bytes : found->lines) {
        const QJsonObject line = QJsonDocument::fromJson(bytes).object();
        if (line["type"] == "turn_ended") {
            update.end = line["status"] == "error" ? End::Failed : End::Completed;
            update.error = line["error"].toString();
        } else if (line.contains("role")) {
            update.end = End::None;
            addMessages(update.messages, line);
        }
    }
    return update;
}

} // namespace cr::cursor
