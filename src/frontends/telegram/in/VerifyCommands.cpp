#include "frontends/telegram/in/VerifyCommands.h"

#include "base/Random.h"
#include "frontends/telegram/out/Home.h"
#include "frontends/telegram/out/Posts.h"
#include "services/review/verify/Verifier.h"

namespace cr::telegram {

VerifyCommands::VerifyCommands(const Handler &base) : Handler(base)
{
    connect(&m_context.verifier, &Verifier::judged, this, &VerifyCommands::tell);
    connect(&m_context.verifier, &Verifier::dropped, this, [this](const QString &chatId) {
        if (const Update asker = m_askers.take(chatId); m_context.home.trusts(asker.at.chat))
            m_replies.fail(asker,
                           "Something changed while the check waited, so it was not run. Send /verify again.",
                           chatId);
    });
}

void VerifyCommands::verify(const Update &update, const QString &chatId)
{
    if (update.text == "cancel") {
        cancel(update, chatId);
        return;
    }
    const CheckCommand check = m_context.verifier.commandIn(m_context.hub.roster.chat(chatId)->folder);
    // Only on that word, so that "/verify again" cannot replace the command.
    const bool sets = update.text.startsWith("set ");
    if (!sets && (check.command.isEmpty() || !update.text.isEmpty())) {
        const Text present = check.command.isEmpty()
                                 ? Text("This project has no check command.")
                                 : "/verify alone runs " + Text::code(check.command) + ".";
        m_replies.send(update,
                       {present + " To set one, send for example " + Text::code("/verify set npm test")},
                       chatId);
        return;
    }
    // With no id: a check does not outlast a restart, so an update that comes again starts it anew.
    const QString command = sets ? update.text.section(u' ', 1) : check.command;
    const ops::Call call{senderOf(update),
                         {{"chatId", chatId}, {"command", command}, {"isAutomatic", check.isAutomatic}}};
    const auto report = [this, update, chatId, command](const Outcome &outcome) {
        if (!outcome.ok) {
            m_replies.fail(update, outcome.message, chatId);
            return;
        }
        m_askers.insert(chatId, update);
        m_replies.send(update, {"Verifying with\n" + Text::verbatim(command, "bash")}, chatId);
    };
    const auto run = [this, call, report](const Outcome &stored) {
        if (stored.ok)
            m_context.operations.call("POST /api/verify", call, this, report);
        else
            report(stored);
    };
    if (sets)
        m_context.operations.call("POST /api/verify/command", call, this, run);
    else
        run(Outcome::done());
}

void VerifyCommands::cancel(const Update &update, const QString &chatId)
{
    m_context.operations.call("POST /api/verify/cancel", {senderOf(update), {{"chatId", chatId}}}, this,
                              [this, update, chatId](const Outcome &outcome) {
                                  if (outcome.ok)
                                      m_replies.send(update, {Text("Cancelled the check.")}, chatId);
                                  else
                                      m_replies.fail(update, outcome.message, chatId);
                              });
}

void VerifyCommands::tell(const QString &chatId, const Verification &verification)
{
    constexpr qsizetype maxTailLength = 1'000;
    const bool keepsWords = m_context.settings.current().telegramContent == Settings::TelegramContent::Alerts;
    const bool wasAskedFor = m_askers.contains(chatId);
    const bool hasCard = verification.hasFailed() && !verification.isOutdated;
    const Text mark = verification.hasPassed() ? Text("✅ ") : Text("❌ ");
    const QString tail = verification.output.size() > maxTailLength
                             ? verification.output.right(maxTailLength).section(u'\n', 1)
                             : verification.output;
    const Text text = joined(
        {(verification.isOutdated ? Text("⚠️ Outdated. ") : mark) + Text::bold(verification.summary()),
         Text::italic(verification.note), hasCard || (keepsWords && !wasAskedFor) ? Text() : Text::pre(tail),
         verification.hasPassed() && !verification.isOutdated
             ? Text::italic("This is true of the files at the time of this message, and of no later change.")
             : Text()},
        "\n");
    if (const Update asker = m_askers.take(chatId); wasAskedFor && m_context.home.trusts(asker.at.chat))
        m_replies.send(asker, {text}, chatId);
    else if (!hasCard && m_context.home.chat() != 0)
        m_context.posts.write(
            m_context.posts.open({.key = "notice/" + randomToken(9), .chatId = chatId, .followsChat = true}),
            {.text = text, .namesItsChat = true}, Priority::Final);
}

} // namespace cr::telegram
