#pragma once

#include "services/alerts/Alert.h"
#include "services/alerts/routes/Subscriptions.h"

// What resources/web/sw.js is sent.
namespace cr {

/// It has buttons only for a command that a notification is sure to show whole.
QJsonObject pushMessageFor(const Alert &alert, const Subscription &subscription, bool showsCommands);
QJsonObject pushWithdrawal(const QString &alertId);

} // namespace cr
