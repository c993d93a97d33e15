#include "services/patrol/ReportText.h"

#include "libs/text/Ellipsis.h"

#include <QRegularExpression>

#include <algorithm>

namespace cr::patrol {
namespace {

constexpr qsizetype maxExcerptLength = 700;
constexpr qsizetype maxLineLength = 2'000;

constexpr char doneWords[] =
    "done|completed?|finished|success(?:ful)?|succeeded|resolved|fixed|implemented|delivered|pass(?:ed)?|ok|"
    "erledigt|fertig|abgeschlossen|terminée?|achevée?|fait|completad[oa]|complet[oa]|terminad[oa]|"
    "finalizad[oa]|hecho|concluíd[oa]|feito|completat[oa]|fatto|voltooid|afgerond|готово|выполнен[оа]?|"
    "завершен[оа]?|已?完成|成功|完了|완료";
constexpr char blockedWords[] =
    R"(\b(?:block(?:ed|ers?)|stuck|on hold|(?:waiting (?:for|on)|awaiting|needs?|requires?)|blockiert|bloquée?|)"
    R"(bloquead[oa]|bloccat[oa]|geblokkeerd|заблокирован[оа]?)\b|阻塞|受阻|ブロック|차단)";
constexpr char failedWords[] =
    R"(\b(?:fail(?:s|ed|ing|ures?)?|errors?|unsuccessful|aborted|abandoned|cancell?ed|rejected|fehlgeschlagen|)"
    R"(gescheitert|échec|échouée?|fallid[oa]|falló|falhou|fallit[oa]|mislukt|ошибка|не удалось)\b|失败|失敗|실패)";
constexpr char unfinishedWords[] =
    R"(\b(?:partial(?:ly)?|partly|in ?progress|incomplete|unfinished|pending|wip|ongoing|working|started|)"
    R"(to ?do|in (?:arbeit|bearbeitung)|teilweise|en cours|partiel\w*|en (?:curso|progreso)|parcial\w*|)"
    R"(em andamento|in corso|частично|в (?:работе|процессе))\b|进行中|進行中|部分|未完|진행 ?중)";
constexpr char reservations[] =
    R"(\b(?:not|no|never|but|except|however|although|unless|if|when|once|yet|still|only|mostly|almost|nearly|)"
    R"(remain\w*|left|missing|broken|skipped|untested|unverified|unable|cannot|false|nicht|aber|nein|mais|pas|)"
    R"(non|sauf|pero|mas|não|ma|maar|niet|но|не|нет)\b|n['’]t\b|[?？❌⚠但未]|(?<!\d)\d\d? ?%|)"
    R"((?<![\d/])(\d+) ?(?:/|of) ?(?!\1\b)\d)";

constexpr char statusLabels[] =
    "(?:(?:task|final|overall|current|report|completion)[ _-])?status|statut|estado|"
    "stato|статус|(?:任务|完成)?状态|状態|ステータス|상태";
/// These are also said of one step.
constexpr char resultLabels[] = "state|result|outcome|ergebnis|résultat|resultado|结果|結果";

QRegularExpression wordPattern(const QString &pattern)
{
    return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption |
                                           QRegularExpression::UseUnicodePropertiesOption);
}

struct Line {
    QString text; ///< Without Markdown's marks.
    bool isHeading = false;
    bool isNested = false; ///< Indented or quoted.
    bool isInFrontMatter = false;
    bool isTableHead = false;
};

/// Those with words. Code is left out, but for a block that opens the text: models wrap whole files in one.
QList<Line> proseLinesOf(const QString &text)
{
    static const QRegularExpression fence(R"(\A\s*(?:```|~~~))");
    static const QRegularExpression wrapper = wordPattern(R"(\A```\s*(?:markdown|md|ya?ml|json)?\s*\z)");
    static const QRegularExpression frontMatterEdge(R"(\A(?:---|\+\+\+|\.\.\.)\s*\z)");
    static const QRegularExpression rule(R"(\A[\s|:=*_{}-]*\z)");
    static const QRegularExpression nested(R"(\A(?:  |\t|>))");
    static const QRegularExpression marks(R"(\A(?:[\s#>]|[*+-]\s)+)");
    static const QRegularExpression bold(R"((?<!\S)\*\*(?![\s/])(.+?)\*\*)");
    QStringList rawLines = text.trimmed().split(u'\n');
    bool isWrapped = rawLines.first().contains(wrapper);
    if (isWrapped)
        rawLines.removeFirst();
    QList<Line> lines;
    bool isInCode = false;
    bool isInFrontMatter = false;
    for (const QString &raw : std::as_const(rawLines)) {
        if (raw.contains(fence))
            isInCode = !std::exchange(isWrapped, false) && !isInCode;
        else if (raw.contains(frontMatterEdge))
            isInFrontMatter = !isInFrontMatter && lines.isEmpty();
        else if (raw.contains(rule) && raw.contains(u'|') && !lines.isEmpty())
            lines.last().isTableHead = true;
        else if (!isInCode && !raw.contains(rule))
            lines.append({raw.left(maxLineLength).remove(marks).replace(bold, R"(\1)").trimmed(),
                          raw.startsWith(u'#'), raw.contains(nested), isInFrontMatter});
    }
    return lines;
}

struct Statement {
    QString words;
    Progress progress = Progress::Unclear;
    bool isOfTheWhole = false;
};

/// Takes the lines that give a status out of `lines`.
QList<Statement> takeStatements(QList<Line> &lines)
{
    static const QRegularExpression labelled = wordPattern(
        QString(R"(\A(?:\d\.\s)?[^\p{L}\p{N}]*(?:(%1)|%2)[\s*_`'\x22]*(?:\z|(?:[:：=|–—]|-\s)\s*(.*)))")
            .arg(QString(statusLabels), QString(resultLabels)));
    static const QRegularExpression trimmings(R"(\A[\s*_`'\x22]+|[\s*_`'\x22,|]*(?:\s#\s.*)?\z)");
    static const QRegularExpression htmlBold("</?(?:b|strong)>");
    QList<Statement> statements;
    QList<Line> others;
    for (qsizetype at = 0; at < lines.size(); ++at) {
        const Line &line = lines[at];
        const QRegularExpressionMatch match = labelled.match(QString(line.text).remove(htmlBold));
        QString words = match.captured(2).remove(trimmings);
        const bool isBelow = match.hasMatch() && words.isEmpty() && !line.isInFrontMatter;
        if (isBelow)
            words = lines.value(at + 1).text.remove(trimmings);
        const Progress progress = match.hasMatch() ? progressMeantBy(words) : Progress::Unclear;
        const bool isOfTheWhole = match.capturedLength(1) > 0 && !line.isNested && !line.isTableHead;
        if (words.isEmpty() || (progress == Progress::Unclear && !isOfTheWhole)) {
            others.append(line);
            continue;
        }
        statements.append({words, progress, isOfTheWhole});
        at += isBelow ? 1 : 0;
    }
    lines = others;
    return statements;
}

qsizetype wordsInFirstPhrase(const QString &text)
{
    static const QRegularExpression afterFirstPhrase(R"((?:[.,:!(：，。–—]|\s-\s).*)");
    return QString(text).remove(afterFirstPhrase).simplified().count(u' ') + 1;
}

/// The first rules, but a later one can take back a "done", unless it is a sentence that only has such a
/// word.
Statement rulingAmong(QList<Statement> statements)
{
    if (std::ranges::any_of(statements, &Statement::isOfTheWhole))
        statements.removeIf([](const Statement &one) { return !one.isOfTheWhole; });
    const auto objection = std::ranges::find_if(statements, [](const Statement &one) {
        return one.progress > Progress::Done && wordsInFirstPhrase(one.words) <= 4;
    });
    return objection == statements.end() ? statements.first() : *objection;
}

/// For a report with no label: "Done." or "Blocked: no key", but not the heading "Fix failed logins".
Progress progressInTitle(const QString &title)
{
    const Progress progress = progressMeantBy(title);
    return progress == Progress::Done || wordsInFirstPhrase(title) <= 2 ? progress : Progress::Unclear;
}

QString excerptOf(const QList<Line> &lines)
{
    static const QRegularExpression asking =
        wordPattern(R"([?？](?:\s|\z)|\A(?:open )?(?:questions?|block(?:ers?|ed)|reason|needs?)(?:\b|_))");
    QStringList all;
    QStringList questions;
    bool isUnderAskingHeading = false;
    for (const Line &line : lines) {
        const bool asks = line.text.contains(asking);
        if (line.isHeading)
            isUnderAskingHeading = asks;
        if (asks || isUnderAskingHeading)
            questions.append(line.text);
        if (asks || !line.isInFrontMatter)
            all.append(line.text);
    }
    const QString whole = all.join(u'\n');
    const bool showsQuestions = whole.size() > maxExcerptLength && !questions.isEmpty();
    return cutAt(showsQuestions ? "…\n" + questions.join(u'\n') : whole, maxExcerptLength);
}

} // namespace

