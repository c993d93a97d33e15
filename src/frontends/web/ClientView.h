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

    /// With `wantsDeltas`, the client holds only the newest messages and gets them as ops.
    ClientView(const Hub &hub, bool wantsDeltas);

    /// Shows that chat, or else follows the chat on screen in that window.
    Result<> select(const QString &windowId, const QString &chatId);

    /// The chat that the client was last told about.
    const QString &shownChatId() const { return m_shownChatId; }

    /// `overviewChanged` is false if nothing but messages can have changed since the last call.
    Changes takeChanges(bool overviewChanged);

private:
    const Chat *chooseChat();
    QJsonObject overview(const Chat *chat) const;
    qsizetype firstMessageToHold(const Messages &messages) const;

    const Hub &m_hub;
    bool m_wantsDeltas;
    QString m_windowId;
    QString m_pinnedChatId;

    QString m_shownChatId;
    QJsonObject m_shownFields;
    std::optional<Messages> m_shownMessages;
};

} // namespace cr::web
