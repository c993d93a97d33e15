#pragma once

#include "base/Result.h"
#include "model/Chat.h"
#include "model/Element.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cr {
struct Hub;
}

namespace cr::web {

/// The state as one client sees it, and what that client has been told so far.
class ClientView
{
public:
    struct Changes {
        QJsonObject fields; ///< Whole. The first call has them all.
        QJsonArray messageOps;
    };

    static constexpr int largestPage = 100;

    /// With `wantsDeltas`, the client starts with only the newest `pageSize` messages, and gets ops.
    ClientView(const Hub &hub, bool wantsDeltas, qsizetype pageSize = largestPage);

    /// Shows that chat, or else follows the chat on screen in that window.
    Result<> select(const QString &windowId, const QString &chatId);

    /// The chat that the client was last told about.
    const QString &shownChatId() const { return m_shownChatId; }

    QString shownWindowId() const { return m_shownFields["activeWindowId"].toString(); }
    /// The plain approving handles of that chat's requests, as the client was last told them.
    QStringList shownApprovals(const QString &chatId) const;
    /// The one tab of the shown window that has this title.
    Result<QString> chatTitled(const QString &title) const;

    /// Gives a deltas client another page of the messages that we hold. False if it has them all.
    bool showOlder();
    /// Lets the view follow its window again.
    void unpin() { m_pinnedChatId.clear(); }

    /// `overviewChanged` is false if nothing but messages can have changed since the last call.
    Changes takeChanges(bool overviewChanged);

private:
    const Chat *chooseChat();
    QJsonObject overview(const Chat *chat) const;
    qsizetype firstMessageToHold(const Messages &messages) const;

    const Hub &m_hub;
    bool m_wantsDeltas;
    qsizetype m_pageSize;
    QString m_windowId;
    QString m_pinnedChatId;

    qsizetype m_olderAskedFor = 0;

    QString m_shownChatId;
    QJsonObject m_shownFields;
    std::optional<Messages> m_shownMessages;
};

} // namespace cr::web
