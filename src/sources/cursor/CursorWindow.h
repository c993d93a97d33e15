#pragma once

#include "libs/cdp/Discovery.h"
#include "sources/cursor/MirroredChat.h"
#include "sources/cursor/Page.h"

#include <map>

namespace cr::cursor {

/// One of Cursor's windows, and the chats that it has shown.
class CursorWindow : public QObject
{
    Q_OBJECT

public:
    CursorWindow(const cdp::Target &target, const PageScript &script, std::chrono::milliseconds pollInterval);

    Page &page() { return m_page; }
    const QString &id() const { return m_target.id; }
    bool isOpen() const { return m_page.state() != Page::State::Closed; }
    bool isLive() const { return m_page.state() == Page::State::Live; }

    /// Its health is that of its page: see healthWithoutChat().
    Window describe() const;
    /// Why a window that answers shows no chat.
    Health healthWithoutChat() const;

    QStringList chatIds() const;
    /// Null if this window has not shown it.
    MirroredChat *chat(const QString &chatId);

    void retitle(const QString &title);
    /// Keeps a hidden window drawing for as long as the returned token lives.
    std::shared_ptr<void> keepDrawingForCommand();

signals:
    /// Something that describe() returns, and so every chat of this window.
    void changed();
    void chatChanged(const QString &chatId);
    void chatNamed(const QString &provisionalId, const QString &chatId);

private:
    void apply(const Report &report);
    QStringList retireChatsNotIn(const QStringList &onScreen);
    void matchUnnamedChat(const QString &chatId);
    void updateDrawing();
    Health health() const;

    cdp::Target m_target;
    Page m_page;
    std::map<QString, MirroredChat> m_chats;
    QStringList m_offScreen; ///< Longest gone first.
    QString m_activeChatId;
    bool m_isAgentsWindow = false;

    /// A chat without an id that has just left the screen, and may be back under its real one.
    struct Unnamed {
        QString provisionalId;
        MirroredChat chat;
        QStringList knownBefore;
        QDeadlineTimer deadline;
    };
    std::optional<Unnamed> m_unnamed;

    bool m_isHidden = false;
    bool m_needsFirstDraw = true;
    int m_commandsUnderWay = 0;
    QTimer m_stopDrawing;
};

} // namespace cr::cursor
