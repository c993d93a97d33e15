#include "hub/PromptStore.h"

#include "base/Clock.h"
#include "model/json/Json.h"

#include <QJsonDocument>

namespace cr {
namespace {

QString markToText(const std::optional<PromptMark> &mark)
{
    if (!mark)
        return {};
    const QJsonObject json{{"after", mark->lastHumanId},
                           {"rows", QJsonArray::fromStringList(mark->rowsWithSameText)},
                           {"queued", QJsonArray::fromStringList(mark->queuedWithSameText)},
                           {"isReported", mark->isReported}};
    return QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
}

std::optional<PromptMark> markFromText(const QString &text)
{
    if (text.isEmpty())
        return std::nullopt;
    const QJsonObject json = QJsonDocument::fromJson(text.toUtf8()).object();
    return PromptMark{json["after"].toString(), json["rows"].toVariant().toStringList(),
                      json["queued"].toVariant().toStringList(), json["isReported"].toBool()};
}

QString imagesToText(const QList<Image> &images)
{
    QJsonArray json;
    for (const Image &image : images)
        json.append(QJsonArray{image.name, image.mimeType, QString::fromLatin1(image.bytes.toBase64())});
    return QString::fromUtf8(QJsonDocument(json).toJson(QJsonDocument::Compact));
}

QList<Image> imagesFromText(const QString &text)
{
    QList<Image> images;
    for (const QJsonValue image : QJsonDocument::fromJson(text.toUtf8()).array())
        images.append({image[0].toString(), image[1].toString(),
                       QByteArray::fromBase64(image[2].toString().toLatin1())});
    return images;
}

Prompt::State stateFromName(const QString &name)
{
    using enum Prompt::State;
    for (const Prompt::State state : {Queued, Held, Sending, Failed}) {
        if (nameOf(state) == name)
            return state;
    }
    return Unknown;
}

} // namespace

PromptStore::PromptStore(Database &database) : m_database(database) {}

Result<QList<Prompt>> PromptStore::load() const
{
    const auto rows = m_database.query("SELECT * FROM prompts ORDER BY sequence");
    if (!rows)
        return rows.error();
    QList<Prompt> prompts;
    for (const QSqlRecord &row : *rows) {
        Prompt prompt;
        prompt.commandId = row.value("command_id").toString();
        prompt.chatId = row.value("chat_id").toString();
        prompt.actor = row.value("actor").toString();
        prompt.text = row.value("text").toString();
        prompt.state = stateFromName(row.value("state").toString());
        prompt.reason = row.value("reason").toString();
        prompt.waitingSince = fromIsoTime(row.value("waiting_since").toString());
        prompt.mark = markFromText(row.value("mark").toString());
        prompt.actorId = row.value("actor_id").toString();
        prompt.editHandle = row.value("edit_handle").toString();
        prompt.images = imagesFromText(row.value("images").toString());
        prompt.onlyIfIdle = row.value("yields").toBool();
        prompts.append(prompt);
    }
    return prompts;
}

Result<> PromptStore::save(const Prompt &prompt)
{
    return m_database.run(
        R"(INSERT INTO prompts (command_id, chat_id, actor, text, state, reason, waiting_since, mark, actor_id,
                                edit_handle, images, yields)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (command_id) DO UPDATE SET chat_id = excluded.chat_id, state = excluded.state,
               reason = excluded.reason, waiting_since = excluded.waiting_since, mark = excluded.mark)",
        {prompt.commandId, prompt.chatId, prompt.actor, prompt.text, nameOf(prompt.state), prompt.reason,
         toIsoTime(prompt.waitingSince), markToText(prompt.mark), prompt.actorId, prompt.editHandle,
         imagesToText(prompt.images), prompt.onlyIfIdle});
}

Result<> PromptStore::remove(const QString &commandId)
{
    return m_database.run("DELETE FROM prompts WHERE command_id = ?", {commandId});
}

} // namespace cr
