#pragma once

#include "ops/Table.h"

#include <QtQml/qqmlregistration.h>

namespace cr::desktop {

/// Submits the mirror's commands, and tells which are under way and why the last one failed.
class Commands : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The mirror has one.")
    /// The handles being pressed, and "stop", "reveal" or "older" while that is being done.
    Q_PROPERTY(QVariant underWay READ underWay NOTIFY changed)
    Q_PROPERTY(QString failure READ failure NOTIFY changed)

public:
    Commands(ops::Table &operations, QObject *parent) : QObject(parent), m_operations(operations) {}

    QStringList underWay() const { return m_underWay; }
    QString failure() const { return m_failure; }

    /// `typed` is for a question's free-text option.
    Q_INVOKABLE void press(const QString &handle, const QString &typed = {});
    Q_INVOKABLE void stop(const QString &chatId);
    Q_INVOKABLE void reveal(const QString &chatId);
    Q_INVOKABLE void loadOlder(const QString &chatId);
    void discard(const QString &promptId);
    Q_INVOKABLE void dismissFailure();

    /// Whether the outbox has taken the words. From then on it shows what becomes of them.
    bool sendPrompt(const QString &chatId, const QString &text);

signals:
    void changed();

private:
    void submit(const QString &subject, const QString &operation, const QJsonObject &arguments);

    ops::Table &m_operations;
    QStringList m_underWay;
    QString m_failure;
    QString m_failedId;
};

} // namespace cr::desktop
