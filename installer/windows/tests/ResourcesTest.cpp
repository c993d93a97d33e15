#include "support/Probe.h"
#include "support/TestMain.h"

#include <qt_windows.h>

#include <array>
#include <shellapi.h>

using namespace cr;

// The stand-in gets its resources as both programs do.
class ResourcesTest : public QObject
{
    Q_OBJECT

    const QString m_program = QCoreApplication::applicationDirPath() + "/stand-in.exe";
    const std::wstring m_path = QDir::toNativeSeparators(m_program).toStdWString();

    QString versionField(const std::wstring &name) const
    {
        QByteArray block(GetFileVersionInfoSizeW(m_path.c_str(), nullptr), '\0');
        void *value = nullptr;
        UINT length = 0;
        const bool isThere =
            GetFileVersionInfoW(m_path.c_str(), 0, static_cast<DWORD>(block.size()), block.data()) &&
            VerQueryValueW(block.data(), (L"\\StringFileInfo\\040904b0\\" + name).c_str(), &value, &length);
        return isThere ? QString::fromWCharArray(static_cast<wchar_t *>(value)) : QString();
    }

    QString manifestSetting(const wchar_t *name, const std::wstring &year) const
    {
        ACTCTXW source{};
        source.cbSize = sizeof(source);
        source.dwFlags = ACTCTX_FLAG_RESOURCE_NAME_VALID;
        source.lpSource = m_path.c_str();
        source.lpResourceName = MAKEINTRESOURCEW(1);
        HANDLE context = CreateActCtxW(&source);
        if (context == INVALID_HANDLE_VALUE)
            return "(no valid manifest)";
        std::array<wchar_t, 64> value{};
        const std::wstring schema = L"http://schemas.microsoft.com/SMI/" + year + L"/WindowsSettings";
        QueryActCtxSettingsW(0, context, schema.c_str(), name, value.data(), value.size(), nullptr);
        ReleaseActCtx(context);
        return QString::fromWCharArray(value.data());
    }

private slots:
    void hasVersionInformation()
    {
        QCOMPARE(versionField(L"ProductName"), "CursorRemote");
        QCOMPARE(versionField(L"FileDescription"), "Stand-in");
        QCOMPARE(versionField(L"OriginalFilename"), "stand-in.exe");
        QCOMPARE(versionField(L"FileVersion"), PROJECT_VERSION);
    }

    void hasAnIcon()
    {
        HICON icon = nullptr;
        QCOMPARE(ExtractIconExW(m_path.c_str(), 0, &icon, nullptr, 1), 1U);
        QVERIFY(DestroyIcon(icon));
    }

    void asksForEachMonitorsDpiAndLongPaths()
    {
        QCOMPARE(manifestSetting(L"dpiAwareness", L"2016"), "PerMonitorV2");
        QCOMPARE(manifestSetting(L"longPathAware", L"2016"), "true");
    }

    void runsInUtf8UnlikeAProgramWithNoManifest()
    {
        QVERIFY(GetACP() != CP_UTF8);
        QCOMPARE(QProcess::execute(m_program, {"--code-page"}), CP_UTF8);
    }
};

const test::Registered<ResourcesTest> registeredResourcesTest;

#include "ResourcesTest.moc"
