#include "app/cli/Discover.h"

#include "app/cli/DiscoverProbe.h"
#include "platform/Console.h"

#include <QCoreApplication>
#include <QDir>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

namespace cr::cli {
namespace {

/// Every line may hold a page's words.
void printSection(const QString &heading, const QStringList &lines)
{
    console::printLine(heading);
    for (const QString &line : lines)
        console::printLine("  " + console::plain(line));
    console::printLine({});
}

void printTargets(const QList<cdp::Target> &targets)
{
    constexpr qsizetype maxUrlLength = 160;
    QStringList lines;
    for (const cdp::Target &target : targets)
        lines.append(QString("%1 \"%2\" %3")
                         .arg(target.type.leftJustified(8), target.title.left(maxUrlLength),
                              target.url.left(maxUrlLength)));
    printSection("Debugging targets:", lines);
}

void printReport(const cdp::Target &window, const QJsonObject &report)
{
    console::printLine("== " + console::plain(window.title) + "\n");
    for (const QJsonValue section : report["sections"].toArray())
        printSection(console::plain(section["heading"].toString()),
                     section["lines"].toVariant().toStringList());
}

Result<> saveAsNewFile(const QString &path, const QByteArray &bytes)
{
    const QString shownPath = console::plain(QDir::toNativeSeparators(path));
    QFile file(path);
    const bool isCreated = file.open(QIODevice::WriteOnly | QIODevice::NewOnly);
    if (!isCreated && file.exists())
        return Error{"file_exists", QString("%1 already exists; choose another name.").arg(shownPath)};
    if (!isCreated || file.write(bytes) != bytes.size() || !file.flush()) {
        const QString cause = file.errorString();
        if (isCreated)
            file.remove();
        return Error{"not_saved",
                     QString("%1 cannot be written (%2); choose another place.").arg(shownPath, cause)};
    }
    return {};
}

Result<> printReports(const Probe &probe, const QList<cdp::Target> &windows)
{
    // A silent window does not keep the others from being shown.
    Result<> outcome;
    for (const cdp::Target &window : windows) {
        if (const auto report = probe.run(window, "report"))
            printReport(window, *report);
        else
            outcome = report.error();
    }
    console::printLine("This output quotes your chats. For a bug report, run: "
                       "cursor-remote-cli discover --capture FILE");
    return outcome;
}

Result<> saveCapture(const Probe &probe, const QList<cdp::Target> &windows, const QString &path)
{
    QJsonArray captured;
    // Handed from window to window, so that an id has one stand-in in all of them. Never saved.
    QJsonArray originals;
    for (const cdp::Target &window : windows) {
        const auto answer = probe.run(window, "capture", {{"originals", originals}});
        if (!answer)
            return answer.error();
        captured.append(answer->value("window"));
        originals = answer->value("originals").toArray();
    }

    const QJsonObject file{{"format", "cursor-remote-capture-1"},
                           {"relayVersion", QCoreApplication::applicationVersion()},
                           {"windows", captured}};
    if (auto saved = saveAsNewFile(path, QJsonDocument(file).toJson()); !saved)
        return saved;
    console::printLine(
        QString("Saved the structure of %1 window(s) to %2, with text, paths and ids replaced.")
            .arg(QString::number(captured.size()), console::plain(QDir::toNativeSeparators(path))));
    return {};
}

} // namespace

Result<> discover()
{
    const auto probe = Probe::open();
    if (!probe)
        return probe.error();
    printTargets(probe->targets());
    const auto windows = probe->windows();
    if (!windows)
        return windows.error();

    return printReports(*probe, *windows);
}

Result<> capture(const QString &path)
{
    const auto probe = Probe::open();
    if (!probe)
        return probe.error();
    const auto windows = probe->windows();
    if (!windows)
        return windows.error();

    return saveCapture(*probe, *windows, path);
}

} // namespace cr::cli
