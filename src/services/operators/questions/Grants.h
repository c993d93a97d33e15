#pragma once

#include "services/operators/OperatorContext.h"

namespace cr {

/// Asks the user whether an operator that an agent has started may have more than readonly.
class Grants : public QObject
{
public:
    explicit Grants(const OperatorContext &context);

    Result<> ask(const Operator &subject, const QString &preset, const Actor &actor);

private:
    Result<> grant(const QString &operatorId, const QString &preset, const Actor &actor);
    void setToWork(const Operator &one, const Actor &actor);
    void withdrawThoseOfRetired();

    const OperatorContext &m_context;
    QHash<QString, QString> m_decisionIds; ///< By operator.
};

} // namespace cr
