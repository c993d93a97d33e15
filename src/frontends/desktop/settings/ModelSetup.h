#pragma once

#include "libs/llm/Client.h"

#include <QtQml/qqmlregistration.h>

namespace cr::desktop {

/// What the settings window's Model page needs beside the settings.
class ModelSetup : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The settings have it.")
    Q_PROPERTY(bool hasStoredKey READ hasStoredKey NOTIFY changed)
    Q_PROPERTY(QString keyProblem MEMBER m_keyProblem NOTIFY changed)
    Q_PROPERTY(bool isTesting READ isTesting NOTIFY changed)
    /// What the model has said to the test so far.
    Q_PROPERTY(QString testAnswer MEMBER m_testAnswer NOTIFY changed)
    Q_PROPERTY(QString problem READ problem NOTIFY changed)
    Q_PROPERTY(QString usage READ usage NOTIFY changed)

public:
    ModelSetup(llm::Client &model, QObject *parent);

    bool hasStoredKey() const { return m_model.hasStoredKey(); }
    /// An empty one forgets it.
    Q_INVOKABLE void storeKey(const QString &pasted);

    bool isTesting() const { return m_test != nullptr; }
    /// Starts a test, or cancels the one under way.
    Q_INVOKABLE void toggleTest();
    QString problem() const { return m_testProblem.isEmpty() ? m_model.problem() : m_testProblem; }
    QString usage() const;

signals:
    void changed();

private:
    llm::Client &m_model;
    QString m_keyProblem;
    QString m_testAnswer;
    QString m_testProblem;
    QObject *m_test = nullptr; ///< Owns the question.
};

} // namespace cr::desktop
