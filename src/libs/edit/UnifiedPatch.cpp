#include "libs/edit/UnifiedPatch.h"

#include "libs/edit/LineDiff.h"

#include <QRegularExpression>

namespace cr::edit {
namespace {

struct PatchHunk {
    qsizetype statedLine = 0;
    QStringList before;
    QStringList after;

    void take(const QString &line, QChar signBefore)
    {
        const bool endsWithoutNewline = line.startsWith(u'\\');
        const QChar sign = endsWithoutNewline ? signBefore : line.front();
        for (QStringList *side : {sign == u'+' ? nullptr : &before, sign == u'-' ? nullptr : &after}) {
            if (side && !endsWithoutNewline)
                side->append(line.mid(1) + u'\n');
            else if (side && !side->isEmpty())
                side->last().chop(1);
        }
    }
};

Error badPatch(const QString &why)
{
    return {"bad_patch", why};
}

Result<QList<PatchHunk>> parsePatch(QString patch)
{
    static const QRegularExpression header(R"(^@@(?: -(\d+))?)");
    static const QRegularExpression nextFile(R"(^@@.*^(diff --git |--- \N+\n\+\+\+ \N+\n@@))",
                                             QRegularExpression::MultilineOption |
                                                 QRegularExpression::DotMatchesEverythingOption);
    patch.replace("\r\n", "\n");
    while (patch.endsWith(u'\n'))
        patch.chop(1);
    if (patch.contains(nextFile))
        return badPatch("The patch is for several files. Give each its own entry in \"patches\".");
    QList<PatchHunk> hunks;
    QChar signBefore;
    for (const QString &written : patch.split(u'\n')) {
        // Editors strip the space of an empty line of context.
        const QString line = written.isEmpty() ? QString(" ") : written;
        if (const auto match = header.match(line); match.hasMatch())
            hunks.append(PatchHunk{match.captured(1).toLongLong()});
        else if (!hunks.isEmpty() && !QString(" +-\\").contains(line.front()))
            return badPatch("A line of a hunk starts with none of space, + and -: " + line.left(80));
        else if (!hunks.isEmpty())
            hunks.last().take(line, signBefore);
        signBefore = line.front();
    }
    if (hunks.isEmpty())
        return badPatch("The patch has no hunk. Start each with a line such as @@ -1,3 +1,3 @@.");
    return hunks;
}

/// -1 if its lines are nowhere from `first` on, or if it gives no line and they are in several places.
qsizetype placeOf(const PatchHunk &hunk, const QStringList &lines, qsizetype first)
{
    if (hunk.before.isEmpty())
        return hunk.statedLine >= first && hunk.statedLine <= lines.size() ? hunk.statedLine : -1;
    qsizetype best = -1;
    for (qsizetype at = first; at + hunk.before.size() <= lines.size(); ++at) {
        if (!std::equal(hunk.before.begin(), hunk.before.end(), lines.begin() + at))
            continue;
        if (best >= 0 && hunk.statedLine == 0)
            return -1;
        if (best < 0 || std::abs(at + 1 - hunk.statedLine) < std::abs(best + 1 - hunk.statedLine))
            best = at;
    }
    return best;
}

} // namespace

Result<QString> applyUnifiedPatch(const QString &text, const QString &patch)
{
    const auto hunks = parsePatch(patch);
    if (!hunks)
        return hunks.error();
    // A patch that says nothing of a missing last newline leaves it missing.
    const bool lendsNewline = !text.isEmpty() && !text.endsWith(u'\n') && !patch.contains("\n\\");
    const QStringList lines = splitKeepingEnds(lendsNewline ? text + u'\n' : text);
    QStringList patched;
    qsizetype next = 0;
    for (qsizetype number = 0; number < hunks->size(); ++number) {
        const PatchHunk &hunk = hunks->at(number);
        const qsizetype at = placeOf(hunk, lines, next);
        if (at < 0)
            return badPatch(QString("Hunk %1 fits no one place in the file. Read the file again, and copy "
                                    "its lines exactly.")
                                .arg(number + 1));
        patched += lines.mid(next, at - next) + hunk.after;
        next = at + hunk.before.size();
    }
    const QString result = (patched + lines.mid(next)).join(QString());
    return lendsNewline && result.endsWith(u'\n') ? result.chopped(1) : result;
}

} // namespace cr::edit
