#include "libs/index/Words.h"

#include <QRegularExpression>
#include <QSet>

namespace cr::index {
namespace {

constexpr qsizetype maxQueryWords = 24;

bool isUnspaced(QChar unit)
{
    const QChar::Script script = unit.unicode() < 0x0E00 ? QChar::Script_Latin : unit.script();
    // The long vowel's mark belongs to no one script.
    return unit == u'\u30FC' || script == QChar::Script_Han || script == QChar::Script_Hiragana ||
           script == QChar::Script_Katakana || script == QChar::Script_Hangul || script == QChar::Script_Thai;
}

/// As in foo|Bar, utf8|Text and HTTP|Server.
bool beginsHump(QStringView word, qsizetype at)
{
    return word[at].isUpper() && (word[at - 1].isLower() || (at + 1 < word.size() && word[at + 1].isLower()));
}

/// Appends each part and a space. False, with nothing appended, for a word that is one part.
bool appendParts(QStringView word, QString &to)
{
    qsizetype start = 0;
    for (qsizetype at = 0; at < word.size(); ++at) {
        if (isUnspaced(word[at])) {
            const bool hasNeighbour = at + 1 < word.size() && isUnspaced(word[at + 1]);
            to.append(word.mid(start, at - start))
                .append(u' ')
                .append(word.mid(at, hasNeighbour ? 2 : 1))
                .append(u' ');
            start = at + 1;
        } else if (at > start && beginsHump(word, at)) {
            to.append(word.mid(start, at - start)).append(u' ');
            start = at;
        }
    }
    if (start > 0)
        to.append(word.mid(start)).append(u' ');
    return start > 0;
}

} // namespace

QString hiddenWordsIn(QStringView text)
{
    QString hidden;
    QSet<QStringView> seen;
    qsizetype start = 0;
    bool mayHaveParts = false;
    for (qsizetype at = 0; at <= text.size(); ++at) {
        const QChar unit = at < text.size() ? text[at] : QChar();
        if (unit.isLetterOrNumber() || unit == u'_' || (unit.unicode() > 0x7F && unit.isMark())) {
            mayHaveParts = mayHaveParts || unit.unicode() > 0x7F || (at > start && unit.isUpper());
            continue;
        }
        const QStringView word = text.mid(start, at - start);
        if (std::exchange(mayHaveParts, false) && !seen.contains(word) && appendParts(word, hidden))
            seen.insert(word);
        start = at + 1;
    }
    return hidden;
}

Query parseQuery(const QString &text)
{
    static const QRegularExpression between(R"([^\p{L}\p{N}\p{M}_]+)");
    QStringList words = text.split(between, Qt::SkipEmptyParts);
    words.removeDuplicates();
    Query query;
    for (const QString &word : words.mid(0, maxQueryWords)) {
        const QStringList pieces = word.split(u'_', Qt::SkipEmptyParts);
        QString spaced;
        for (const QString &piece : pieces) {
            if (!appendParts(piece, spaced))
                spaced += piece + u' ';
        }
        QStringList parts = spaced.split(u' ', Qt::SkipEmptyParts);
        if (parts.isEmpty())
            continue;
        const bool endsUnspaced = isUnspaced(parts.last().back());
        // In the text, the last character may be the start of a longer pair.
        const QString phrase = u'"' + parts.join(u' ') + (endsUnspaced ? QString("\"*") : QString("\""));
        query.clauses.append(parts.size() == 1 ? phrase
                                               : "(\"" + pieces.join(QString()) + "\" OR " + phrase + u')');
        query.parts += parts;
    }
    return query;
}

} // namespace cr::index
