#pragma once

#include <QJsonValue>

// The running instance's answers, as the terminal shows them.
namespace cr::cli {

QString formatJson(const QJsonValue &answer);
QString formatPairing(const QJsonValue &pairing);
QString formatDevices(const QJsonValue &devices);
QString formatInvitation(const QJsonValue &invitation);
QString formatTelegramUsers(const QJsonValue &users);
QString formatAlerts(const QJsonValue &alerts);
QString formatChecks(const QJsonValue &checks);
QString formatHitsOrRuns(const QJsonValue &items);
QString formatStatus(const QJsonValue &status);

} // namespace cr::cli
