#pragma once

#include "sources/cursor/disk/ChatDatabase.h"
#include "sources/cursor/disk/KeyValueFile.h"

namespace cr::cursor {

/// A chat's entry for one "bubble", which is Cursor's word for a stored message.
struct BubbleHeader {
    QString id;
    int type = 0;
};

/// Nothing for a bubble that is missing, empty or holds only thinking.
std::optional<ChatEntry> messageFromBubble(const BubbleHeader &header, const KeyValueFile::Value &value);

} // namespace cr::cursor
