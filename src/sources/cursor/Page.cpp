#include "sources/cursor/Page.h"

#include "base/Random.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QLoggingCategory>
#include <QPointer>

#include <qcorofuture.h>

using namespace std::chrono_literals;

// GCC 12 miscompiles temporaries inside a co_await expression, so each awaited thing has a name.
namespace cr::cursor {
namespace {

Q_LOGGING_CATEGORY(pageLog, "cr.cursor.page")

constexpr char bindingName[] = "cursorRemoteReport";
constexpr char scriptThrew[] = "script_threw";
constexpr std::chrono::milliseconds answerWithin = 3s;
constexpr std::chrono::milliseconds shortestLease = 30s;

Result<QJsonValue> valueOf(const cdp::Reply &reply)
{
    if (!reply)
        return reply.error();
    if (const QJsonValue thrown = reply->value("exceptionDetails"); thrown.isObject())
        return Error{scriptThrew, thrown["exception"]["description"].toString().section(u'\n', 0, 0)};
    return reply->value("result")["value"];
}

} // namespace

Page::Page(const QUrl &socketUrl, Options options) : m_connection(socketUrl), m_options(std::move(options))
{
    connect(&m_connection, &cdp::Connection::eventReceived, this, &Page::onEvent);
    connect(&m_connection, &cdp::Connection::opened, this, [this] {
        m_isEmulatingFocus = false;
        forgetScript(State::Loading);
        poll();
    });
    connect(&m_connection, &cdp::Connection::closed, this, [this] { forgetScript(State::Closed); });
    connect(&m_poll, &QTimer::timeout, this, &Page::poll);
    m_poll.start(m_options.pollInterval);
}

void Page::reinstall(const PageScript &script)
{
    m_options.script = script;
    forgetScript(m_state == State::Closed ? State::Closed : State::Loading);
    poll();
}

QCoro::Task<Result<QJsonValue>> Page::callScript(QString method, QJsonValue argument,
                                                 std::function<void(const QJsonValue &)> late)
{
    if (m_session.isEmpty() || m_contextId == 0)
        co_return Error{cdp::failure::notSent, "Our script is not installed."};
    // Arguments travel as values, so no text is ever read as code.
    const QJsonArray arguments{QJsonObject{{"value", method}}, QJsonObject{{"value", argument}}};
    const QJsonObject parameters{
        {"executionContextId", m_contextId},
        {"functionDeclaration", "(method, argument) => cursorRemote[method](argument)"},
        {"arguments", arguments},
        {"returnByValue", true}};
    const cdp::LateReply passOn = [late](const cdp::Reply &reply) {
        if (const auto value = valueOf(reply); value && late)
            late(*value);
    };
    auto call =
        m_connection.call("Runtime.callFunctionOn", parameters, cdp::Connection::defaultDeadline, passOn);
    const cdp::Reply reply = co_await call;
    co_return valueOf(reply);
}

QFuture<cdp::Reply> Page::callBrowser(const QString &method, const QJsonObject &parameters)
{
    return m_connection.call(method, parameters);
}

void Page::emulateFocus(bool on)
{
    if (std::exchange(m_isEmulatingFocus, on) != on)
        m_connection.call("Emulation.setFocusEmulationEnabled", {{"enabled", on}});
}

void Page::poll()
{
    if (!m_connection.isOpen())
        return;
    if (m_isPolling) {
        if (m_sinceLastWord.hasExpired(answerWithin.count()))
            setState(State::NotAnswering);
        return;
    }
    m_isPolling = true;
    m_sinceLastWord.start();
    auto step = m_session.isEmpty() ? install() : reconcile();
    std::move(step).then([self = QPointer(this)] {
        if (self)
            self->m_isPolling = false;
    });
}

// The Runtime domain stays off: with it on, Cursor would serialise every console message for us.
QCoro::Task<> Page::install()
{
    const QPointer self(this);
    const QString session = m_session = randomToken(6);
    const auto isOutdated = [&self, &session] { return !self || self->m_session != session; };

    m_connection.call("Page.enable");
    auto askFrames = m_connection.call("Page.getFrameTree");
    cdp::Reply reply = co_await askFrames;
    if (isOutdated())
        co_return;
    if (reply) {
        const QJsonObject parameters{{"frameId", reply->value("frameTree")["frame"]["id"]},
                                     {"worldName", m_options.instance}};
        auto createWorld = m_connection.call("Page.createIsolatedWorld", parameters);
        reply = co_await createWorld;
        if (isOutdated())
            co_return;
    }
    if (reply) {
        m_contextId = reply->value("executionContextId").toInt();
        const QJsonObject binding{{"name", QString(bindingName)}, {"executionContextId", m_contextId}};
        m_connection.call("Runtime.addBinding", binding);
        readWorkspace(); // First, so that no chat is ever listed without its folder.
        const QJsonObject parameters{{"expression", installExpression(session)}, {"contextId", m_contextId}};
        auto evaluate = m_connection.call("Runtime.evaluate", parameters);
        reply = co_await evaluate;
        if (isOutdated())
            co_return;
    }

    const Result<QJsonValue> installed = valueOf(reply);
    if (installed)
        co_return;
    const bool threw = installed.error().code == scriptThrew;
    if (threw && std::exchange(m_problem, installed.error().message) != m_problem)
        qCWarning(pageLog).noquote() << "Our script failed in a window:" << m_problem;
    forgetScript(threw ? State::Broken : m_state);
}

QCoro::Task<> Page::reconcile()
{
    const QPointer self(this);
    const QString session = m_session;
    auto call = callScript("reconcile");
    const Result<QJsonValue> reports = co_await call;
    if (!self || m_session != session)
        co_return;
    if (!reports && reports.error().code == cdp::failure::timeout) {
        setState(State::NotAnswering);
    } else if (!reports || (*reports)["reports"].toInt() > m_lastReport) {
        qCDebug(pageLog) << "Our script is gone, or a report was lost; installing it again.";
        forgetScript(State::Loading);
    } else {
        m_presence = {(*reports)["isTyping"].toBool(),
                      std::chrono::milliseconds(static_cast<qint64>((*reports)["untouchedMs"].toDouble()))};
        setState(State::Live);
    }
}

QCoro::Task<> Page::readWorkspace()
{
    // Cursor's own globals exist only in the main world.
    const QString expression = "(({uri, configPath} = {}) => ({path: (uri ?? configPath)?.path, authority: "
                               "uri?.authority, scheme: uri?.scheme, isFile: !uri}))"
                               "(globalThis.vscode?.context?.configuration()?.workspace ?? undefined)";
    const QJsonObject parameters{{"expression", expression}, {"returnByValue", true}};
    const QPointer self(this);
    auto evaluate = m_connection.call("Runtime.evaluate", parameters);
    const cdp::Reply reply = co_await evaluate;
    const Result<QJsonValue> workspace = valueOf(reply);
    if (self && workspace && std::exchange(m_workspace, workspace->toObject()) != m_workspace)
        emit stateChanged();
}

QString Page::installExpression(const QString &session) const
{
    const auto lease = std::max(shortestLease, 4 * m_poll.intervalAsDuration());
    QJsonArray vocabularies{m_options.script.vocabulary};
    for (const QJsonObject &fallback : m_options.script.fallbacks)
        vocabularies.append(fallback);
    const QJsonObject options{{"vocabularies", vocabularies},
                              {"instance", m_options.instance},
                              {"binding", QString(bindingName)},
                              {"session", session},
                              {"leaseMs", static_cast<qint64>(lease.count())}};
    return "(() => {" + m_options.script.source + "\ncursorRemoteScript.install(" +
           QString::fromUtf8(QJsonDocument(options).toJson(QJsonDocument::Compact)) + ");})()";
}

void Page::forgetScript(State state)
{
    m_session.clear();
    m_contextId = 0;
    m_lastReport = 0;
    m_hasAskedForWorkspace = false;
    setState(state);
}

void Page::onEvent(const QString &method, const QJsonObject &parameters)
{
    if (method == "Runtime.bindingCalled") {
        onReport(parameters["payload"].toString());
    } else if (method == "Page.frameNavigated" && parameters["frame"]["parentId"].isUndefined()) {
        forgetScript(State::Loading);
    } else if (method == "Page.domContentEventFired" || method == "Page.loadEventFired") {
        poll();
    }
}

void Page::onReport(const QString &payload)
{
    const QJsonObject json = QJsonDocument::fromJson(payload.toUtf8()).object();
    if (m_session.isEmpty() || json["session"].toString() != m_session)
        return;
    if (json["number"].toInt() != ++m_lastReport) {
        forgetScript(State::Loading);
        return;
    }
    m_sinceLastWord.start();
    const PageReport report = PageReport::fromJson(json);
    if (m_lastReport == 1)
        emit restarted();
    emit reported(report);
    // A window that is still starting has no workspace yet; one that shows a chat does.
    if (!report.changes.isEmpty() && !std::exchange(m_hasAskedForWorkspace, true))
        readWorkspace();
    setState(State::Live);
}

void Page::setState(State state)
{
    if (std::exchange(m_state, state) != state)
        emit stateChanged();
}

} // namespace cr::cursor
