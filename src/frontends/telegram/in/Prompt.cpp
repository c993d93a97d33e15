#include "frontends/telegram/in/Prompt.h"

#include "frontends/telegram/text/Direction.h"

#include <QHash>
#include <QJsonArray>
#include <QRegularExpression>

#include <algorithm>

namespace cr::telegram {
namespace {

/// What goes before and after the entity's words. Most are what the app took out: `__init__` arrives as
/// "init".
std::pair<QString, QString> marksOf(const Words::Entity &entity, const QString &text)
{
    static const QHash<QString, QString> pairs{
        {"bold", "**"}, {"italic", "__"}, {"strikethrough", "~~"}, {"spoiler", "||"}, {"code", "`"}};
    if (entity.type == "text_link")
        return {"[", "](" + entity.argument + u')'};
    if (entity.type != "pre")
        return {pairs.value(entity.type), pairs.value(entity.type)};
    QString fence = "```";
    while (QStringView(text).sliced(entity.start, entity.end - entity.start).contains(fence))
        fence += u'`';
    const auto breakUnless = [&text](qsizetype at) {
        return at < 0 || at == text.size() || text[at] == u'\n' ? QString() : QString("\n");
    };
    return {breakUnless(entity.start - 1) + fence + entity.argument + u'\n',
            breakUnless(entity.end - 1) + fence + breakUnless(entity.end)};
}

QString toMarkdown(Words words)
{
    std::ranges::stable_sort(
        words.entities, {}, [](const Words::Entity &entity) { return std::pair(entity.start, -entity.end); });
    QHash<qsizetype, QString> opening;
    QHash<qsizetype, QString> closing;
    for (const Words::Entity &entity : std::as_const(words.entities)) {
        const auto [before, after] = marksOf(entity, words.text);
        opening[entity.start] += before;
        closing[entity.end].prepend(after);
        for (qsizetype at = entity.start; entity.type.endsWith("blockquote") && at < entity.end; ++at) {
            if (at == entity.start || words.text[at - 1] == u'\n')
                opening[at].prepend("> ");
        }
    }
    QString markdown;
    for (qsizetype at = 0; at < words.text.size(); ++at)
        markdown += opening.value(at) + words.text[at] + closing.value(at + 1);
    return markdown;
}

/// Telegram trims each part, so the white space at a cut has to be inferred.
QString gapBetween(const QString &part, const QString &next)
{
    constexpr qsizetype longestMessage = 4'096;
    constexpr qsizetype longestWord = 200;
    const qsizetype room = longestMessage - part.size();
    if (room == 0 || part.toUcs4().size() == longestMessage ||
        (room == 1 && !next.isEmpty() && next.front().isHighSurrogate()))
        return {};
    // An app cuts at a space only if it finds no line break.
    return room < longestWord && !part.sliced(part.size() / 2).contains(u'\n') ? QString(" ") : QString("\n");
}

Words withoutCommand(const Words &words, const QString &command)
{
    static const QRegularExpression lead(R"(\A/(\w+)(?:@\w+)?(?:\s+|\z))");
    const QRegularExpressionMatch match = lead.match(words.text);
    return match.hasMatch() && match.captured(1).compare(command, Qt::CaseInsensitive) == 0
               ? words.slice(match.capturedEnd(), words.text.size())
               : words;
}

} // namespace

Prompt promptOf(const Update &update)
{
    Prompt prompt;
    QStringList paragraphs;
    if (const QString quoted = withoutDirections(toMarkdown(update.reference.words)); !quoted.isEmpty())
        paragraphs.append("> " + QString(quoted).replace(u'\n', "\n> "));
    if (update.reference.picture)
        prompt.pictures.append(*update.reference.picture);

    const QList<Message> &messages = update.messages;
    QString command = update.command;
    QString author;
    for (qsizetype at = 0; at < messages.size(); ++at) {
        const Message &message = messages[at];
        if (message.picture)
            prompt.pictures.append(*message.picture);
        Words words = message.words;
        for (; at + 1 < messages.size() && isCutBetween(messages[at], messages[at + 1]); ++at)
            words.append(gapBetween(messages[at].words.text, messages[at + 1].words.text),
                         messages[at + 1].words);
        if (words.text.isEmpty())
            continue;
        const bool hasNewAuthor = std::exchange(author, message.forwardedFrom) != message.forwardedFrom;
        paragraphs.append((hasNewAuthor ? "Forwarded from " + author + ":\n" : QString()) +
                          toMarkdown(withoutCommand(words, std::exchange(command, {}))));
    }
    paragraphs.removeAll(QString());
    prompt.text = paragraphs.join("\n\n");
    return prompt;
}

QJsonObject promptToNote(const Prompt &prompt)
{
    QJsonArray pictures;
    for (const Picture &picture : prompt.pictures)
        pictures.append(QJsonArray{picture.fileId, picture.mimeType, picture.size});
    return {{"prompt", prompt.text}, {"pictures", pictures}};
}

QList<Message> messagesFromNote(const QJsonObject &note)
{
    QList<Message> messages{{.words = {note["prompt"].toString()}}};
    for (const QJsonValue picture : note["pictures"].toArray())
        messages.append(
            {.picture = Picture{picture[0].toString(), picture[1].toString(), picture[2].toInteger()}});
    return messages;
}

} // namespace cr::telegram
