#include "frontends/desktop/models/Query.h"

#include "frontends/desktop/models/Caller.h"

#include <QQmlEngine>

namespace cr::desktop {

void Query::componentComplete()
{
    connect(&operationsFor(this), &ops::Table::published, this, [this](const QString &topic) {
        if (topic == m_topic)
            reload();
    });
    connect(this, &Query::argsChanged, this, [this] {
        setResult({}, {});
        reload();
    });
    reload();
}

void Query::reload()
{
    operationsFor(this).call(m_operation, {Actor::desk(), QJsonObject::fromVariantMap(m_arguments)}, this,
                             [this, request = ++m_requests](const ops::Response &response) {
                                 if (request == m_requests)
                                     setResult(response.data.toObject(),
                                               response.ok ? QString() : response.message);
                             });
}

void Query::setResult(const QJsonObject &json, const QString &problem)
{
    if (json == m_json && problem == m_problem)
        return;
    m_json = json;
    m_problem = problem;
    // Converted once, and not for each binding that reads it.
    m_result = QVariant::fromValue(qmlEngine(this)->toScriptValue(json));
    emit changed();
}

} // namespace cr::desktop
