#include "services/guard/integration/RulesFile.h"

#include "base/TextFile.h"

#include <QCryptographicHash>

namespace cr::rules_file {
namespace {

constexpr char rules[] = R"(---
description: Working for a user who may be answering from a phone
alwaysApply: true
---

The user may be away, and may approve your commands on a small screen.

- Run one short command at a time. Do not fold a risky step into a chain of harmless ones.
- Name in full what you delete. Avoid `rm -rf .` and `rm -rf *`, even after changing folder.
- Before you force-push, reset hard, drop data or run a download, say why in one sentence.
- If CursorRemote blocks something, do not reach the same end another way. Stop, and tell the user.
- Leave CursorRemote's program, its data folder, its hooks and Cursor's debugging port alone.
- End a turn with the outcome first: what changed, what you checked, and what is left.

)";
constexpr char markStart[] = "<!-- From CursorRemote, which leaves this file alone once it is edited. ";

QByteArray sealed(const QByteArray &text)
{
    return text + markStart + QCryptographicHash::hash(text, QCryptographicHash::Sha256).left(6).toHex() +
           " -->\n";
}

} // namespace

QByteArray current()
{
    return sealed(rules);
}

bool isUnedited(const QByteArray &bytes)
{
    // Git may have changed its line ends.
    const QByteArray text = decodeText(bytes).toUtf8();
    return text == sealed(text.left(text.lastIndexOf(markStart)));
}

} // namespace cr::rules_file
