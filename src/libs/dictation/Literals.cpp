#include "libs/dictation/Literals.h"

#include <QRegularExpression>

namespace cr::dictation {

Masked Masked::of(const QString &text)
{
    static const QRegularExpression literal(
        QStringList{
            R"(```[\s\S]*?(?:```|\z))",
            R"(`[^`\n]+`)",
            R"((?<!\w)\x22[^\x22\n]+\x22)",
            R"((?<!\w)'[^'\n]+'(?!\w))",
            R"(\x{2018}[^\x{2019}\n]+\x{2019})",
            R"(\x{AB}[^\x{BB}\n]+\x{BB})",
            R"(\x{201C}[^\x{201D}\n]+\x{201D})",
            R"(^(?: {2,}|\t|\$ ).*)", // An indented line, or a shell's.
            R"(^.*[;{}]$)",
            R"((?<!\S)--?[A-Za-z][\w-]*(?:=\S+)?)",
            // A word with a mark that no spoken word has, without the sentence's punctuation after it.
            R"((?<!\S)(?!</?system>|<\|)(?=\S*?(?:[/\\_=@$~*]|\w[.:(\[]\w|\(\)|[a-z][A-Z]|(?<!\S)\.\w))\S*[^\s.,;:!?])",
            R"(\x{FFFC})",
        }
            .join(u'|'),
        QRegularExpression::MultilineOption);
    Masked masked;
    qsizetype done = 0;
    for (const QRegularExpressionMatch &match : literal.globalMatch(text)) {
        masked.prose += text.mid(done, match.capturedStart() - done) + placeholder;
        masked.literals.append(match.captured());
        done = match.capturedEnd();
    }
    masked.prose += text.mid(done);
    return masked;
}

QString Masked::restored() const
{
    const QStringList parts = prose.split(placeholder);
    QString text;
    for (qsizetype at = 0; at < parts.size(); ++at)
        text += parts[at] + literals.value(at);
    return text;
}

} // namespace cr::dictation
