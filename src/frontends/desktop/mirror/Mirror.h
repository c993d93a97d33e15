#pragma once

#include "frontends/desktop/mirror/Commands.h"
#include "frontends/desktop/mirror/MessageModel.h"
#include "frontends/desktop/mirror/MirrorRows.h"
#include "frontends/desktop/mirror/OperatorBoard.h"
#include "frontends/desktop/mirror/PromptPreview.h"
#include "frontends/desktop/mirror/RunBoard.h"
#include "frontends/desktop/mirror/TaskBoard.h"
#include "frontends/desktop/mirror/VerifyBoard.h"
#include "frontends/desktop/models/RowModel.h"

#include <QTimer>

namespace cr::desktop {

/// Unsent prompts by chat id. They outlast the window.
using Drafts = QHash<QString, QString>;

/// The mirror window's model: every agent, and either the inbox or one conversation.
class Mirror : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Its window is given it.")
    Q_PROPERTY(cr::desktop::RowModel *agents READ agents CONSTANT)
    Q_PROPERTY(cr::desktop::RowModel *requests READ requests CONSTANT)
    Q_PROPERTY(cr::desktop::RowModel *prompts READ prompts CONSTANT)
    Q_PROPERTY(cr::desktop::MessageModel *messages READ messages CONSTANT)
    Q_PROPERTY(cr::desktop::Commands *commands READ commands CONSTANT)
    Q_PROPERTY(cr::desktop::OperatorBoard *board READ board CONSTANT)
    Q_PROPERTY(cr::desktop::TaskBoard *tasks READ tasks CONSTANT)
    Q_PROPERTY(cr::desktop::RunBoard *runs READ runs CONSTANT)
    Q_PROPERTY(cr::desktop::VerifyBoard *verifier READ verifier CONSTANT)
    Q_PROPERTY(cr::desktop::PromptPreview *preview READ preview CONSTANT)
    /// Empty while the inbox, the operators, the tasks or the runs are shown.
    Q_PROPERTY(QString chatId READ chatId NOTIFY shownChanged)
    Q_PROPERTY(QVariant chat MEMBER m_chat NOTIFY overviewChanged)
    Q_PROPERTY(int waiting MEMBER m_waiting NOTIFY overviewChanged)
    Q_PROPERTY(QString draft READ draft WRITE setDraft NOTIFY draftChanged)
    Q_PROPERTY(QString draftWarning READ draftWarning NOTIFY draftChanged)

public:
    Mirror(const Parts &parts, Drafts &drafts);

    RowModel *agents() { return &m_agents; }
    /// These two are the shown chat's; or with the inbox shown, all requests and the prompts that have no
    /// chat.
    RowModel *requests() { return &m_requests; }
    RowModel *prompts() { return &m_prompts; }
    MessageModel *messages() { return &m_messages; }
    Commands *commands() { return &m_commands; }
    OperatorBoard *board() { return &m_board; }
    TaskBoard *tasks() { return &m_tasks; }
    RunBoard *runs() { return &m_runs; }
    VerifyBoard *verifier() { return &m_verifier; }
    PromptPreview *preview() { return &m_preview; }

    QString chatId() const { return m_chatId; }
    /// Looking at a chat moves nothing in Cursor. An empty id shows the inbox.
    Q_INVOKABLE void show(const QString &chatId);
    Q_INVOKABLE void showOperators();
    Q_INVOKABLE void showTasks();
    Q_INVOKABLE void showRuns();

    QString draft() const { return m_drafts.value(m_chatId); }
    QString draftWarning() const { return m_guard.warningAbout(m_chatId, draft()); }
    void setDraft(const QString &text);
    /// Unless it has to be previewed first.
    Q_INVOKABLE void sendDraft();
    /// The draft is cleared only once the outbox has it.
    Q_INVOKABLE void sendDraftAsItIs();
    /// Takes the id of a row of prompts().
    Q_INVOKABLE void discard(const QString &promptId);

signals:
    void shownChanged();
    void overviewChanged();
    void draftChanged();

private:
    void noteChange(bool ofOverview);
    void refresh();
    void followMerge(const QString &provisionalId, const QString &chatId);

    Hub &m_hub;
    const Guard &m_guard;
    Drafts &m_drafts;
    MirrorRows m_rows;
    RowModel m_agents;
    RowModel m_requests;
    RowModel m_prompts;
    MessageModel m_messages;
    Commands m_commands;
    OperatorBoard m_board;
    TaskBoard m_tasks;
    RunBoard m_runs;
    VerifyBoard m_verifier;
    PromptPreview m_preview;
    QString m_chatId;
    QVariant m_chat;
    int m_waiting = 0;
    bool m_hasChosen = false; ///< Until then, it moves to the first chat that appears.
    bool m_overviewIsOld = true;
    QTimer m_nextFrame;
};

} // namespace cr::desktop
