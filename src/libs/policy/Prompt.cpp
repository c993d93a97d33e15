#include "libs/policy/OwnNames.h"
#include "libs/policy/Reading.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

constexpr qsizetype maxPromptLength = 100'000;
constexpr int maxSnippets = 300;

QRegularExpression phrase(const QString &source)
{
    return QRegularExpression(source, QRegularExpression::CaseInsensitiveOption);
}

Finding destructiveRequestIn(const QString &sentence)
{
    // The verb must open a clause: "the force push failed" asks for nothing.
    const auto request = [](const QString &words) {
        return phrase(R"((?:^|[,:] |\b(?:and|then|please|just|now|you|to|let's) )\K(?:)" + words + R"()\b)");
    };
    static const QList<std::pair<QRegularExpression, QString>> requests{
        {request("(?:do a )?force[- ]push"), "Asks for a force push."},
        {request("(?:do a )?hard[- ]reset"), "Asks for a hard reset."},
        {request(R"((?:drop|wipe|truncate) (?:the |all |every )?(?:[\w-]+ ){0,2}(?:tables?|databases?|db))"
                 R"((?! (?:of|header|row|column|cell|border|view)))"),
         "Asks to drop a table or a database."},
        {request(R"((?:delete|remove|wipe|erase) (?:everything|all (?:the |my )?files)(?=\W*$| and ))"
                 R"(|(?:delete|remove|wipe|erase) (?:the|this|my) (?:whole |entire )?)"
                 R"((?:repo|repository|project|workspace|home (?:folder|directory)|database)(?=\W*$| and ))"),
         "Asks to delete everything."},
        {request("(?:revert|undo|discard|throw away) (?:everything|all (?:(?:of )?(?:the|my|your) )?"
                 "(?:local |uncommitted )?(?:changes|work))"),
         "Asks to discard all changes."},
        {request(R"((?:format|wipe|erase) (?:the|my) (?:\w:? |hard )?(?:disk|drive)(?=\W*$| and ))"),
         "Asks to erase a disk."}};
    for (const auto &[expression, reason] : requests) {
        if (const QRegularExpressionMatch match = expression.match(sentence); match.hasMatch())
            return {Level::Ask, reason, match.captured()};
    }
    return {};
}

/// Where a sentence starts to forbid, or to ask about, what it names.
qsizetype endOfRequest(const QString &sentence)
{
    static const QRegularExpression words = phrase(
        R"(\b(?:(?:do|does|did|should|must)n['\x{2019}]?t|(?:do|must|should) not|never|avoid|without|instead of)"
        R"(|prevents?|explain)\b|^(?:why|what|how|is|does)\b)");
    const qsizetype at = sentence.indexOf(words);
    return at < 0 ? sentence.size() : at;
}

class PromptReader
{
public:
    explicit PromptReader(const Context &context)
        : m_context{
              .workspace = context.workspace, .workingFolder = context.workingFolder, .home = context.home}
    {
    }

    Finding read(const QString &prompt)
    {
        const QStringList blocks = prompt.split("```");
        for (qsizetype index = 0; index < blocks.size(); ++index) {
            if (index % 2 == 1)
                readFenced(blocks[index]);
            else
                readProse(blocks[index]);
        }
        return m_finding;
    }

private:
    void readFenced(const QString &block)
    {
        const QString first = block.section(u'\n', 0, 0).trimmed().toLower();
        const QString language = block.contains(u'\n') && !first.contains(u' ') ? first : QString();
        const QString code = language.isEmpty() ? block : block.section(u'\n', 1);
        if (language.isEmpty() || language == "sql")
            keep({Level::Ask, dangerInQuery(code), code.trimmed()});
        if (language.isEmpty() ||
            isOneOf(language, u"sh bash zsh shell console powershell pwsh ps1 cmd bat batch"))
            readCode(code);
    }

    void readProse(const QString &prose)
    {
        static const QRegularExpression sentenceEnd(R"((?<=[\w`)][.!?;])\s|\n)");
        static const QRegularExpression bareCommand = phrase(
            R"(\b(?:rm -|git (?:push|reset|clean) |(?:rd|rmdir|del) /|remove-item |mkfs\b|dd if=|curl |wget ))");
        for (const QString &whole : prose.split(sentenceEnd, Qt::SkipEmptyParts)) {
            const QString sentence = whole.trimmed().left(endOfRequest(whole.trimmed()));
            keep(destructiveRequestIn(sentence));
            const QStringList spans = sentence.split(u'`');
            for (qsizetype index = 0; index < spans.size(); ++index) {
                const qsizetype start = index % 2 == 1 ? 0 : spans[index].indexOf(bareCommand);
                if (start >= 0)
                    readCode(spans[index].mid(start));
            }
        }
    }

    /// Most code in a prompt is no command at all, so only dangers count, and doubts do not.
    void readCode(QString code)
    {
        if (m_finding.level == Level::Ask || ++m_snippets > maxSnippets)
            return;
        static const QRegularExpression shellPrompt(R"(^ {0,8}(?:\$|PS>) )",
                                                    QRegularExpression::MultilineOption);
        for (const Reading &reading : readingsOf(code.remove(shellPrompt), m_context))
            keep(reading.danger);
    }

    void keep(const Finding &finding)
    {
        if (m_finding.level == Level::Allow && finding.level >= Level::Ask && !finding.reason.isEmpty())
            m_finding = {Level::Ask, finding.reason, finding.part};
    }

    Context m_context;
    Finding m_finding;
    int m_snippets = 0;
};

} // namespace

Verdict judgePrompt(const QString &prompt, const Context &context)
{
    const QString text = prompt.left(maxPromptLength);
    Finding finding = PromptReader(context).read(text);
    if (const auto match = context.patterns.match(text, finding.level); match && finding.level < Level::Ask)
        finding = {std::min(match->level, Level::Ask), match->reason, match->text};
    if (finding.level > Level::Allow && (finding.part.isEmpty() || !prompt.contains(finding.part)))
        finding.part = prompt;
    return {.level = finding.level,
            .reason = finding.reason,
            .part = finding.part,
            .isUnderstood = prompt.size() <= maxPromptLength,
            .namesUs = OwnNames(context.ownNames).areIn(prompt)};
}

} // namespace cr::policy
