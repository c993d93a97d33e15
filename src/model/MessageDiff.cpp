#include "model/MessageDiff.h"

#include <QHash>

#include <algorithm>

namespace cr {
namespace {

void addSplice(MessageOps &ops, SpliceMessage splice, const QString &before, const QString &after)
{
    if (before == after)
        return;
    qsizetype head =
        std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin();
    // Half a surrogate pair does not survive UTF-8.
    if (head > 0 && before[head - 1].isHighSurrogate())
        --head;
    qsizetype tail =
        std::mismatch(before.rbegin(), before.rend() - head, after.rbegin(), after.rend() - head).first -
        before.rbegin();
    if (tail > 0 && after[after.size() - tail].isLowSurrogate())
        --tail;

    splice.at = head;
    splice.count = before.size() - head - tail;
    splice.text = after.mid(head, after.size() - head - tail);
    ops.emplace_back(splice);
}

bool haveSameBlocks(const AssistantMessage &before, const AssistantMessage &after)
{
    return std::equal(before.codeBlocks.begin(), before.codeBlocks.end(), after.codeBlocks.begin(),
                      after.codeBlocks.end(), [](const CodeBlock &left, const CodeBlock &right) {
                          return left.language == right.language && left.filename == right.filename &&
                                 left.diffLines == right.diffLines;
                      });
}

/// Adds the splices from one version of an element to the next. False if splices cannot say it.
bool addEdits(MessageOps &ops, const Element &before, const Element &after)
{
    const auto *was = before.as<AssistantMessage>();
    const auto *now = after.as<AssistantMessage>();
    if (!was || !now || !haveSameBlocks(*was, *now) || before.origin != after.origin)
        return before == after;
    addSplice(ops, {.id = after.id}, was->html, now->html);
    for (qsizetype block = 0; block < now->codeBlocks.size(); ++block)
        addSplice(ops, {.id = after.id, .codeBlock = block}, was->codeBlocks[block].code,
                  now->codeBlocks[block].code);
    return true;
}

} // namespace

MessageOps diffMessages(const Messages &before, const Messages &after)
{
    // Nearly every change is at the end, so the unchanged start costs one pointer comparison each.
    const qsizetype first =
        std::mismatch(before.begin(), before.end(), after.begin(), after.end()).first - before.begin();

    QHash<QString, qsizetype> oldPositions;
    for (qsizetype position = first; position < before.size(); ++position)
        oldPositions.insert(before[position]->id, position);

    MessageOps changes;
    qsizetype lastKept = -1;
    for (qsizetype position = first; position < after.size(); ++position) {
        const ElementPtr &element = after[position];
        const qsizetype oldPosition = oldPositions.value(element->id, -1);
        oldPositions.remove(element->id);
        const bool inOrder = oldPosition > lastKept;
        if (inOrder)
            lastKept = oldPosition;
        if (inOrder && (before[oldPosition] == element || addEdits(changes, *before[oldPosition], *element)))
            continue;
        changes.emplace_back(
            PutMessage{position > 0 ? after[position - 1]->id : QString(), element, position});
    }

    MessageOps ops;
    for (auto gone = oldPositions.keyBegin(); gone != oldPositions.keyEnd(); ++gone)
        ops.emplace_back(RemoveMessage{*gone});
    ops.insert(ops.end(), changes.begin(), changes.end());
    return ops;
}

} // namespace cr
