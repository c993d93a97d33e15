#pragma once

#include <QString>

namespace cr::test {

/// Sets a variable of this process for a scope.
class ScopedVariable
{
public:
    ScopedVariable(const char *name, const QString &value) : m_name(name), m_before(qgetenv(name))
    {
        qputenv(name, value.toUtf8());
    }
    ~ScopedVariable() { m_before.isNull() ? qunsetenv(m_name) : qputenv(m_name, m_before); }
    Q_DISABLE_COPY_MOVE(ScopedVariable)

private:
    const char *m_name;
    QByteArray m_before;
};

} // namespace cr::test
