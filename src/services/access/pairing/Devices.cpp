#include "services/access/pairing/Devices.h"

#include "base/Logging.h"
#include "base/Random.h"
#include "services/access/pairing/DisplayName.h"

#include <QCryptographicHash>

#include <algorithm>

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

Error unknownDevice()
{
    return {code::unknownDevice, "No paired device has that id; cursor-remote-cli devices lists them."};
}

/// Two phones of one make would otherwise be alike in Activity and in the list of devices.
QString distinctName(const QString &wished, const QList<Device> &others)
{
    const QString plain = cleanName(wished, "Unnamed device");
    QString name = plain;
    for (int number = 2; std::ranges::count(others, name, &Device::name) > 0; ++number)
        name = plain + u' ' + QString::number(number);
    return name;
}

} // namespace

QJsonObject toJson(const Device &device)
{
    return {{"id", device.id}, {"name", device.name}, {"lastSeen", toIsoTime(device.lastSeen)}};
}

Devices::Devices(Database &database, Clock clock) : m_database(database), m_clock(std::move(clock)) {}

Result<Credentials> Devices::add(const QString &name)
{
    const auto others = all();
    if (!others)
        return others.error();
    // Hex, so that an id never looks like an option on the command line.
    const Device device{QString::fromLatin1(randomBytes(6).toHex()), distinctName(name, *others), m_clock()};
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
    auto others = all();
    if (!others || others->removeIf([&id](const Device &device) { return device.id == id; }) == 0)
        return others ? unknownDevice() : others.error();
    return m_database.run("UPDATE devices SET name = ? WHERE id = ?", {distinctName(name, *others), id});
}

Result<Device> Devices::remove(const QString &id)
{
    const auto found = select("id = ?", {id});
    if (found && found->isEmpty())
        return unknownDevice();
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