Progress progressMeantBy(const QString &status)
{
    static const QRegularExpression emphasis(R"([*`'\x22‘’“”\x{FE0F}](?!t\b))");
    static const QRegularExpression joiner(R"((?<=\p{L})[_-](?=\p{L}))");
    static const QRegularExpression allIsWell = wordPattern(
        R"(\b(?:with )?(?:no|0|zero|without) (?:\w+ )?(?:errors?|failures?|failed|blockers?|issues|problems)\b)");
    static const QRegularExpression tick = wordPattern(R"(\A(?:[✅✔✓☑🟢]|\[x\])\s*)");
    static const QRegularExpression done =
        wordPattern(QString(R"(\A(?:(?:task|work|all|fully|successfully) )*(?:%1)(?: successfully)?)"
                            R"((?:\s*(?:\z|[.,;:!(，。！（–—\p{So}|-])| and\b| (?:on|at) \d))")
                        .arg(QString(doneWords)));
    static const QRegularExpression reserved = wordPattern(reservations);
    static const QList<std::pair<Progress, QRegularExpression>> signs{
        {Progress::Blocked, wordPattern(blockedWords)},
        {Progress::Failed, wordPattern(failedWords)},
        {Progress::Unfinished, wordPattern(unfinishedWords)}};

    QString words = QString(status).remove(emphasis).replace(joiner, " ").remove(allIsWell).simplified();
    // The sign that comes first: "failed - needs a rewrite" has failed.
    std::pair first{words.size(), Progress::Unclear};
    for (const auto &[progress, pattern] : signs) {
        if (const qsizetype at = words.indexOf(pattern); at >= 0)
            first = std::min(first, {at, progress});
    }
    if (first.second != Progress::Unclear)
        return first.second;
    const bool isTicked = words.contains(tick);
    words.remove(tick);
    const bool saysDone = words.contains(done) || (isTicked && words.isEmpty());
    return saysDone && !words.contains(reserved) ? Progress::Done : Progress::Unclear;
}

ReportText readReport(const QString &text)
{
    QList<Line> lines = proseLinesOf(text);
    const QList<Statement> statements = takeStatements(lines);
    const qsizetype titleAt = std::ranges::find(lines, false, &Line::isInFrontMatter) - lines.begin();
    const QString title = titleAt < lines.size() ? lines.takeAt(titleAt).text : QString();
    const Statement ruling =
        statements.isEmpty() ? Statement{{}, progressInTitle(title)} : rulingAmong(statements);
    return {ruling.progress, ruling.words, title, excerptOf(lines)};
}

} // namespace cr::patrol
