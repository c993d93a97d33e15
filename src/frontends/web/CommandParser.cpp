#include "frontends/web/CommandParser.h"

#include "frontends/web/session/ClientView.h"

#include <QHash>
#include <QJsonArray>

namespace cr::web {
namespace {

constexpr qsizetype maxIdLength = 128;
constexpr qsizetype maxReferenceLength = 1'000;
constexpr qsizetype maxImages = 8;

using What = decltype(Command::what);

Error lacks(const QString &field)
{
    return {code::badRequest, QString("The command needs \"%1\", as a string.").arg(field)};
}

Result<QList<Image>> readImages(const QJsonValue &json)
{
    static const QStringList types{"image/png", "image/jpeg", "image/gif", "image/webp"};
    const Error malformed{
        code::badRequest,
        "\"images\" must be a list of up to 8 {name, mimeType, data}: PNG, JPEG, GIF or WebP, in base64."};
    if (!json.isUndefined() && (!json.isArray() || json.toArray().size() > maxImages))
        return malformed;
    QList<Image> images;
    for (const QJsonValue image : json.toArray()) {
        const auto bytes = QByteArray::fromBase64Encoding(image["data"].toString().toLatin1(),
                                                          QByteArray::AbortOnBase64DecodingErrors);
        if (!bytes || bytes.decoded.isEmpty() || !types.contains(image["mimeType"].toString()))
            return malformed;
        images.append(
            {image["name"].toString("image").left(maxIdLength), image["mimeType"].toString(), bytes.decoded});
    }
    return images;
}

Result<What> readPrompt(const QJsonObject &payload, bool isEdit)
{
    const auto images = readImages(payload["images"]);
    if (!payload["text"].isString() || !images)
        return images ? lacks("text") : images.error();
    if (isEdit && payload["selectorPath"].toString().isEmpty())
        return lacks("selectorPath");
    return What(SendPrompt{payload["text"].toString(), *images,
                           isEdit ? payload["selectorPath"].toString() : QString()});
}

Result<What> readOperation(Operation::Kind kind, const QJsonObject &payload)
{
    static const QMap<Operation::Kind, QString> choiceFields{{Operation::Kind::SetMode, "modeId"},
                                                             {Operation::Kind::SetModel, "modelId"},
                                                             {Operation::Kind::SetToggle, "label"}};
    const QString field = choiceFields.value(kind);
    if (!field.isEmpty() && payload[field].toString().isEmpty())
        return lacks(field);
    if (kind == Operation::Kind::SetToggle && !payload["on"].isBool())
        return Error{code::badRequest, "The command needs \"on\", as true or false."};
    return What(
        Operation{kind, payload[field].toString(), payload["planId"].toString(), payload["on"].toBool()});
}

Result<What> readWhat(const QString &name, const QJsonObject &payload, const ClientView &view,
                      const QString &chatId)
{
    using enum Operation::Kind;
    static const QHash<QString, Answer::Intent> answers{{"approve", Answer::Intent::Approve},
                                                        {"reject", Answer::Intent::Reject},
                                                        {"click_action", Answer::Intent::Any},
                                                        {"answer_question", Answer::Intent::Any}};
    static const QHash<QString, Operation::Kind> operations{{"stop", Stop},
                                                            {"reveal", Reveal},
                                                            {"switch_tab", Reveal},
                                                            {"new_chat", NewChat},
                                                            {"list_modes", ListModes},
                                                            {"set_mode", SetMode},
                                                            {"list_models", ListModels},
                                                            {"set_model", SetModel},
                                                            {"set_model_toggle", SetToggle},
                                                            {"list_jobs", ListJobs},
                                                            {"load_older", LoadOlder}};

    if (answers.contains(name)) {
        if (!payload["selectorPath"].isString())
            return lacks("selectorPath");
        return What(Answer{payload["selectorPath"].toString(), answers[name],
                           payload["approvalId"].toString(),
                           name == "answer_question" ? payload["text"].toString() : QString()});
    }
    if (operations.contains(name))
        return readOperation(operations[name], payload);
    if (name == "send_message" || name == "edit_queued")
        return readPrompt(payload, name == "edit_queued");
    if (name == "approve_all")
        return What(ApproveAll{view.shownApprovals(chatId)});
    if (name == "discard")
        return payload["promptId"].isString() ? Result<What>(DiscardPrompt{payload["promptId"].toString()})
                                              : lacks("promptId");
    return Error{code::unsupported,
                 "This version of CursorRemote does not have that command. Do it in Cursor."};
}

} // namespace

Result<QString> readCommandId(const QJsonValue &payload)
{
    const QString id = payload["commandId"].toString();
    if (id.isEmpty() || id.size() > maxIdLength || !id.isValidUtf16() || id.contains(QChar::Null))
        return Error{code::badRequest, "The command needs a \"commandId\": a string of 1 to 128 characters."};
    return id;
}

Result<> checkFields(const QJsonObject &payload)
{
    static const QStringList references{"chatId",   "windowId", "approvalId", "planId",
                                        "tabTitle", "modeId",   "modelId",    "label"};
    for (const QString &field : references) {
        const QJsonValue value = payload[field];
        if (!value.isUndefined() && !value.isNull() &&
            (!value.isString() || value.toString().size() > maxReferenceLength))
            return Error{code::badRequest, QString("\"%1\" must be a string from the state.").arg(field)};
    }
    return {};
}

Result<Command> readCommand(const QString &event, const QJsonObject &payload, const ClientView &view)
{
    const QString name = event.section(u':', 1);
    const QString named = payload["chatId"].toString();
    const Result<QString> chatId = name == "switch_tab" && named.isEmpty()
                                       ? view.chatTitled(payload["tabTitle"].toString())
                                       : Result<QString>(named.isEmpty() ? view.shownChatId() : named);
    if (!chatId)
        return chatId.error();
    const auto what = readWhat(name, payload, view, *chatId);
    if (!what)
        return what.error();
    // A handle names its own chat.
    return Command{.chatId = std::holds_alternative<Answer>(*what) ? named : *chatId,
                   .what = *what,
                   .windowId = view.shownWindowId()};
}

QJsonObject resultToJson(const QJsonValue &commandId, const Outcome &outcome)
{
    QJsonObject result{{"id", commandId}, {"commandId", commandId}, {"ok", outcome.ok}};
    if (!outcome.code.isEmpty())
        result.insert("code", outcome.code);
    if (!outcome.message.isEmpty())
        result.insert(outcome.ok ? QString("reason") : QString("error"), outcome.message);
    return result;
}

} // namespace cr::web
