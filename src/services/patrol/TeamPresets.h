#pragma once

#include <QList>
#include <QString>

namespace cr::patrol {

struct TeamPreset {
    struct Role {
        QString code;
        QString label;
        QString duty;
    };

    QString id;
    QString name;
    QList<Role> roles; ///< The leader first.
};

const QList<TeamPreset> &teamPresets();

QString roleFileFor(const TeamPreset &preset, const TeamPreset::Role &role, const QString &root);
/// A codeflow.json.
QString teamFileFor(const TeamPreset &preset);

} // namespace cr::patrol
