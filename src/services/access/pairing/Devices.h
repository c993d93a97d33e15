#pragma once

#include "base/Clock.h"
#include "storage/Database.h"

#include <QJsonObject>
#include <QSet>

namespace cr {

namespace code {
inline constexpr char notPaired[] = "not_paired";
inline constexpr char unknownDevice[] = "unknown_device";
} // namespace code

struct Device {
    QString id;
    QString name;
    QDateTime lastSeen;
};

QJsonObject toJson(const Device &device);

struct Credentials {
    Device device;
    QString token;
};

/// The paired devices. Only the hash of each token is stored.
class Devices
{
public:
    Devices(Database &database, Clock clock);

    Result<Credentials> add(const QString &name);
    /// The old token ends.
    Result<Credentials> renewToken(const QString &id);
    Result<> rename(const QString &id, const QString &name);
    /// A device whose removal cannot be stored is shut out all the same, while we run.
    Result<Device> remove(const QString &id);
    bool isShutOut(const QString &id) const { return m_shutOut.contains(id); }
    Result<QList<Device>> all() const;

    /// The device that holds this token.
    Result<Device> authenticate(const QString &token);
    void markSeen(const QString &id);

private:
    Result<QList<Device>> select(const QString &condition, const QVariantList &parameters) const;

    Database &m_database;
    Clock m_clock;
    QSet<QString> m_shutOut;
};

} // namespace cr
