#pragma once

#include <QHostAddress>

#include <optional>

namespace cr {

/// One IPv4 address of a network adapter.
struct Adapter {
    QString name;
    QHostAddress address;
    bool isWireless = false;
    bool isConnected = true;
    bool isTunnel = false;
    std::optional<quint32> defaultRouteCost; ///< Set if it leads to the internet; the lowest is used.

    bool operator==(const Adapter &) const = default;
};

/// All but loopback. On Windows this can take a tenth of a second.
QList<Adapter> listAdapters();

} // namespace cr
