#include "storage/Secrets.h"

#include "base/Random.h"
#include "base/TextFile.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>
#include <QJsonDocument>
#include <QPointer>

// An entry of the index is {"key": ...}, its name in the keychain, or {"value": ...}.
namespace cr {
namespace {

struct SecretsWording {
    Q_DECLARE_TR_FUNCTIONS(Secrets)
};

Error lockedKeychain()
{
    return {code::keychainLocked,
            SecretsWording::tr("The keychain is locked or not running; unlock it, then try again.")};
}

} // namespace

Secrets::Secrets(const QString &dataDir, Keychain &keychain)
    : m_indexPath(dataDir + "/secrets.json"), m_keychain(keychain)
{
}

void Secrets::read(const QString &name, std::function<void(Result<std::optional<QString>>)> reply)
{
    const auto index = readIndex();
    if (!index) {
        reply(index.error());
        return;
    }
    const QJsonValue entry = index->value(name);
    if (!entry["key"].isString()) {
        reply(entry["value"].isString() ? std::optional(entry["value"].toString()) : std::nullopt);
        return;
    }
    m_unreachable.insert(name);
    m_keychain.read(entry["key"].toString(),
                    [self = QPointer(this), name, reply](Keychain::Status status, const QString &value) {
                        if (!self)
                            return;
                        if (status != Keychain::Status::Done) {
                            reply(lockedKeychain());
                            return;
                        }
                        self->m_unreachable.remove(name);
                        reply(std::optional(value));
                    });
}

void Secrets::write(const QString &name, const QString &value, std::function<void(Result<>)> reply)
{
    const auto index = readIndex();
    if (!index) {
        reply(index.error());
        return;
    }
    const QString knownKey = index->value(name)["key"].toString();
    // Random, so that instances with different folders never share an entry.
    const QString key = knownKey.isEmpty() ? name + u'-' + randomToken(9) : knownKey;
    m_keychain.write(key, value,
                     [self = QPointer(this), name, value, key, isNew = knownKey.isEmpty(),
                      reply](Keychain::Status status, const QString &) {
                         if (!self)
                             return;
                         if (status == Keychain::Status::Done)
                             reply(self->updateIndex(name, QJsonObject{{"key", key}}));
                         else if (status == Keychain::Status::Missing && isNew)
                             reply(self->updateIndex(name, QJsonObject{{"value", value}}));
                         else
                             reply(lockedKeychain());
                     });
}

void Secrets::remove(const QString &name, std::function<void(Result<>)> reply)
{
    const auto index = readIndex();
    const Result<> forgotten = index ? updateIndex(name, QJsonValue::Undefined) : index.error();
    const QString key = forgotten ? index->value(name)["key"].toString() : QString();
    if (key.isEmpty()) {
        reply(forgotten);
        return;
    }
    m_keychain.erase(key, [self = QPointer(this), reply](Keychain::Status, const QString &) {
        if (self)
            reply({});
    });
}

QStringList Secrets::names() const
{
    const auto index = readIndex();
    return index ? index->keys() : QStringList();
}

void Secrets::verify()
{
    for (const QString &name : names())
        read(name, [](const Result<std::optional<QString>> &) {});
}

Result<Secrets::Summary> Secrets::summary() const
{
    const auto index = readIndex();
    if (!index)
        return index.error();
    Summary summary{.unreachable = m_unreachable.size()};
    for (const QJsonValue entry : *index)
        ++(entry["key"].isString() ? summary.inKeychain : summary.inFile);
    return summary;
}

Result<QJsonObject> Secrets::readIndex() const
{
    if (!QFileInfo::exists(m_indexPath))
        return QJsonObject();
    const auto text = readTextFile(m_indexPath);
    if (!text)
        return text.error();
    const QJsonDocument index = QJsonDocument::fromJson(text->toUtf8());
    if (!index.isObject())
        return Error{
            "unreadable_file",
            SecretsWording::tr("%1 is damaged; repair it, or move it away and enter the secrets again.")
                .arg(QDir::toNativeSeparators(m_indexPath))};
    return index.object();
}

Result<> Secrets::updateIndex(const QString &name, const QJsonValue &entry)
{
    auto index = readIndex();
    if (!index)
        return index.error();
    index->insert(name, entry);
    m_unreachable.remove(name);
    return writeTextFile(m_indexPath, QString::fromUtf8(QJsonDocument(*index).toJson()));
}

} // namespace cr
