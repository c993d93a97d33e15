#pragma once

#include "services/operators/OperatorContext.h"

namespace cr {

/// Asks the user whether an operator that an agent has started may have more than readonly.
class Grants : public QObject
{
public:
    explicit Grants(const OperatorContext &context);

    Result<> ask(const Operator &subject, const QString &preset, const Director &director);

private:
    Result<> grant(const QString &operatorId, const QString &preset, const Director &director);
    void setToWork(const Operator &one, const Director &director);
    void withdrawThoseOfRetired();

    const OperatorContext &m_context;
    QHash<QString, QString> m_decisionIds; ///< By operator.
};

} // namespace cr
