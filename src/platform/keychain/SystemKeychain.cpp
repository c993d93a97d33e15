#include "platform/keychain/SystemKeychain.h"

#include <qt6keychain/keychain.h>

namespace cr {
namespace {

constexpr char keychainService[] = "CursorRemote";

Keychain::Status statusOf(QKeychain::Error error)
{
    switch (error) {
    case QKeychain::NoError:
        return Keychain::Status::Done;
    case QKeychain::EntryNotFound:
        return Keychain::Status::NotFound;
    case QKeychain::AccessDenied:
    case QKeychain::AccessDeniedByUser:
    case QKeychain::CouldNotDeleteEntry:
        return Keychain::Status::Refused;
    default:
        return Keychain::Status::Missing;
    }
}

/// The job has no parent, and deletes itself: the keyring may still answer after `context` has gone.
void startJob(QKeychain::Job *job, const QString &key, const QObject *context, Keychain::Reply reply)
{
    job->setKey(key);
    QObject::connect(job, &QKeychain::Job::finished, context, [job, reply = std::move(reply)] {
        const auto *reading = qobject_cast<QKeychain::ReadPasswordJob *>(job);
        reply(statusOf(job->error()), reading ? reading->textData() : QString());
    });
    job->start();
}

} // namespace

void SystemKeychain::read(const QString &key, Reply reply)
{
    startJob(new QKeychain::ReadPasswordJob(keychainService), key, this, std::move(reply));
}

void SystemKeychain::write(const QString &key, const QString &value, Reply reply)
{
    auto *job = new QKeychain::WritePasswordJob(keychainService);
    job->setTextData(value);
    startJob(job, key, this, std::move(reply));
}

void SystemKeychain::erase(const QString &key, Reply reply)
{
    startJob(new QKeychain::DeletePasswordJob(keychainService), key, this, std::move(reply));
}

} // namespace cr
