#include "frontends/telegram/in/HistoryCommands.h"

#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Topics.h"
#include "frontends/telegram/text/Render.h"
#include "services/review/changes/Review.h"

#include <QPointer>

#include <algorithm>

namespace cr::telegram {
namespace {

constexpr int usualHistory = 5;
constexpr int maxHistoryLength = 100;
constexpr int maxPagesLoaded = 10;

QList<Text> lastTexts(const Messages &messages, int count)
{
    QList<Text> texts;
    for (auto element = messages.rbegin(); element != messages.rend() && texts.size() < count; ++element) {
        if (const Text text = render(**element); !text.isEmpty())
            texts.prepend(text);
    }
    return texts;
}

QString summaryOf(const git::Patch &patch)
{
    int additions = 0;
    int deletions = 0;
    for (const git::FileChange &file : patch.list.files) {
        additions += file.additions.value_or(0);
        deletions += file.deletions.value_or(0);
    }
    QString summary =
        QString("Changed files: %1, +%2 -%3.").arg(patch.list.files.size()).arg(additions).arg(deletions);
    if (patch.list.isTruncated)
        summary += " There are more, which are not in the patch.";
    if (!patch.leftOut.isEmpty())
        summary += " Left out, being binary or too large: " + patch.leftOut.join(", ") + u'.';
    if (!patch.secret.isEmpty())
        summary += " Left out, to keep secrets on your computer: " + patch.secret.join(", ") + u'.';
    return summary;
}

} // namespace

template <typename Value>
std::function<void(Result<Value>)> HistoryCommands::whenRead(const Update &update, const QString &chatId,
                                                             std::function<void(const Value &)> show)
{
    return [self = QPointer(this), update, chatId, show](const Result<Value> &value) {
        if (!self || !self->m_context.home.trusts(update.at.chat))
            return;
        if (value)
            show(*value);
        else
            self->m_replies.fail(update, value.error().message, chatId);
    };
}

void HistoryCommands::history(const Update &update, const QString &chatId)
{
    const int count = update.text.isEmpty() ? usualHistory : update.text.toInt();
    if (count < 1 || count > maxHistoryLength)
        m_replies.send(update, {"Give a number from 1 to 100, as in " + Text::code("/history 20")});
    else
        loadHistory(update, chatId, count, 0);
}

void HistoryCommands::loadHistory(const Update &update, const QString &chatId, int count, int attempt)
{
    if (m_context.hub.roster.messages(chatId).size() >= count || attempt == maxPagesLoaded) {
        sendHistory(update, chatId, count);
        return;
    }
    const auto then = [this, update, chatId, count, attempt](const Outcome &outcome) {
        loadHistory(update, chatId, count, outcome.ok ? attempt + 1 : maxPagesLoaded);
    };
    m_submitter.submit(update, "command:load_older", {chatId}, {}, then, attempt);
}

void HistoryCommands::sendHistory(const Update &update, const QString &chatId, int count)
{
    const Chat *chat = m_context.hub.roster.chat(chatId);
    QList<Text> parts = lastTexts(m_context.hub.roster.messages(chatId), count);
    const Text header = parts.isEmpty() ? Text("This chat has no messages that I can read.")
                                        : Text::bold(QString("The last %1").arg(parts.size()));
    std::ranges::transform(parts, parts.begin(), &Text::quote);
    parts.prepend(joined({header, Text::italic(chat ? chat->health.detail : QString())}, "\n"));
    m_replies.send(update, {joined(parts, "\n\n")}, chatId);
}

void HistoryCommands::diff(const Update &update, const QString &chatId)
{
    const bool isOfTurn = update.text.compare("turn", Qt::CaseInsensitive) == 0;
    if (!isOfTurn && !update.text.isEmpty()) {
        m_replies.send(update, {"Send /diff for the changes since the last commit, or " +
                                Text::code("/diff turn") + " for those of the latest turn."});
        return;
    }
    m_context.review.readPatch(
        chatId, isOfTurn ? Review::Base::Turn : Review::Base::Head,
        whenRead<git::Patch>(update, chatId, [this, update, chatId](const git::Patch &patch) {
            if (patch.text.isEmpty())
                m_replies.send(
                    update, {patch.list.files.isEmpty() ? QString("Nothing has changed.") : summaryOf(patch)},
                    chatId);
            else
                m_replies.attach(update, chatId, "sendDocument",
                                 {"document", "changes.patch", "text/x-diff", patch.text}, summaryOf(patch));
        }));
}

void HistoryCommands::screenshot(const Update &update, const QString &chatId)
{
    if (ChatSource *source = m_context.hub.roster.sourceOf({chatId}))
        source->takePicture({chatId},
                            whenRead<Image>(update, chatId, [this, update, chatId](const Image &picture) {
                                m_replies.attach(update, chatId, "sendPhoto",
                                                 {"photo", picture.name, picture.mimeType, picture.bytes},
                                                 "Its window, as it is now.");
                            }));
}

void HistoryCommands::view(const Update &tap, const QString &chatId, const QString &digest)
{
    const Messages messages = m_context.hub.roster.messages(chatId);
    const auto found = std::find_if(messages.rbegin(), messages.rend(), [&digest](const ElementPtr &element) {
        return digestOf(element->id) == digest;
    });
    ChatSource *source = m_context.hub.roster.sourceOf({chatId});
    if (found == messages.rend() || !source) {
        m_replies.toast(tap, "Cursor no longer shows that.", true);
        return;
    }
    m_replies.toast(tap);
    if (const auto *call = (*found)->as<ToolCall>())
        m_replies.send(tap, {renderWhole(*call)}, chatId);
    else
        source->readPlan(chatId, (*found)->id,
                         whenRead<PlanText>(tap, chatId, [this, tap, chatId](const PlanText &plan) {
                             m_replies.send(tap, {render(plan)}, chatId);
                         }));
}

} // namespace cr::telegram
