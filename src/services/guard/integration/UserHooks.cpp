#include "services/guard/integration/UserHooks.h"

#include "services/guard/integration/HooksFile.h"
#include "services/guard/integration/SharedFile.h"

#include <QDir>

#include <algorithm>

namespace cr::user_hooks {
namespace {

constexpr std::chrono::seconds cursorsDefaultTimeout{60};

QList<QJsonObject> readEntries(const QString &hooksFile, const QString &event)
{
    const auto bytes = integration::contentOf(hooksFile);
    const auto file = bytes ? integration::SharedFile::parse(hooksFile, *bytes) : bytes.error();
    return file ? hooks_file::userEntries(file->json, event) : QList<QJsonObject>();
}

} // namespace

QString path()
{
    return QDir::home().filePath(".cursor/hooks.json");
}

QString command(const QString &dataDir)
{
    return hooks_file::commandFor(hooks_file::program(), {"--user"}, dataDir, hooks_file::nativeShell);
}

std::optional<std::chrono::seconds> timeoutOf(const QString &hooksFile, const QString &event)
{
    // Cursor's timer holds no more than this, and fires at once beyond it.
    constexpr double maxSeconds = 2'147'483;
    std::optional<std::chrono::seconds> shortest;
    for (const QJsonObject &entry : readEntries(hooksFile, event)) {
        const double given = entry["timeout"].toDouble(cursorsDefaultTimeout.count());
        const std::chrono::seconds timeout(given < 0 || given > maxSeconds ? 0 : static_cast<int>(given));
        shortest = std::min(timeout, shortest.value_or(timeout));
    }
    return shortest;
}

bool isInstalled(const QString &dataDir, const QString &event)
{
    return std::ranges::any_of(
        readEntries(path(), event),
        [ours = command(dataDir)](const QJsonObject &entry) { return entry["command"].toString() == ours; });
}

} // namespace cr::user_hooks
