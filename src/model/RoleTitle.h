#pragma once

#include <QStringList>

#include <optional>

namespace cr {

/// The title of a chat that plays a role in a team: "02-DEV", also written "2 dev" or "02.Dev".
struct RoleTitle {
    int number = 0;
    QString name; ///< In capitals.

    static std::optional<RoleTitle> of(const QString &title);
    QString text() const;
};

/// In capitals, and without the digits around it: "02-dev" and "DEV01" are DEV.
QString plainRole(const QString &name);

/// The places in `names` of those that `wanted` means: the very same name, or else the same plain role. DEV1
/// never means DEV2.
QList<qsizetype> rolesMeantBy(const QString &wanted, const QStringList &names);

} // namespace cr
