#include "settings/EnvFile.h"

#include <QRegularExpression>
#include <QStringList>

namespace cr {
namespace {

/// The quote that ends a value which starts with `opening`, or null. Word processors curl quotes.
QChar closingQuote(QChar opening)
{
    const qsizetype kind = QStringView(u"\"'\u201C\u2018").indexOf(opening);
    return kind < 0 ? QChar() : QStringView(u"\"'\u201D\u2019")[kind];
}

bool isBlankOrComment(QStringView text)
{
    const QStringView content = text.trimmed();
    return content.isEmpty() || content.startsWith(u'#');
}

/// The position of the quote after which the line has nothing but a comment, or -1.
qsizetype findValueEnd(const QString &line, QChar quote)
{
    qsizetype end = line.indexOf(quote);
    while (end >= 0 && !isBlankOrComment(QStringView(line).mid(end + 1)))
        end = line.indexOf(quote, end + 1);
    return end;
}

/// Reads on from `rest`, the text after the opening quote; a value of several lines advances `index`.
std::optional<QString> readQuoted(QString rest, QChar quote, const QStringList &lines, qsizetype &index)
{
    QString value;
    while (true) {
        if (const qsizetype end = findValueEnd(rest, quote); end >= 0)
            return value + rest.left(end);
        if (++index == lines.size())
            return std::nullopt;
        value += rest + u'\n';
        rest = lines[index];
    }
}

/// The plainest line that reads back as `value`.
std::optional<QString> spellAssignment(const QString &name, const QString &value)
{
    if (value.contains(u'\n') || value.contains(u'\r'))
        return std::nullopt;
    for (const QString &quote : QStringList{"", "\"", "'"}) {
        const QString line = name + u'=' + quote + value + quote;
        if (const auto read = parseEnvFile(line, {}); read && read->first().value == value)
            return line;
    }
    return std::nullopt;
}

} // namespace

Result<QList<EnvEntry>> parseEnvFile(const QString &text, const QString &fileName)
{
    constexpr auto options =
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption;
    static const QRegularExpression assignment(R"(^\s*(?:export\s+|set\s+|\$env:)?([\w.-]+)\s*=(.*)$)",
                                               options);
    static const QRegularExpression trailingComment(R"(\s#.*$)", options);

    QList<EnvEntry> entries;
    const QStringList lines = text.split(u'\n');
    for (qsizetype index = 0; index < lines.size(); ++index) {
        if (isBlankOrComment(lines[index]))
            continue;
        const int line = static_cast<int>(index) + 1;
        // Messages leave the line's text out: it may hold a secret.
        const QString where = QString("Line %1 of %2").arg(QString::number(line), fileName);
        const auto match = assignment.match(lines[index]);
        if (!match.hasMatch())
            return Error{"bad_setting", where + " is not NAME=value; correct it, or start it with #."};

        const QString name = match.captured(1).toUpper();
        const QString written = match.captured(2).trimmed();
        const QChar quote = written.isEmpty() ? QChar() : closingQuote(written.front());
        const std::optional<QString> value = quote.isNull()
                                                 ? match.captured(2).remove(trailingComment).trimmed()
                                                 : readQuoted(written.mid(1), quote, lines, index);
        if (!value)
            return Error{"bad_setting", where + " opens a quote for " + name +
                                            " and never closes it; add the closing quote."};
        entries.append({name, *value, line, static_cast<int>(index) + 1});
    }
    return entries;
}

Result<QString> withEnvValue(const QString &text, const QString &fileName, const QString &name,
                             const QString &value)
{
    const auto entries = parseEnvFile(text, fileName);
    if (!entries)
        return entries.error();
    const std::optional<QString> assignment = spellAssignment(name, value);
    if (!assignment)
        return Error{"bad_setting", "That value cannot be stored; take out its line breaks and quotes."};

    QStringList lines = text.split(u'\n');
    if (lines.last().isEmpty())
        lines.removeLast();
    qsizetype place = lines.size();
    qsizetype removed = 0;
    for (const EnvEntry &entry : *entries) {
        if (entry.name != name)
            continue;
        const qsizetype count = entry.lastLine - entry.line + 1;
        place = entry.line - 1 - removed;
        lines.remove(place, count);
        removed += count;
    }
    if (!value.isEmpty())
        lines.insert(place, *assignment);
    return lines.isEmpty() ? QString() : lines.join(u'\n') + u'\n';
}

} // namespace cr
