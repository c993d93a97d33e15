#pragma once

#include "model/Check.h"
#include "sources/agent/AgentChat.h"

#include <QDeadlineTimer>

namespace cr::agent {

/// The built-in agent: the second owner of chats, beside Cursor.
class AgentSource : public BuiltInAgent, private ChatSource
{
public:
    /// All of it outlives the source.
    struct Context {
        Hub &hub;
        Database &database;
        const SettingsStore &settings;
        llm::Client &model;
        QString scratchFolder; ///< For this source alone.
        std::function<QString(const Folder &)> checkCommandIn;
    };

    explicit AgentSource(const Context &context);

    /// Opens the chats that were open when the program last ran.
    void restore();
    QList<Check> checks() const;

    QStringList folders() const override { return m_folders.all(); }
    void addFolder(const QString &folder) override { m_folders.add(folder); }
    Result<QString> setTrusted(const QString &folder, bool isTrusted) override;
    void open(const QString &folder, const QString &runId, const Reply<QString> &reply) override;
    Result<> close(const QString &chatId) override;
    Result<> attach(const QString &chatId, const Overrides &overrides) override;
    void detach(const QString &chatId) override;
    void listRuns(const QString &folder, const Reply<QList<RunSummary>> &reply) override;
    void readReport(const QString &chatId, const Reply<RunReport> &reply) override;
    void readArtifact(const QString &chatId, const QString &name, const Reply<QString> &reply) override;
    void updateIndex(const IndexJob &job, bool onlyNews, const std::function<void(QString)> &progress,
                     const Reply<QString> &reply) override;
    void searchIndex(const IndexJob &job, const QString &query, int limit,
                     const Reply<QList<IndexHit>> &reply) override;

private:
    void sendPrompt(PromptJob job) override;
    void operate(const ChatOrWindow &place, const Operation &operation, ActionCallback acted) override;
    void readPlan(const QString &chatId, const QString &planId,
                  std::function<void(Result<PlanText>)> reply) override;
    void takePicture(const ChatOrWindow &place, std::function<void(Result<Image>)> reply) override;

    void loadInTurn(QList<QSqlRecord> rows);
    void load(const QString &folder, const QString &runId, const Reply<QString> &reply);
    Result<QString> list(const RunFolder &folder, const RunTranscript &transcript);
    void noteUse(const RunFolder &folder);
    Result<> checkKnown(const QString &folder) const;
    AgentChat *find(const QString &chatId) const;
    void noteCursorsFolders();
    template <typename Value>
    void withIndex(const IndexJob &job, const std::function<Result<Value>(Indexing &, Worker &)> &work,
                   const Reply<Value> &reply);

    Context m_context;
    Folders m_folders;
    workspace::ChangeReader m_changes;
    AgentChatContext m_chatContext;
    QSet<QString> m_seenInCursor;
    QHash<QString, QDeadlineTimer> m_indexIsFreshUntil; ///< By folder.
    std::vector<std::unique_ptr<AgentChat>> m_chats;    ///< The longest unused first.
};

} // namespace cr::agent
