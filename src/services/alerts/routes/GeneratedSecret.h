#pragma once

#include "storage/Secrets.h"

namespace cr {

/// A secret that we make ourselves, when it is first needed. One that cannot be read is never replaced.
class GeneratedSecret : public QObject
{
    Q_OBJECT

public:
    using Reply = std::function<void(const Result<QString> &)>;

    GeneratedSecret(Secrets &secrets, QString name, QString (*make)());

    /// Empty until get() has had it.
    const QString &value() const { return m_value; }
    // Each calls back once, in the order of asking, perhaps before it returns.
    void get(Reply reply);
    void renew(Reply reply);

private:
    void make();
    void finish(const Result<QString> &secret);

    Secrets &m_secrets;
    QString m_name;
    QString (*m_make)();
    QString m_value;
    bool m_isMaking = false;
    QList<Reply> m_waiting;
};

} // namespace cr
