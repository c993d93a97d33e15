#include "frontends/telegram/text/Answer.h"
#include "fuzz/targets/Markup.h"
#include "fuzz/targets/Targets.h"
#include "libs/html/Markdown.h"
#include "libs/html/Sanitiser.h"

namespace cr::fuzz {

/// As HTML and as Markdown. The result also goes through the bot's reader of it.
QString trySanitiser(const QByteArray &input)
{
    // As docs/security.md lists them.
    static const QRegularExpression allowed(
        R"(\A(a|b|blockquote|br|code|del|em|h[1-6]|hr|i|kbd|li|ol|p|pre|s|strong|sub|sup|table|tbody|td|tfoot|)"
        R"(th|thead|tr|ul)(?: (?:start|data-code-block)="\d+"|)"
        R"( href="(?:https?://|mailto:)[^"<>\s]*" rel="noopener noreferrer")?\z)");
    const QString untrusted = QString::fromUtf8(input);
    for (const QString &safe : {html::sanitise(untrusted), html::renderMarkdown(untrusted).html}) {
        if (!textOfMarkup(safe, allowed))
            return "This is not on the allow-list: " + safe;
        telegram::renderAnswer({safe, {{"code"}}});
    }
    return {};
}

} // namespace cr::fuzz
