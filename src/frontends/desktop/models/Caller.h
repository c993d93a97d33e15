#pragma once

#include "ops/Table.h"

#include <QJSValue>
#include <QtQml/qqmlregistration.h>

class QQmlEngine;

namespace cr::desktop {

// QML makes its own objects, so they get the table from their engine and not from a constructor.
void provideOperations(QQmlEngine &engine, ops::Table &table);
ops::Table &operationsFor(const QObject *element);

/// Calls operations for a view, as the user at the desk.
class Caller : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(bool isBusy READ isBusy NOTIFY changed)
    /// Why the last call failed. Empty if it did not.
    Q_PROPERTY(QString problem MEMBER m_problem NOTIFY changed)

public:
    using QObject::QObject;

    bool isBusy() const { return m_callsUnderWay > 0; }
    /// `succeeded` gets the operation's data, and `failed` the reason.
    Q_INVOKABLE void call(const QString &operation, const QJsonObject &arguments = {},
                          const QJSValue &succeeded = {}, const QJSValue &failed = {});

signals:
    void changed();

private:
    int m_callsUnderWay = 0;
    QString m_problem;
};

} // namespace cr::desktop
