#pragma once

#include "frontends/desktop/models/RowModel.h"
#include "model/Check.h"

#include <QTimer>

namespace cr::desktop {

/// The set-up window's model: `doctor`'s checks as steps that tick themselves, and whatever else is
/// amiss.
class Setup : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Its window is given it.")
    Q_PROPERTY(cr::desktop::RowModel *steps READ steps CONSTANT)
    Q_PROPERTY(cr::desktop::RowModel *others READ others CONSTANT)
    Q_PROPERTY(bool isComplete MEMBER m_isComplete NOTIFY changed)

public:
    explicit Setup(SetupCheck checks);

    RowModel *steps() { return &m_steps; }
    RowModel *others() { return &m_others; }

    /// Carries out a check's remedy, but only if it is still the one with the label that the user saw.
    Q_INVOKABLE void applyRemedy(const QString &checkName, const QString &label);

signals:
    void changed();

private:
    void refresh();
    void takeSteps(QList<Check> &checks);
    QVariantMap rowFor(const Check &check, const QString &title) const;

    SetupCheck m_checks;
    RowModel m_steps;
    RowModel m_others;
    bool m_isComplete = false;
    QHash<QString, QString> m_failures; ///< By check, why its remedy failed.
    QTimer m_refresh;
};

} // namespace cr::desktop
