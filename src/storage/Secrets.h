#pragma once

#include "base/Result.h"
#include "storage/Keychain.h"

#include <QJsonObject>
#include <QObject>
#include <QSet>

namespace cr {

namespace code {
inline constexpr char keychainLocked[] = "keychain_locked";
}

/// Named secrets: in the keychain, or where there is none, in an owner-only file.
///
/// `secrets.json` lists where each one is. That is what tells a locked keychain from an empty one, so a
/// secret that cannot be read now is an error, and never "not set". Nothing here blocks.
class Secrets : public QObject
{
public:
    struct Summary {
        qsizetype inKeychain = 0;
        qsizetype inFile = 0;
        qsizetype unreachable = 0; ///< In the keychain, which has refused or not yet answered.
    };

    Secrets(const QString &dataDir, Keychain &keychain);

    // Each calls back once, perhaps before it returns.
    /// Nothing if the secret has never been set.
    void read(const QString &name, std::function<void(Result<std::optional<QString>>)> reply);
    void write(const QString &name, const QString &value, std::function<void(Result<>)> reply);
    /// Forgets the secret even if the keychain cannot be reached to erase it.
    void remove(const QString &name, std::function<void(Result<>)> reply);

    QStringList names() const;

    /// Reads every secret, so that summary() can tell whether the keychain is open.
    void verify();
    Result<Summary> summary() const;

private:
    Result<QJsonObject> readIndex() const;
    Result<> updateIndex(const QString &name, const QJsonValue &entry);

    QString m_indexPath;
    Keychain &m_keychain;
    QSet<QString> m_unreachable;
};

} // namespace cr
