#pragma once

#include "base/Settings.h"

namespace cr {

/// One IPv4 address of a network adapter that is up.
struct Adapter {
    QString name;
    QHostAddress address;
    bool isWireless = false;
};

QList<Adapter> listAdapters();

/// The address that a phone should open: `PUBLIC_URL`, else `SERVER_HOST` if it names one address, else the
/// adapter most likely to be on the phone's network.
QUrl phoneAddress(const Settings &settings, quint16 port, const QList<Adapter> &adapters);

} // namespace cr
