#pragma once

#include <QString>

#include <chrono>
#include <optional>

// What the user's own hooks.json, which is for every project, has of ours. A call reads one small file.
namespace cr::user_hooks {

QString path();

/// What this program writes there for `dataDir`.
QString command(const QString &dataDir);

/// The shortest that Cursor gives our entries for `event`. Nothing if there is none, or no readable file.
std::optional<std::chrono::seconds> timeoutOf(const QString &hooksFile, const QString &event);

/// Whether Cursor runs exactly command() for `event`.
bool isInstalled(const QString &dataDir, const QString &event);

} // namespace cr::user_hooks
