#pragma once

#include "frontends/telegram/out/Post.h"
#include "hub/Hub.h"

namespace cr::telegram {

/// A request's text and buttons.
Content contentOf(const Request &request, const Hub &hub);

/// Enough of a request to write its text again after a restart, and to know it again.
QJsonObject toNote(const Request &request);
Request fromNote(const QJsonObject &note);

/// The handles by which something would be let through. Each is bound to the text shown.
QStringList approvingHandles(const Request &request);

} // namespace cr::telegram
