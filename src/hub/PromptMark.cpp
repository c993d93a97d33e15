#include "hub/PromptMark.h"

#include "hub/Roster.h"

#include <algorithm>

namespace cr {
namespace {

/// The ids of the human rows with this text that follow `afterId`; all of them if there is no such row.
QStringList rowsWithText(const Messages &messages, const QString &text, const QString &afterId)
{
    QStringList ids;
    for (auto row = messages.crbegin(); row != messages.crend() && (*row)->id != afterId; ++row) {
        const auto *human = (*row)->as<HumanMessage>();
        if (human && haveSameWords(human->text, text))
            ids.append((*row)->id);
    }
    return ids;
}

QStringList queuedWithText(const Chat *chat, const QString &text)
{
    QStringList ids;
    for (const QueueItem &item : chat ? chat->queue : QList<QueueItem>()) {
        if (haveSameWords(item.text, text))
            ids.append(item.id);
    }
    return ids;
}

qsizetype countMissing(const QStringList &ids, const QStringList &from)
{
    return std::ranges::count_if(ids, [&from](const QString &id) { return !from.contains(id); });
}

} // namespace

PromptMark PromptMark::take(const Roster &roster, const QString &chatId, const QString &text)
{
    const Messages messages = roster.messages(chatId);
    const auto lastHuman = std::find_if(messages.crbegin(), messages.crend(),
                                        [](const ElementPtr &row) { return row->as<HumanMessage>(); });
    return {lastHuman == messages.crend() ? QString() : (*lastHuman)->id, rowsWithText(messages, text, {}),
            queuedWithText(roster.chat(chatId), text)};
}

bool PromptMark::hasArrived(const Roster &roster, const QString &chatId, const QString &text) const
{
    if (isReported)
        return false;
    const QStringList queued = queuedWithText(roster.chat(chatId), text);
    if (countMissing(queued, queuedWithSameText) > 0)
        return true;
    // An earlier prompt that has left the queue accounts for one new row.
    const QStringList rows = rowsWithText(roster.messages(chatId), text, lastHumanId);
    return countMissing(rows, rowsWithSameText) > countMissing(queuedWithSameText, queued);
}

bool haveSameWords(const QString &left, const QString &right)
{
    return left.simplified() == right.simplified();
}

} // namespace cr
