#include "fuzz/targets/Markup.h"

#include <QStringList>

namespace cr::fuzz {

std::optional<QString> textOfMarkup(const QString &html, const QRegularExpression &opening)
{
    static const QRegularExpression stray("[<>]|&(?!(?:lt|gt|quot|amp);)");
    const QStringList pieces = html.split(u'<');
    QString text = pieces.first();
    QStringList open;
    for (const QString &piece : pieces.mid(1)) {
        const qsizetype end = piece.indexOf(u'>');
        if (end < 0)
            return std::nullopt;
        const QString tag = piece.left(end);
        const QString name = opening.match(tag).captured(1);
        if (name.isEmpty() && (open.isEmpty() || tag != u'/' + open.takeLast()))
            return std::nullopt;
        if (!name.isEmpty() && name != "br" && name != "hr")
            open.append(name);
        text += piece.mid(end + 1);
    }
    if (!open.isEmpty() || text.contains(stray))
        return std::nullopt;
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&");
}

} // namespace cr::fuzz
