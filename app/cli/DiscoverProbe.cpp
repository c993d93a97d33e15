#include "app/cli/DiscoverProbe.h"

#include "base/TextFile.h"
#include "libs/cdp/Connection.h"
#include "platform/Console.h"
#include "settings/SettingsStore.h"
#include "sources/cursor/PageScript.h"

#include <QEventLoop>
#include <QFutureWatcher>
#include <QJsonDocument>

namespace cr::cli {
namespace {

Result<QList<cdp::Target>> listTargets(const QUrl &endpoint)
{
    Result<QList<cdp::Target>> answer = QList<cdp::Target>();
    cdp::Discovery discovery(endpoint);
    QEventLoop loop;
    const auto finish = [&](const auto &targetsOrError) {
        answer = targetsOrError;
        loop.quit();
    };
    QObject::connect(&discovery, &cdp::Discovery::listed, &loop,
                     [&](const QList<cdp::Target> &targets) { finish(targets); });
    QObject::connect(&discovery, &cdp::Discovery::failed, &loop, [&](const Error &error) { finish(error); });
    loop.exec();
    return answer;
}

void waitUntilOpen(const cdp::Connection &connection)
{
    QEventLoop loop;
    QObject::connect(&connection, &cdp::Connection::opened, &loop, &QEventLoop::quit);
    QTimer::singleShot(cdp::Connection::defaultDeadline, &loop, &QEventLoop::quit);
    loop.exec();
}

cdp::Reply waitForReply(const QFuture<cdp::Reply> &call)
{
    QEventLoop loop;
    QFutureWatcher<cdp::Reply> watcher;
    QObject::connect(&watcher, &QFutureWatcherBase::finished, &loop, &QEventLoop::quit);
    watcher.setFuture(call);
    loop.exec();
    return call.result();
}

/// In a world of its own, where the page's scripts can neither see it nor change what it calls.
cdp::Reply evaluateIsolated(const QUrl &socketUrl, const QString &expression)
{
    cdp::Connection connection(socketUrl);
    waitUntilOpen(connection);
    const cdp::Reply frames = waitForReply(connection.call("Page.getFrameTree"));
    if (!frames)
        return frames;
    const QJsonObject frame{{"frameId", frames->value("frameTree")["frame"]["id"]},
                            {"worldName", "cursor-remote-discover"}};
    const cdp::Reply world = waitForReply(connection.call("Page.createIsolatedWorld", frame));
    if (!world)
        return world;
    const QJsonObject parameters{{"expression", expression},
                                 {"contextId", world->value("executionContextId")},
                                 {"returnByValue", true}};
    return waitForReply(connection.call("Runtime.evaluate", parameters));
}

} // namespace

Result<Probe> Probe::open()
{
    const auto store = SettingsStore::load(QProcessEnvironment::systemEnvironment());
    if (!store)
        return store.error();
    if (const auto found = (*store)->checkFiles(); !found)
        return found.error();
    const Settings &settings = (*store)->current();
    const auto script = cursor::PageScript::load(settings.selectorsPath);
    if (!script)
        return script.error();
    const auto source = readTextFile(":/discover.js");
    if (!source)
        return source.error();

    Probe probe;
    probe.m_address = settings.cdpUrl.toString(QUrl::RemoveUserInfo);
    const auto targets = listTargets(settings.cdpUrl);
    if (!targets)
        return Error{
            targets.error().code,
            QString("Cursor does not answer at %1. This command needs version 3.31 or older, started with "
                    "--remote-debugging-port=%2; if it is, correct CDP_URL.")
                .arg(probe.m_address, QString::number(settings.cdpUrl.port(9222)))};
    probe.m_source = *source;
    probe.m_vocabulary = script->vocabulary;
    probe.m_targets = *targets;
    return probe;
}

Result<QList<cdp::Target>> Probe::windows() const
{
    QList<cdp::Target> found = m_targets;
    found.removeIf(
        [](const cdp::Target &target) { return target.type != "page" || !target.url.contains("workbench"); });
    if (found.isEmpty())
        return Error{
            "no_window",
            QString("No window of Cursor is open at %1; open one, or correct CDP_URL.").arg(m_address)};
    return found;
}

Result<QJsonObject> Probe::run(const cdp::Target &window, const QString &function, QJsonObject options) const
{
    options["vocabulary"] = m_vocabulary;
    const QString expression = "(() => {" + m_source + "\nreturn cursorRemoteScript." + function + "(" +
                               QString::fromUtf8(QJsonDocument(options).toJson(QJsonDocument::Compact)) +
                               ");})()";
    const cdp::Reply reply = evaluateIsolated(window.socketUrl, expression);
    const QString title = console::plain(window.title);
    if (!reply)
        return Error{
            reply.error().code,
            QString("The window \"%1\" does not answer; bring it to the front or close it, and try again.")
                .arg(title)};
    if (const QJsonValue thrown = reply->value("exceptionDetails"); thrown.isObject()) {
        const QString cause = thrown["exception"]["description"].toString().section(u'\n', 0, 0);
        return Error{"script_threw",
                     QString("The window \"%1\" could not be read (%2); please report this as a bug.")
                         .arg(title, console::plain(cause))};
    }
    return reply->value("result")["value"].toObject();
}

} // namespace cr::cli
