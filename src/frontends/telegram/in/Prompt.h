#pragma once

#include "frontends/telegram/api/Update.h"

#include <QJsonObject>

namespace cr::telegram {

/// What an agent gets for a user's message.
struct Prompt {
    QString text;
    QList<Picture> pictures;

    bool isEmpty() const { return text.isEmpty() && pictures.isEmpty(); }
};

/// All that the update carries, less its command: what it quotes or replies to, the parts of a long text made
/// whole, captions, pictures, and who wrote what was forwarded. Formatting and links become Markdown.
Prompt promptOf(const Update &update);

/// For a prompt that has to wait on disk.
QJsonObject promptToNote(const Prompt &prompt);
/// Messages that carry that prompt again.
QList<Message> messagesFromNote(const QJsonObject &note);

} // namespace cr::telegram
