#pragma once

#include "base/Settings.h"
#include "model/ChatSource.h"
#include "sources/cursor/CursorWindow.h"

#include <vector>

namespace cr {
struct Hub;
}

namespace cr::cursor {

/// Attaches to all of Cursor's windows, tells the hub about their chats, and carries out its commands.
class CursorSource : public QObject, public ChatSource, public RequestOwner
{
public:
    CursorSource(Hub &hub, PageScript script, const Settings &settings);

    void sendPrompt(PromptJob job) override;
    void stop(const QString &chatId, Acted acted) override;
    void answer(const Request &request, const Action &action, Acted acted) override;

private:
    void onTargetsListed(const QList<cdp::Target> &targets);
    void onDiscoveryFailed(const Error &error);
    void attach(const cdp::Target &target);
    void publishWindows();
    void publishChat(const QString &chatId);

    /// The window that speaks for a chat; one chat can be open in two. Null if none has shown it.
    CursorWindow *windowOf(const QString &chatId) const;
    /// The window in which a chat can be acted on now, or why there is none.
    Result<CursorWindow *> reach(const QString &chatId) const;
    /// An effect that holds once `test` does, for the chat as it is on screen.
    Effect whenOnScreen(const QString &chatId, std::function<bool(const MirroredChat &)> test) const;

    Hub &m_hub;
    PageScript m_script;
    QUrl m_endpoint;
    std::chrono::milliseconds m_pollInterval;
    cdp::Discovery m_discovery;
    QString m_whyAbsent;
    std::vector<std::unique_ptr<CursorWindow>> m_windows;
};

} // namespace cr::cursor
