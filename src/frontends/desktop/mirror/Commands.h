#pragma once

#include "hub/Outbox.h"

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
    Commands(Outbox &outbox, QObject *parent);

    QStringList underWay() const { return m_underWay.values(); }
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
    QString submit(const QString &subject, const QString &chatId, const decltype(Command::what) &what);
    void onOutcome(const QString &commandId, const Outcome &outcome);

    Outbox &m_outbox;
    QHash<QString, QString> m_underWay; ///< By command id.
    QString m_failure;
    QString m_failedId;
};

} // namespace cr::desktop
