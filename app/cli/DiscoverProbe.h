#pragma once

#include "libs/cdp/Discovery.h"

#include <QJsonObject>

namespace cr::cli {

/// Runs the script in resources/discover/ in Cursor's windows. Each call blocks until it has an answer.
class Probe
{
public:
    /// Reads the settings and the selectors, and lists the targets.
    static Result<Probe> open();

    const QList<cdp::Target> &targets() const { return m_targets; }

    /// The targets that are windows; an error if there is none.
    Result<QList<cdp::Target>> windows() const;

    /// Calls a function that the script exports, with the selectors added to `options`.
    Result<QJsonObject> run(const cdp::Target &window, const QString &function,
                            QJsonObject options = {}) const;

private:
    QString m_address;
    QString m_source;
    QJsonObject m_vocabulary;
    QList<cdp::Target> m_targets;
};

} // namespace cr::cli
