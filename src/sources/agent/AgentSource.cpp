#include "sources/agent/AgentSource.h"

#include "base/InThread.h"
#include "base/Logging.h"
#include "libs/html/Markdown.h"

#include <QFileInfo>
#include <QPointer>

#include <algorithm>

namespace cr::agent {
namespace {

constexpr size_t maxOpenChats = 8;
/// An agent's searches come in bursts, and only the first of each needs to look at the files.
constexpr std::chrono::seconds indexStaysFresh{2};

Error noSuchChat()
{
    return {code::unknownChat, "That is not an open chat of the built-in agent. Reopen its run."};
}

Result<std::pair<RunFolder, RunTranscript>> readRun(const QString &root, const QString &runId)
{
    const auto folder = RunFolder::existing(root, runId);
    if (!folder)
        return folder.error();
    if (folder->summary().status == "RUNNING")
        return Error{code::inProgress,
                     "Another program is working on that run. Open it when that has finished."};
    RunTranscript transcript;
    for (const RunEvent &event : folder->events())
        transcript.apply(event);
    transcript.interrupt();
    return std::pair(*folder, transcript);
}

RunReport reportOf(const RunFolder &folder)
{
    const auto section = [&folder](const QString &title, const QString &name) {
        const QString text = folder.read(name);
        return text.isEmpty() ? QString() : "## " + title + "\n\n" + text + "\n\n";
    };
    RunReport report{folder.summary(),
                     html::renderMarkdownAs<AssistantMessage>(section("Verdict", RunFolder::verdictFile) +
                                                              section("Plan", RunFolder::planFile)),
                     {},
                     folder.artifacts()};
    if (const QString diff = folder.read(RunFolder::diffFile); !diff.isEmpty())
        report.diff = diffBlockOf(diff);
    return report;
}

} // namespace

AgentSource::AgentSource(const Context &context)
    : m_context(context), m_folders(context.database, context.settings),
      m_changes(context.scratchFolder), m_chatContext{context.hub,   *this,     m_folders,
                                                      context.model, m_changes, context.checkCommandIn}
{
    connect(&context.hub.roster, &Roster::overviewChanged, this, &AgentSource::noteCursorsFolders);
}

void AgentSource::restore()
{
    warnIfFailed(m_context.database.run("DELETE FROM agent_chats WHERE sequence NOT IN (SELECT sequence FROM "
                                        "agent_chats ORDER BY sequence DESC LIMIT ?)",
                                        {int(maxOpenChats)}));
    loadInTurn(m_context.database.rowsOrNone("SELECT folder, run_id FROM agent_chats ORDER BY sequence"));
}

QList<Check> AgentSource::checks() const
{
    const Settings &settings = m_context.settings.current();
    // Without a model nothing would use them, so their absence is no fault.
    const auto lacking = m_context.model.isConfigured() ? Check::State::Degraded : Check::State::Works;
    const auto optional = [lacking](const QString &name, const Result<QString> &program,
                                    const QString &loss) {
        return program ? Check{name} : Check{name, lacking, loss, program.error().message};
    };
    const auto backend = process::backendNamed(settings.backend);
    return {backend ? Check{"built-in agent"}
                    : Check{"built-in agent", Check::State::Degraded, tr("It can do no task."),
                            backend.error().message},
            optional("python", findPython(settings, {}),
                     tr("Optional: without it the built-in agent runs no Python.")),
            optional("duckdb", findDuckDb(settings, {}),
                     tr("Optional: without it the built-in agent runs no SQL."))};
}

Result<QString> AgentSource::setTrusted(const QString &folder, bool isTrusted)
{
    const auto local = isTrusted ? LocalSettings::read(folder) : LocalSettings();
    if (local && isTrusted && local->values.isEmpty())
        return Error{code::badRequest,
                     tr("There is no .env.local with model settings here, so there is nothing to trust.")};
    if (const Result<> stored = local ? m_folders.trust(folder, *local) : local.error(); !stored)
        return stored.error();
    return isTrusted ? tr("Trusted, until one of these changes:\n") + local->describe()
                     : tr("This folder's .env.local is not trusted.");
}

void AgentSource::open(const QString &folder, const QString &runId, const Reply<QString> &reply)
{
    if (const Result<> known = checkKnown(folder); !known)
        reply(known.error());
    else if (runId.isEmpty())
        reply(list(RunFolder::fresh(folder), {}));
    else if (const AgentChat *chat = find(AgentChat::idOf(runId)); chat && chat->folder().root() == folder)
        reply(chat->id());
    else
        load(folder, runId, reply);
}

Result<> AgentSource::close(const QString &chatId)
{
    AgentChat *chat = find(chatId);
    if (!chat)
        return noSuchChat();
    if (chat->isBusy() || chat->isAttached())
        return Error{code::inProgress, tr("That chat is at work, or open in a terminal. End that first.")};
    const QString id = chat->id();
    warnIfFailed(m_context.database.run("DELETE FROM agent_chats WHERE run_id = ?", {chat->folder().id()}));
    m_context.hub.outbox.withdrawPromptsFor(id, tr("Its chat was closed, so it was not sent."));
    m_context.hub.withdraw(id, chat);
    std::erase_if(m_chats, [chat](const auto &one) { return one.get() == chat; });
    return {};
}

Result<> AgentSource::attach(const QString &chatId, const Overrides &overrides)
{
    AgentChat *chat = find(chatId);
    const auto settings = chat ? m_folders.settingsIn(chat->folder().root(), overrides) : noSuchChat();
    if (!settings)
        return settings.error();
    if (chat->isAttached())
        return Error{code::inProgress, tr("Another terminal has that run open. End it there first.")};
    chat->setOverrides(overrides);
    return {};
}

void AgentSource::detach(const QString &chatId)
{
    if (AgentChat *chat = find(chatId))
        chat->setOverrides(std::nullopt);
}

void AgentSource::listRuns(const QString &folder, const Reply<QList<RunSummary>> &reply)
{
    if (const Result<> known = checkKnown(folder); known)
        runInThread(
            this, [folder] { return RunFolder::list(folder); }, reply);
    else
        reply(known.error());
}

void AgentSource::readReport(const QString &chatId, const Reply<RunReport> &reply)
{
    const AgentChat *chat = find(chatId);
    if (!chat || chat->transcript().title().isEmpty())
        reply(chat ? Error{code::unavailable, tr("This chat has had no task yet. Send it one.")}
                   : noSuchChat());
    else
        runInThread(
            this, [folder = chat->folder()] { return reportOf(folder); }, reply);
}

void AgentSource::readArtifact(const QString &chatId, const QString &name, const Reply<QString> &reply)
{
    if (const AgentChat *chat = find(chatId))
        runInThread(
            this, [folder = chat->folder(), name] { return folder.readArtifact(name); }, reply);
    else
        reply(noSuchChat());
}

template <typename Value>
void AgentSource::withIndex(const IndexJob &job,
                            const std::function<Result<Value>(Indexing &, Worker &)> &work,
                            const Reply<Value> &reply)
{
    const Result<> trusted = m_folders.checkTrustHolds(job.folder);
    const auto settings = trusted ? m_folders.settingsIn(job.folder, job.overrides) : trusted.error();
    if (!settings) {
        reply(settings.error());
        return;
    }
    // Not the owner's child: deleting a worker waits for its thread.
    auto *worker = new Worker(this);
    connect(job.owner, &QObject::destroyed, worker, &Worker::stop);
    const auto result = std::make_shared<Result<Value>>(Value());
    const auto indexing = std::make_shared<Indexing>(job.folder, *settings, m_context.model, *worker);
    worker->start([worker, indexing, work, result] { *result = work(*indexing, *worker); },
                  [worker, result, reply] {
                      worker->deleteLater();
                      if (!worker->isStopped())
                          reply(*result);
                  });
}

void AgentSource::updateIndex(const IndexJob &job, bool onlyNews,
                              const std::function<void(QString)> &progress, const Reply<QString> &reply)
{
    withIndex<QString>(
        job,
        [onlyNews, progress](Indexing &indexing, Worker &worker) -> Result<QString> {
            const auto report = indexing.update([&](const QString &words) {
                worker.tell([&worker, progress, words] {
                    if (!worker.isStopped())
                        progress(words);
                });
            });
            if (!report)
                return report.error();
            return report->hasNews || !onlyNews ? report->sentence : QString();
        },
        reply);
}

void AgentSource::searchIndex(const IndexJob &job, const QString &query, int limit,
                              const Reply<QList<IndexHit>> &reply)
{
    const bool catchesUp = m_indexIsFreshUntil.value(job.folder, QDeadlineTimer(0)).hasExpired();
    const QDeadlineTimer freshUntil(indexStaysFresh);
    withIndex<QList<IndexHit>>(
        job,
        [query, limit, catchesUp](Indexing &indexing, Worker &) {
            return indexing.search(query, limit, catchesUp);
        },
        [this, folder = job.folder, catchesUp, freshUntil, reply](const Result<QList<IndexHit>> &hits) {
            if (hits && catchesUp)
                m_indexIsFreshUntil.insert(folder, freshUntil);
            reply(hits);
        });
}

void AgentSource::sendPrompt(PromptJob job)
{
    if (AgentChat *chat = find(job.chatId))
        chat->take(job);
    else
        job.finish({PromptAttempt::End::Failed, noSuchChat().message});
}

void AgentSource::operate(const ChatOrWindow &place, const ChatControl &operation, ActionCallback acted)
{
    AgentChat *chat = find(place.chatId);
    if (operation.kind == ChatControl::Kind::LoadOlder) {
        acted(Error{code::nothingOlder, tr("There is nothing older.")});
    } else if (!chat || !chat->isBusy()) {
        acted(Error{code::notRunning, tr("The agent is not running, so there is nothing to stop.")});
    } else {
        chat->stop();
        acted(EffectCheck([stopping = QPointer(chat)] { return !stopping || !stopping->isBusy(); }));
    }
}

void AgentSource::readPlan(const QString &chatId, const QString &planId,
                           std::function<void(Result<PlanText>)> reply)
{
    const AgentChat *chat = find(chatId);
    reply(chat ? chat->transcript().plan(planId) : noSuchChat());
}

void AgentSource::takePicture(const ChatOrWindow &, std::function<void(Result<Image>)> reply)
{
    reply(Error{code::unsupported, tr("The built-in agent has no window to take a picture of.")});
}

void AgentSource::loadInTurn(QList<QSqlRecord> rows)
{
    m_context.hub.roster.setSource(
        {.name = tr("The agent"), .chatIdPrefix = AgentChat::idOf({}), .isListComplete = rows.isEmpty()});
    if (rows.isEmpty())
        return;
    const QSqlRecord row = rows.takeFirst();
    load(row.value(0).toString(), row.value(1).toString(),
         [this, rows](const Result<QString> &) { loadInTurn(rows); });
}

void AgentSource::load(const QString &folder, const QString &runId, const Reply<QString> &reply)
{
    runInThread(
        this, [folder, runId] { return readRun(folder, runId); },
        [this, reply](const auto &run) { reply(run ? list(run->first, run->second) : run.error()); });
}

/// Gives the id of the run's chat. To make room, the oldest that is not in use is closed.
Result<QString> AgentSource::list(const RunFolder &folder, const RunTranscript &transcript)
{
    if (const AgentChat *same = find(AgentChat::idOf(folder.id()))) {
        if (same->folder().root() == folder.root())
            return same->id();
        return Error{code::ambiguous, tr("A copy of that run is open in another folder. Close it first.")};
    }
    if (m_chats.size() >= maxOpenChats) {
        const auto idle = std::ranges::find_if(
            m_chats, [](const auto &one) { return !one->isBusy() && !one->isAttached(); });
        if (idle == m_chats.end() || !close((*idle)->id()))
            return Error{code::inProgress,
                         tr("Eight of the built-in agent's chats are in use. Wait for one, or stop it.")};
    }
    AgentChat &chat = *m_chats.emplace_back(std::make_unique<AgentChat>(m_chatContext, folder, transcript));
    connect(&chat, &AgentChat::happened, this, [this, id = chat.id(), folder](const RunEvent &event) {
        if (event.type == run_event::taskStarted)
            noteUse(folder);
        emit happened(id, event);
    });
    if (!transcript.title().isEmpty())
        noteUse(folder);
    chat.publish();
    return chat.id();
}

void AgentSource::noteUse(const RunFolder &folder)
{
    std::stable_partition(m_chats.begin(), m_chats.end(),
                          [&folder](const auto &chat) { return chat->folder().id() != folder.id(); });
    warnIfFailed(
        m_context.database.run("REPLACE INTO agent_chats VALUES (NULL, ?, ?)", {folder.id(), folder.root()}));
}

Result<> AgentSource::checkKnown(const QString &folder) const
{
    if (!m_folders.all().contains(folder))
        return Error{code::badRequest,
                     tr("That is not one of the known projects. Open it in Cursor once, or run "
                        "cursor-remote-cli index there.")};
    return QFileInfo(folder).isDir()
               ? Result<>()
               : Error{code::unavailable, tr("That project's folder is gone. Choose another.")};
}

AgentChat *AgentSource::find(const QString &chatId) const
{
    const auto found =
        std::ranges::find_if(m_chats, [&chatId](const auto &chat) { return chat->id() == chatId; });
    return found == m_chats.end() ? nullptr : found->get();
}

void AgentSource::noteCursorsFolders()
{
    const auto note = [this](const Folder &folder) {
        if (folder.kind != Folder::Kind::Local || m_seenInCursor.contains(folder.path))
            return;
        m_seenInCursor.insert(folder.path);
        m_folders.add(folder.path);
    };
    const Roster &roster = m_context.hub.roster;
    for (const Chat &chat : roster.chats()) {
        if (chat.windowId.isEmpty() && roster.sourceOf({chat.id}) != this)
            note(chat.folder);
    }
    for (const Window &window : roster.windows())
        note(window.folder);
}

} // namespace cr::agent
