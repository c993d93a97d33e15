#pragma once

#include <QList>
#include <QString>

#include <qt_windows.h>

// The entries of this program's import table, through which its calls go.
extern "C" decltype(&PowerCreateRequest) __imp_PowerCreateRequest;
extern "C" decltype(&PowerSetRequest) __imp_PowerSetRequest;

namespace cr::test {

/// Answers power requests in Windows' place while it lives. Wine refuses them all, and Windows lists them
/// only to an administrator.
class PowerRequests
{
public:
    QString reason;
    QList<POWER_REQUEST_TYPE> types;
    bool grants = true;

    PowerRequests()
    {
        s_current = this;
        swapEntries();
    }
    ~PowerRequests() { swapEntries(); }
    Q_DISABLE_COPY_MOVE(PowerRequests)

    /// A request ends when its handle is closed.
    bool isOpen() const
    {
        DWORD flags = 0;
        return m_handle && GetHandleInformation(m_handle, &flags);
    }

private:
    static HANDLE WINAPI create(PREASON_CONTEXT context)
    {
        s_current->reason = QString::fromWCharArray(context->Reason.SimpleReasonString);
        s_current->types.clear();
        s_current->m_handle = CreateEventW(nullptr, TRUE, FALSE, nullptr);
        return s_current->m_handle;
    }

    static BOOL WINAPI set(HANDLE request, POWER_REQUEST_TYPE type)
    {
        s_current->types.append(type);
        return s_current->grants && request == s_current->m_handle;
    }

    template <typename Function>
    static void swapEntry(Function &entry, Function &other)
    {
        DWORD before = 0;
        VirtualProtect(&entry, sizeof(entry), PAGE_READWRITE, &before);
        std::swap(entry, other);
        VirtualProtect(&entry, sizeof(entry), before, &before);
    }

    void swapEntries()
    {
        swapEntry(__imp_PowerCreateRequest, m_create);
        swapEntry(__imp_PowerSetRequest, m_set);
    }

    static inline PowerRequests *s_current = nullptr;
    decltype(&PowerCreateRequest) m_create = create;
    decltype(&PowerSetRequest) m_set = set;
    HANDLE m_handle = nullptr;
};

} // namespace cr::test
