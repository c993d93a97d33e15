#include "support/Probe.h"
#include "support/TestMain.h"

#include <qt_windows.h>

#include <array>
#include <shellapi.h>

using namespace cr;

class ResourcesTest : public QObject
{
    Q_OBJECT

    std::wstring m_path;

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
    void initTestCase_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("description");
        QTest::newRow("tray") << "cursor-remote.exe"
                              << "CursorRemote";
        QTest::newRow("command line") << "cursor-remote-cli.exe"
                                      << "CursorRemote command line";
    }

    void init()
    {
        QFETCH_GLOBAL(QString, program);
        m_path = QDir::toNativeSeparators(STAGE_FOLDER "/" + program).toStdWString();
    }

    void hasVersionInformation()
    {
        QFETCH_GLOBAL(QString, program);
        QFETCH_GLOBAL(QString, description);
        QCOMPARE(versionField(L"ProductName"), "CursorRemote");
        QCOMPARE(versionField(L"FileDescription"), description);
        QCOMPARE(versionField(L"OriginalFilename"), program);
        QCOMPARE(versionField(L"FileVersion"), PROJECT_VERSION);
    }

    void hasAnIcon()
    {
        HICON icon = nullptr;
        QCOMPARE(ExtractIconExW(m_path.c_str(), 0, &icon, nullptr, 1), 1U);
        QVERIFY(DestroyIcon(icon));
    }

    void asksForEachMonitorsDpiLongPathsAndUtf8()
    {
        QCOMPARE(manifestSetting(L"dpiAwareness", L"2016"), "PerMonitorV2");
        QCOMPARE(manifestSetting(L"longPathAware", L"2016"), "true");
        QCOMPARE(manifestSetting(L"activeCodePage", L"2019"), "UTF-8");
    }
};

const test::Registered<ResourcesTest> registeredResourcesTest;

#include "ResourcesTest.moc"
