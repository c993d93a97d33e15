#pragma once

#include <QString>

namespace cr::test {

/// Sets a variable of this process for a scope.
class ScopedVariable
{
public:
    ScopedVariable(const char *name, const QString &value)
        : m_name(name), m_before(qEnvironmentVariable(name))
    {
        set(value);
    }
    ~ScopedVariable()
    {
        if (m_before.isNull())
            qunsetenv(m_name);
        else
            set(m_before);
    }
    Q_DISABLE_COPY_MOVE(ScopedVariable)

private:
    void set(const QString &value) const
    {
#ifdef Q_OS_WIN
        // qputenv() takes only the letters of the code page.
        _wputenv_s(QString::fromLatin1(m_name).toStdWString().c_str(), value.toStdWString().c_str());
#else
        qputenv(m_name, value.toUtf8());
#endif
    }

    const char *m_name;
    QString m_before;
};

} // namespace cr::test
