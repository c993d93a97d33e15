#pragma once

#include "frontends/telegram/Context.h"
#include "frontends/telegram/text/Text.h"
#include "services/alerts/Alert.h"

namespace cr::telegram {

/// The alerts that no card or finish stands for: a reminder or one held back, a test, and Cursor lost while
/// an agent worked. Also, without a sound, that Cursor has gone while none did, or has come back.
class AlertPosts : public QObject
{
public:
    explicit AlertPosts(const Context &context);

private:
    void tell(const Alert &alert);
    void withdraw(const QString &alertId);
    void followConnection();
    void post(const Text &text, bool isLoud);

    const Context &m_context;
    bool m_wasConnected = false;
    bool m_hasToldOfLoss = false;
    QTimer m_loss;
};

} // namespace cr::telegram
