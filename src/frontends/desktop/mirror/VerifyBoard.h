#pragma once

#include "services/review/verify/Verifier.h"

#include <QtQmlIntegration>

namespace cr::desktop {

/// The check command and the verdict of the chat that the mirror shows.
class VerifyBoard : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The mirror has one.")
    /// As docs/protocol.md has it; empty where no check can run.
    Q_PROPERTY(QVariantMap check MEMBER m_check NOTIFY changed)
    Q_PROPERTY(QString problem MEMBER m_problem NOTIFY changed)

public:
    VerifyBoard(Verifier &verifier, QObject *parent);

    void follow(const QString &chatId);

    /// Each of these two stores `command` first.
    Q_INVOKABLE void verify(const QString &command);
    Q_INVOKABLE void setAutomatic(const QString &command, bool isAutomatic);
    Q_INVOKABLE void sendEvidence();

signals:
    void changed();

private:
    void refresh();
    void say(const Result<> &result);

    Verifier &m_verifier;
    Verifier::VerifyRequest m_order;
    QVariantMap m_check;
    QString m_problem;
};

} // namespace cr::desktop
