#pragma once

#include <QJsonObject>
#include <QQmlParserStatus>
#include <QtQml/qqmlregistration.h>

namespace cr::desktop {

/// The result of an operation that reads. It is read again when the arguments change or the topic is
/// published.
class Query : public QObject, public QQmlParserStatus
{
    Q_OBJECT
    Q_INTERFACES(QQmlParserStatus)
    QML_ELEMENT
    Q_PROPERTY(QString operation MEMBER m_operation REQUIRED)
    Q_PROPERTY(QVariantMap args MEMBER m_arguments NOTIFY argsChanged)
    Q_PROPERTY(QString topic MEMBER m_topic)
    /// Empty until there is a result for these arguments.
    Q_PROPERTY(QVariant result READ result NOTIFY changed)
    Q_PROPERTY(QString problem MEMBER m_problem NOTIFY changed)

public:
    using QObject::QObject;

    QVariant result() const { return m_result; }
    Q_INVOKABLE void reload();

signals:
    void argsChanged();
    void changed();

private:
    void classBegin() override {}
    void componentComplete() override;
    void setResult(const QJsonObject &json, const QString &problem);

    QString m_operation;
    QVariantMap m_arguments;
    QString m_topic;
    QJsonObject m_json;
    QVariant m_result = QJsonObject();
    QString m_problem;
    int m_requests = 0;
};

} // namespace cr::desktop
