#include "frontends/desktop/models/Caller.h"

#include <QQmlEngine>

namespace cr::desktop {

void provideOperations(QQmlEngine &engine, ops::Table &table)
{
    engine.setProperty("operations", QVariant::fromValue(&table));
}

ops::Table &operationsFor(const QObject *element)
{
    return *qmlEngine(element)->property("operations").value<ops::Table *>();
}

void Caller::call(const QString &operation, const QJsonObject &arguments, const QJSValue &succeeded,
                  const QJSValue &failed)
{
    ++m_callsUnderWay;
    m_problem.clear();
    emit changed();
    const auto conclude = [this, succeeded, failed](const ops::Response &response) {
        --m_callsUnderWay;
        m_problem = response.ok ? QString() : response.message;
        emit changed();
        const QJSValue thrown = response.ok ? succeeded.call({qmlEngine(this)->toScriptValue(response.data)})
                                            : failed.call({response.message});
        if (thrown.isError())
            qWarning().noquote() << thrown.toString();
    };
    operationsFor(this).call(operation, {Actor::desk(), arguments}, this, conclude);
}

} // namespace cr::desktop
