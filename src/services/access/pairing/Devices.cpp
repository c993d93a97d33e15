#include "services/access/pairing/Devices.h"

#include "base/Logging.h"
#include "base/Random.h"
#include "services/access/pairing/DisplayName.h"

#include <QCryptographicHash>

namespace cr {
namespace {

/// A token has 256 random bits, so a fast hash is enough.
QByteArray hashOfToken(const QString &token)
{
    return QCryptographicHash::hash(token.toUtf8(), QCryptographicHash::Sha256);
}

Error notPaired()
{
    return {code::notPaired, "This device is not paired. Scan the QR code on the computer."};
}

QString deviceNameFrom(const QString &name)
{
    return cleanName(name, "Unnamed device");
}

} // namespace

QJsonObject toJson(const Device &device)
{
    return {{"id", device.id}, {"name", device.name}, {"lastSeen", toIsoTime(device.lastSeen)}};
}

Devices::Devices(Database &database, Clock clock) : m_database(database), m_clock(std::move(clock)) {}

Result<Credentials> Devices::add(const QString &name)
{
    // Hex, so that an id never looks like an option on the command line.
    const Device device{QString::fromLatin1(randomBytes(6).toHex()), deviceNameFrom(name), m_clock()};
    const QString token = randomToken(32);
    const auto added =
        m_database.run("INSERT INTO devices (id, name, token_hash, last_seen) VALUES (?, ?, ?, ?)",
                       {device.id, device.name, hashOfToken(token), toIsoTime(device.lastSeen)});
    if (!added)
        return added.error();
    return Credentials{device, token};
}

Result<Credentials> Devices::renewToken(const QString &id)
{
    const auto found = select("id = ?", {id});
    if (!found)
        return found.error();
    if (found->isEmpty() || isShutOut(id))
        return notPaired();
    const QString token = randomToken(32);
    if (const auto renewed =
            m_database.run("UPDATE devices SET token_hash = ? WHERE id = ?", {hashOfToken(token), id});
        !renewed)
        return renewed.error();
    return Credentials{found->first(), token};
}

Result<> Devices::rename(const QString &id, const QString &name)
{
    return m_database.run("UPDATE devices SET name = ? WHERE id = ?", {deviceNameFrom(name), id});
}

Result<Device> Devices::remove(const QString &id)
{
    const auto found = select("id = ?", {id});
    if (found && found->isEmpty())
        return Error{code::unknownDevice,
                     "No paired device has that id; cursor-remote-cli devices lists them."};
    const Result<> removed = found ? m_database.run("DELETE FROM devices WHERE id = ?", {id}) : found.error();
    if (!removed) {
        m_shutOut.insert(id);
        return Error{removed.error().code, "The device is cut off only until CursorRemote starts again, so "
                                           "revoke it once more. " +
                                               removed.error().message};
    }
    return found->first();
}

Result<QList<Device>> Devices::all() const
{
    return select("TRUE", {});
}

Result<Device> Devices::authenticate(const QString &token)
{
    const auto found = select("token_hash = ?", {hashOfToken(token)});
    if (!found)
        return found.error();
    if (found->isEmpty() || isShutOut(found->first().id))
        return notPaired();
    markSeen(found->first().id);
    return found->first();
}

void Devices::markSeen(const QString &id)
{
    const auto update = [&] {
        return m_database.run("UPDATE devices SET last_seen = ? WHERE id = ?", {toIsoTime(m_clock()), id});
    };
    warnIfFailed(m_database.transaction(update, Database::Flush::Later));
}

Result<QList<Device>> Devices::select(const QString &condition, const QVariantList &parameters) const
{
    const auto rows =
        m_database.query("SELECT * FROM devices WHERE " + condition + " ORDER BY rowid", parameters);
    if (!rows)
        return rows.error();
    QList<Device> devices;
    for (const QSqlRecord &row : *rows)
        devices.append({row.value("id").toString(), row.value("name").toString(),
                        fromIsoTime(row.value("last_seen").toString())});
    return devices;
}

} // namespace cr
