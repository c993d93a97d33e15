#pragma once

#include "libs/cdp/Discovery.h"
#include "sources/cursor/Page.h"
#include "sources/cursor/state/ChatSet.h"

namespace cr {
class Database;
}

namespace cr::cursor {

/// One of Cursor's windows: its page, and the chats that it has shown.
class CursorWindow : public QObject
{
    Q_OBJECT

public:
    CursorWindow(const cdp::Target &target, const Page::Options &options, Database &database);

    Page &page() { return m_page; }
    ChatSet &chats() { return m_chats; }
    const QString &id() const { return m_target.id; }
    bool isOpen() const { return m_page.state() != Page::State::Closed; }
    bool isLive() const { return m_page.state() == Page::State::Live; }

    /// Its health is that of its page.
    Window describe() const;

    /// Keeps a hidden window drawing for as long as the returned token lives.
    std::shared_ptr<void> keepDrawingForCommand();

signals:
    /// Something that describe() returns, and so every chat of this window.
    void changed();
    void chatChanged(const QString &chatId);
    void chatNamed(const QString &provisionalId, const QString &chatId);
    void selectorsRejected(const QString &entry);

private:
    void apply(const PageReport &report);
    ChatSet::Changes applyToChats(const PageReport &report);
    void updateDrawing();
    Health health() const;

    cdp::Target m_target;
    Page m_page;
    ChatSet m_chats;
    Database &m_database;
    QString m_tabsKey; ///< Under which its tabs are stored.

    bool m_isHidden = false;
    bool m_needsFirstDraw = true;
    int m_commandsUnderWay = 0;
    QTimer m_stopDrawing;
};

} // namespace cr::cursor
