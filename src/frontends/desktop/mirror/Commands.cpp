#include "frontends/desktop/mirror/Commands.h"

#include "base/Random.h"

namespace cr::desktop {

void Commands::press(const QString &handle, const QString &typed)
{
    submit(handle, "command:answer_question", {{"selectorPath", handle}, {"text", typed}});
}

void Commands::stop(const QString &chatId)
{
    submit("stop", "command:stop", {{"chatId", chatId}});
}

void Commands::reveal(const QString &chatId)
{
    submit("reveal", "command:reveal", {{"chatId", chatId}});
}

void Commands::loadOlder(const QString &chatId)
{
    submit("older", "command:load_older", {{"chatId", chatId}});
}

void Commands::discard(const QString &promptId)
{
    submit("discard", "command:discard", {{"promptId", promptId}});
}

void Commands::dismissFailure()
{
    m_failure.clear();
    m_failedId.clear();
    emit changed();
}

bool Commands::sendPrompt(const QString &chatId, const QString &text)
{
    // Only a refusal is answered while this object lives.
    QObject listener;
    dismissFailure();
    m_operations.call("command:send_message", {Actor::desk(), {{"chatId", chatId}, {"text", text}}},
                      &listener, [this](const ops::Response &refusal) { m_failure = refusal.message; });
    emit changed();
    return m_failure.isEmpty();
}

void Commands::submit(const QString &subject, const QString &operation, const QJsonObject &arguments)
{
    const QString id = "desk-" + randomToken(12);
    m_underWay.append(subject);
    dismissFailure();
    const auto isFirst = std::make_shared<bool>(true);
    m_operations.call(operation,
                      {.actor = Actor::desk(), .arguments = arguments, .id = id, .wantsUpdates = true}, this,
                      [this, subject, id, isFirst](const ops::Response &response) {
                          if (std::exchange(*isFirst, false))
                              m_underWay.removeOne(subject);
                          else if (id != m_failedId)
                              return;
                          // An effect that comes late takes its failure away.
                          if (!response.ok || id == m_failedId) {
                              m_failure = response.ok ? QString() : response.message;
                              m_failedId = response.ok ? QString() : id;
                          }
                          emit changed();
                      });
}

} // namespace cr::desktop
