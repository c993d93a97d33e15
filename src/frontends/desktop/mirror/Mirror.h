#pragma once

#include "frontends/desktop/mirror/Commands.h"
#include "frontends/desktop/mirror/MessageModel.h"
#include "frontends/desktop/mirror/MirrorRows.h"
#include "frontends/desktop/mirror/StoredDrafts.h"
#include "frontends/desktop/models/RowModel.h"

#include <QTimer>

namespace cr::desktop {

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
    /// One of inbox, chat, operators, tasks and runs.
    Q_PROPERTY(QString page MEMBER m_page NOTIFY pageChanged)
    /// Empty unless a chat is shown.
    Q_PROPERTY(QString chatId READ chatId NOTIFY shownChanged)
    Q_PROPERTY(QVariant chat MEMBER m_chat NOTIFY overviewChanged)
    /// The chat that was shown before the operators, or else the one that Cursor shows.
    Q_PROPERTY(QVariant baseChat MEMBER m_baseChat NOTIFY overviewChanged)
    Q_PROPERTY(int waiting MEMBER m_waiting NOTIFY overviewChanged)
    Q_PROPERTY(QString draft READ draft WRITE setDraft NOTIFY draftChanged)
    Q_PROPERTY(QString draftWarning READ draftWarning NOTIFY draftChanged)

public:
    Mirror(const Context &context, Drafts &drafts);

    RowModel *agents() { return &m_agents; }
    /// These two are the shown chat's; or with the inbox shown, all requests and the prompts that have no
    /// chat.
    RowModel *requests() { return &m_requests; }
    RowModel *prompts() { return &m_prompts; }
    MessageModel *messages() { return &m_messages; }
    Commands *commands() { return &m_commands; }

    QString chatId() const { return m_chatId; }
    /// Looking at a chat moves nothing in Cursor. An empty id shows the inbox.
    Q_INVOKABLE void show(const QString &chatId);
    Q_INVOKABLE void showPage(const QString &page);
    /// For an AssistantElement.
    Q_INVOKABLE QVariantList partsOf(const QString &markdown) const;

    QString draft() const { return m_drafts.value(m_chatId); }
    QString draftWarning() const { return m_guard.warningAbout(m_chatId, draft()); }
    void setDraft(const QString &text) { setDraftOf(m_chatId, text); }
    Q_INVOKABLE QString draftOf(const QString &chatId) const;
    Q_INVOKABLE void setDraftOf(const QString &chatId, const QString &text);
    /// The draft is cleared only once the outbox has it.
    Q_INVOKABLE void sendDraft();
    /// Takes the id of a row of prompts().
    Q_INVOKABLE void discard(const QString &promptId);

signals:
    void pageChanged();
    void shownChanged();
    void overviewChanged();
    void draftChanged();

private:
    void showChat(const QString &chatId);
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
    QString m_page = "inbox";
    QString m_chatId;
    QString m_baseChatId;
    QVariant m_chat;
    QVariant m_baseChat;
    int m_waiting = 0;
    bool m_hasChosen = false; ///< Until then, it moves to the first chat that appears.
    bool m_overviewIsOld = true;
    QTimer m_nextFrame;
};

} // namespace cr::desktop
