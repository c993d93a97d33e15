#include "frontends/desktop/mirror/VerifyBoard.h"

#include "frontends/desktop/Parts.h"

namespace cr::desktop {

VerifyBoard::VerifyBoard(Verifier &verifier, QObject *parent)
    : QObject(parent), m_verifier(verifier), m_order{.actor = deskActor}
{
    connect(&verifier, &Verifier::changed, this, &VerifyBoard::refresh);
}

void VerifyBoard::follow(const QString &chatId)
{
    if (std::exchange(m_order.chatId, chatId) != chatId)
        say({});
    refresh();
}

void VerifyBoard::verify(const QString &command)
{
    const Result<> stored =
        command == m_check.value("command")
            ? Result<>()
            : m_verifier.setCommand(m_order, {command, m_check.value("isAutomatic").toBool()});
    say(stored ? m_verifier.verify(m_order, command) : stored);
}

void VerifyBoard::setAutomatic(const QString &command, bool isAutomatic)
{
    say(m_verifier.setCommand(m_order, {command, isAutomatic}));
}

void VerifyBoard::sendEvidence()
{
    say(m_verifier.sendEvidence(m_order));
}

void VerifyBoard::refresh()
{
    const auto described = m_verifier.describe(m_order.chatId);
    const QVariantMap now = described ? described->toVariantMap() : QVariantMap();
    if (std::exchange(m_check, now) != now)
        emit changed();
}

void VerifyBoard::say(const Result<> &result)
{
    m_problem = reasonOf(result);
    emit changed();
}

} // namespace cr::desktop
