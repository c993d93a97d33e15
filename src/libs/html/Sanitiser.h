#pragma once

#include <QString>

namespace cr::html {

/// Parses untrusted HTML as a browser would and writes out only what an allow-list permits: prose tags,
/// web and mail links, and `<pre data-code-block="N">` markers.
///
/// In the result every `<`, `>`, `"` and `&` of the text is escaped and no other entity appears. Blocks are
/// separated by a newline and cells by a tab, so it reads well with its tags removed.
QString sanitise(const QString &untrusted);

} // namespace cr::html
