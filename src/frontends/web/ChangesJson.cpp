#include "frontends/web/ChangesJson.h"

#include "model/json/Json.h"

namespace cr::web {
namespace {

using workspace::FileChange;

void insertIfKnown(QJsonObject &object, const QString &key, std::optional<int> number)
{
    if (number)
        object.insert(key, *number);
}

QString noteOn(const FileChange &file)
{
    static const QStringList notes{"", "binary", "too_large", "symlink", "submodule"};
    return notes[static_cast<int>(file.content)];
}

QJsonObject fileToJson(const FileChange &file)
{
    static const QStringList statuses{"added", "modified", "deleted", "renamed"};
    QJsonObject json{{"path", file.path}, {"status", statuses[static_cast<int>(file.status)]}};
    insertUnlessEmpty(json, "oldPath", file.oldPath);
    insertUnlessEmpty(json, "note", noteOn(file));
    insertIfKnown(json, "additions", file.additions);
    insertIfKnown(json, "deletions", file.deletions);
    if (file.content == FileChange::Content::Binary)
        json.insert("binary", true);
    return json;
}

QJsonObject hunkToJson(const workspace::Hunk &hunk)
{
    static const QStringList kinds{"add", "rem", "ctx"};
    QJsonArray lines;
    for (const workspace::HunkLine &line : hunk.lines) {
        QJsonObject json{{"kind", kinds[static_cast<int>(line.kind)]}, {"text", line.text}};
        insertIfKnown(json, "oldLine", line.oldLine);
        insertIfKnown(json, "newLine", line.newLine);
        lines.append(json);
    }
    return {{"header", hunk.header}, {"lines", lines}};
}

} // namespace

QJsonValue changesToJson(const Review::Changes &changes)
{
    QJsonArray files;
    for (const FileChange &file : changes.list.files)
        files.append(fileToJson(file));
    QJsonObject json{{"files", files}};
    if (changes.list.isTruncated)
        json.insert("truncated", true);
    if (changes.since.isValid())
        json.insert("since", toIsoTime(changes.since));
    return json;
}

QJsonValue diffToJson(const workspace::FileDiff &diff)
{
    QJsonArray hunks;
    for (const workspace::Hunk &hunk : diff.hunks)
        hunks.append(hunkToJson(hunk));
    QJsonObject json{{"path", diff.file.path}, {"hunks", hunks}};
    insertUnlessEmpty(json, "note", noteOn(diff.file));
    return json;
}

} // namespace cr::web
