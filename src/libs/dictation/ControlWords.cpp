#include "libs/dictation/ControlWords.h"

#include <QRegularExpression>

namespace cr::dictation {
namespace {

// "Drive mode is broken" is a prompt.
constexpr char wakeWords[] = R"((?:hey,? drive|drive mode(?=\s*(?:[,.:!]|$))|/drive)(?=[\s,.:!]|$)[\s,.:!]*)";
constexpr char sleepWords[] = R"((?:park mode|/cancel)[\s.!]*$)";
// "Tangent lines are wrong" would be a task too; the preview is there for that.
constexpr char tangentWords[] = R"(/?tangent[\s,.:]+(?=\S))";

QRegularExpressionMatch atStart(const QString &pattern, const QString &text)
{
    return QRegularExpression(u'^' + pattern, QRegularExpression::CaseInsensitiveOption).match(text);
}

/// Captures the verb, the operator, and for a merge its target.
QString orderPattern(const QStringList &names)
{
    QStringList escaped;
    for (const QString &name : names)
        escaped.append(QRegularExpression::escape(name));
    const QString name = u'(' + (escaped.isEmpty() ? QString("(?!)") : escaped.join(u'|')) + u')';
    return R"(/?(show me|switch to|switch|pause|resume|dismiss|merge)\s+)" + name + R"((?:\s+in\s?to\s+)" +
           name + R"()?[\s.!?]*$)";
}

QString spelledAsIn(const QStringList &names, const QString &said)
{
    for (const QString &name : names) {
        if (name.compare(said, Qt::CaseInsensitive) == 0)
            return name;
    }
    return {};
}

} // namespace

Spoken readControlWords(const QString &text, const QStringList &names)
{
    // Within a sentence, or where Drive was not addressed, the two words are part of the task.
    static const QRegularExpression submitWords(R"((?<=[.!?]) send it[.!]?\z)",
                                                QRegularExpression::CaseInsensitiveOption);
    QString rest = text.trimmed();
    if (const auto wake = atStart(wakeWords, rest); wake.hasMatch()) {
        rest = rest.mid(wake.capturedEnd());
        if (rest.isEmpty())
            return {"wake"};
        rest.remove(submitWords);
    }
    if (atStart(sleepWords, rest).hasMatch())
        return {"sleep"};
    if (const auto tangent = atStart(tangentWords, rest); tangent.hasMatch())
        return {.action = "spawn", .text = rest.mid(tangent.capturedEnd())};
    if (const auto order = atStart(orderPattern(names), rest); order.hasMatch()) {
        const QString verb = order.captured(1).toLower();
        if ((verb == "merge") != order.captured(3).isEmpty())
            return {verb.startsWith(u's') ? QString("switch") : verb, spelledAsIn(names, order.captured(2)),
                    spelledAsIn(names, order.captured(3))};
    }
    if (const auto slash = atStart(R"(/(plan|ask|debug|agent|run)\s+(?=\S))", rest); slash.hasMatch())
        return {.text = rest.mid(slash.capturedEnd()),
                .mode = slash.captured(1).toLower().replace("run", "agent")};
    return {.text = rest == text.trimmed() ? text : rest};
}

bool startsWithWakeWords(const QString &text)
{
    return atStart(wakeWords, text.trimmed()).hasMatch();
}

QString controlPattern(const QStringList &names)
{
    return R"(^\s*(?:)" + QStringList{wakeWords, sleepWords, tangentWords, orderPattern(names)}.join(u'|') +
           u')';
}

} // namespace cr::dictation
