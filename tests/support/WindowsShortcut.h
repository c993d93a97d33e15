#pragma once

#include <QDir>

#include <qt_windows.h>

#include <objbase.h>
#include <shellapi.h>

namespace cr::test {

/// As a double click does.
inline bool openShortcut(const QString &path)
{
    const std::wstring file = QDir::toNativeSeparators(path).toStdWString();
    SHELLEXECUTEINFOW start{};
    start.cbSize = sizeof(start);
    start.fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI;
    start.lpFile = file.c_str();
    const HRESULT initialised = CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
    const bool hasStarted = ShellExecuteExW(&start);
    if (SUCCEEDED(initialised))
        CoUninitialize();
    return hasStarted;
}

} // namespace cr::test
