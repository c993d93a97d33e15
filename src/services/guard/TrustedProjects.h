#pragma once

#include "storage/Database.h"

#include <QMap>

namespace cr {

struct TrustedProject {
    QString name;
    bool isOn = false;
    QStringList rules;
};

/// Where auto-approval is on, and what it approves there.
class TrustedProjects
{
public:
    explicit TrustedProjects(Database &database);

    const QMap<QString, TrustedProject> &byKey() const { return m_byKey; }
    /// A change that cannot be stored still holds while we run, if it approves no more than before.
    Result<> put(const QString &key, const TrustedProject &project);

private:
    Database &m_database;
    QMap<QString, TrustedProject> m_byKey;
};

} // namespace cr
