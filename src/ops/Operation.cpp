#include "ops/Operation.h"

namespace cr::ops {

Parameter reference(const QString &name)
{
    return {.name = name, .maximum = 4'096};
}

Parameter text(const QString &name)
{
    return {.name = name, .maximum = 1'000'000, .type = Parameter::Type::Verbatim};
}

Parameter flag(const QString &name)
{
    return {.name = name, .type = Parameter::Type::Flag};
}

Parameter choice(const QString &name, const QStringList &choices)
{
    return {.name = name, .choices = choices};
}

Parameter maybe(Parameter parameter)
{
    parameter.isRequired = false;
    return parameter;
}

Parameter chatId()
{
    return {.name = "chatId", .isRequired = false, .maximum = 1'000};
}

} // namespace cr::ops
