#include "frontends/control/AgentConsole.h"

#include "base/Random.h"
#include "libs/toolschema/ToolParameters.h"
#include "model/json/Json.h"

#include <QElapsedTimer>
#include <QPointer>
#include <QTimer>

namespace cr::control {
namespace {

constexpr char commandLineActor[] = "Command line";
constexpr std::chrono::milliseconds shortestWatchPause{500};

QString newConsoleId()
{
    return "cli-" + randomToken(12);
}

} // namespace

AgentConsole::AgentConsole(Hub &hub, BuiltInAgent &agent, Send send, QObject *parent)
    : QObject(parent), m_hub(hub), m_agent(agent), m_send(std::move(send)), m_job{.owner = this}
{
}

AgentConsole::~AgentConsole()
{
    m_send = [](const QJsonObject &) {};
    // Its settings, such as approving everything, were for as long as it ran.
    m_agent.detach(m_chatId);
    if (const QString promptId = std::exchange(m_promptId, {}); !promptId.isEmpty()) {
        const bool waits = std::ranges::count(m_hub.outbox.entries(), promptId, &OutboxEntry::commandId) > 0;
        submit(newConsoleId(),
               waits ? decltype(Command::what)(DiscardPrompt{promptId}) : Operation{Operation::Kind::Stop});
    }
}

template <typename Value>
BuiltInAgent::Reply<Value> AgentConsole::unlessFailed(std::function<void(const Value &)> then)
{
    return [self = QPointer(this), then = std::move(then)](const Result<Value> &value) {
        if (self && value)
            then(*value);
        else if (self)
            self->fail(value.error());
    };
}

void AgentConsole::take(const QJsonObject &message)
{
    const QString verb = message["verb"].toString();
    if (m_job.folder.isEmpty()) {
        m_job.folder = message["folder"].toString();
        const QJsonObject overrides = message["overrides"].toObject();
        for (const QString &name : overrides.keys())
            m_job.overrides.insert(name, overrides[name].toString());
        m_agent.addFolder(m_job.folder);
    }
    const auto finishWithList = [this](const auto &values) {
        tell("done", {{"items", toJsonArray(values)}});
    };
    if (verb == "index") {
        index(message["watches"].toBool(), false);
    } else if (verb == "search") {
        m_agent.searchIndex(m_job, message["query"].toString(), usualHitCount,
                            unlessFailed<QList<IndexHit>>(finishWithList));
    } else if (verb == "runs") {
        m_agent.listRuns(m_job.folder, unlessFailed<QList<RunSummary>>(finishWithList));
    } else if (verb == "trust") {
        unlessFailed<QString>([this](const QString &text) {
            tell("done", {{"text", text}});
        })(m_agent.setTrusted(m_job.folder, message["isTrusted"].toBool()));
    } else if (verb == "open") {
        m_agent.open(m_job.folder, message["runId"].toString(),
                     unlessFailed<QString>(std::bind_front(&AgentConsole::attach, this)));
    } else if (verb == "prompt") {
        m_promptId = newConsoleId();
        submit(m_promptId, SendPrompt{message["text"].toString()});
    } else if (verb == "answer") {
        submit(newConsoleId(), Answer{message["handle"].toString()});
    } else {
        fail({code::unsupported,
              "The running CursorRemote is of another version and lacks this; restart it."});
    }
}

/// Watching looks again and again, since not every system tells of a change inside a file. It rests for at
/// least ten times as long as a look takes.
void AgentConsole::index(bool watches, bool onlyNews)
{
    QElapsedTimer look;
    look.start();
    m_agent.updateIndex(
        m_job, onlyNews,
        [this](const QString &words) {
            tell("progress", {{"text", words}});
        },
        [this, watches, look](const Result<QString> &report) {
            if (!watches) {
                unlessFailed<QString>([this](const QString &text) {
                    tell("done", {{"text", text}});
                })(report);
                return;
            }
            const QString text = report ? *report : report.error().message;
            tell("line", {{"text", text}});
            const std::chrono::milliseconds rest(text.isEmpty() || !report ? 10 * look.elapsed() : 0);
            QTimer::singleShot(std::max(shortestWatchPause, rest), this, [this] { index(true, true); });
        });
}

void AgentConsole::attach(const QString &chatId)
{
    if (const Result<> set = m_agent.attach(chatId, m_job.overrides); !set) {
        fail(set.error());
        return;
    }
    m_chatId = chatId;
    connect(&m_agent, &BuiltInAgent::happened, this, &AgentConsole::pass);
    connect(&m_hub.inbox, &Inbox::changed, this, &AgentConsole::showRequest);
    connect(&m_hub.outbox, &Outbox::outcome, this, [this](const QString &commandId, const Outcome &outcome) {
        if (commandId == m_promptId && !outcome.ok) {
            m_promptId.clear();
            fail({outcome.code, outcome.message});
        }
    });
    const Chat *chat = m_hub.roster.chat(chatId);
    tell("opened", {{"text", chat ? chat->lastLine : QString()}});
}

void AgentConsole::pass(const QString &chatId, const RunEvent &event)
{
    if (chatId != m_chatId)
        return;
    if (event.type != run_event::finalResult) {
        m_mayHaveChanged = event.type != run_event::taskStarted &&
                           (m_mayHaveChanged || event.payload["isApproved"].toBool());
        tell(event.type, event.payload);
        return;
    }
    // A task from a phone may have gone first.
    const bool isOurs = !m_promptId.isEmpty() &&
                        std::ranges::count(m_hub.outbox.entries(), m_promptId, &OutboxEntry::commandId) == 0;
    if (isOurs)
        m_promptId.clear();
    m_agent.readReport(chatId, unlessFailed<RunReport>([this, isOurs, event, showsDiff = m_mayHaveChanged](
                                                           const RunReport &report) {
                           QJsonObject payload = event.payload;
                           payload.insert("runId", report.summary.id);
                           payload.insert("diff", showsDiff && report.diff ? report.diff->code : QString());
                           payload.insert("isOurs", isOurs);
                           tell(event.type, payload);
                       }));
}

/// An empty one says that it no longer waits.
void AgentConsole::showRequest()
{
    QJsonObject waiting;
    for (const Request &request : m_hub.inbox.requests()) {
        if (request.chatId == m_chatId && request.isApproval())
            waiting = toJson(request);
    }
    if (std::exchange(m_shownRequest, waiting) != waiting)
        tell("request", waiting);
}

void AgentConsole::submit(const QString &id, const decltype(Command::what) &what)
{
    m_hub.outbox.submit({.id = id, .actor = commandLineActor, .chatId = m_chatId, .what = what});
}

void AgentConsole::tell(const QString &type, const QJsonObject &payload) const
{
    m_send({{"type", type}, {"payload", payload}});
}

void AgentConsole::fail(const Error &error) const
{
    tell("failed", {{"code", error.code}, {"error", error.message}});
}

} // namespace cr::control
