#pragma once

#include "frontends/telegram/api/Call.h"
#include "frontends/telegram/out/Buttons.h"
#include "frontends/telegram/text/Text.h"

#include <memory>

namespace cr::telegram {

/// What a post should show. With no text, it should not be there.
struct Content {
    Text text;
    Keyboard keyboard; ///< Goes under the last message, so it comes only once all the text has.
    bool isLoud = false;
    qint64 replyTo = 0;
    bool asksForReply = false;
    bool namesItsChat = false;  ///< So it needs no heading outside that chat's topic.
    bool isDispensable = false; ///< Not worth sending anew if its message has been deleted.
    bool isForAnyone = false;   ///< It says nothing of any agent, so it goes whoever can read the group.
};

/// One text of ours in Telegram, in as many messages as it takes. Only a digest of the text is kept.
struct Post {
    struct Part {
        qint64 messageId = 0; ///< 0 if there is no message.
        QString digest;
        int refusals = 0;
    };

    QString key;
    QString chatId; ///< The chat that it is about, and that a reply to it goes to.
    Address at;
    bool followsChat = false; ///< It belongs in that chat's place at home; `at` is empty until that is known.
    QList<Part> parts;
    QJsonObject note; ///< Its owner's.
};

using PostPtr = std::shared_ptr<Post>;

} // namespace cr::telegram
