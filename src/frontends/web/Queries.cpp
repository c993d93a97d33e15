#include "frontends/web/Queries.h"

#include "hub/Roster.h"
#include "model/Json.h"

namespace cr::web {
namespace {

QJsonValue planToJson(const PlanText &plan)
{
    return QJsonObject{{"title", plan.title},
                       {"overview", plan.overview},
                       {"markdown", plan.markdown},
                       {"html", plan.body.html},
                       {"codeBlocks", toJsonArray(plan.body.codeBlocks)},
                       {"todos", toJsonArray(plan.todos)}};
}

QJsonValue pictureToJson(const Image &picture)
{
    return QJsonObject{{"mimeType", picture.mimeType},
                       {"data", QString::fromLatin1(picture.bytes.toBase64())}};
}

} // namespace

bool isQuery(const QString &event)
{
    return event == "command:get_plan" || event == "command:screenshot";
}

void runQuery(const QString &event, const QJsonObject &payload, const Place &place, const Roster &roster,
              const std::function<void(Result<QJsonValue>)> &reply)
{
    ChatSource *source = roster.sourceOf(place);
    const Place resolved{roster.resolve(place.chatId), place.windowId};
    if (!source)
        reply(Error{code::unknownChat, "That chat is not open in Cursor. Choose one from the list."});
    else if (event == "command:get_plan")
        source->readPlan(resolved.chatId, payload["planId"].toString(),
                         [reply](const Result<PlanText> &plan) {
                             reply(plan ? Result<QJsonValue>(planToJson(*plan)) : plan.error());
                         });
    else
        source->takePicture(resolved, [reply](const Result<Image> &picture) {
            reply(picture ? Result<QJsonValue>(pictureToJson(*picture)) : picture.error());
        });
}

QJsonValue dataFilledBy(const QString &event, const Chat *chat)
{
    if (chat && event == "command:list_modes")
        return modeToJson(chat->mode);
    if (chat && event == "command:list_models")
        return modelToJson(chat->model);
    if (chat && event == "command:list_jobs")
        return toJson(chat->background);
    return {};
}

} // namespace cr::web
