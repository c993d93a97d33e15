#include "libs/index/Index.h"

#include "base/Masking.h"
#include "base/Worker.h"
#include "libs/index/ProjectWalk.h"
#include "libs/index/Words.h"

#include <QDateTime>
#include <QHash>
#include <QLockFile>

namespace cr::index {
namespace {

constexpr int maxChunkLines = 80;
constexpr qsizetype maxChunkLength = 2'000;
constexpr int filesInACommit = 1'000;
constexpr int chunksInARequest = 32;
/// FAT's, the coarsest. A file this fresh can change again without its time doing so.
constexpr qint64 timeResolutionMs = 2'000;

struct KnownFile {
    qint64 id = 0;
    qint64 size = 0;
    qint64 modified = 0;
    qint64 hash = 0;
    qint64 chunks = 0;
};

/// Whole lines, unless one alone is too long.
qsizetype endOfChunk(QStringView text)
{
    const QStringView head = text.left(maxChunkLength);
    qsizetype end = 0;
    for (int line = 0; line < maxChunkLines; ++line) {
        const qsizetype lineEnd = head.indexOf(u'\n', end);
        if (lineEnd < 0)
            return end == 0 || head.size() == text.size() ? head.size() : end;
        end = lineEnd + 1;
    }
    return end;
}

void forgetChunks(IndexFile &index, qint64 fileId)
{
    const QVariantList range{fileId << chunkNumberBits, ((fileId + 1) << chunkNumberBits) - 1};
    index.run("DELETE FROM chunks WHERE rowid BETWEEN ? AND ?", range);
    index.run("DELETE FROM vectors WHERE chunk BETWEEN ? AND ?", range);
}

QHash<QString, KnownFile> readKnownFiles(IndexFile &index)
{
    QHash<QString, KnownFile> known;
    for (QSqlQuery &row = index.run("SELECT path, id, size, modified, hash, chunks FROM files");
         row.next();) {
        const auto number = [&row](int column) { return row.value(column).toLongLong(); };
        known.insert(row.value(0).toString(), {number(1), number(2), number(3), number(4), number(5)});
    }
    return known;
}

/// Gives how many of them could be searched.
qint64 forgetFiles(IndexFile &index, const QHash<QString, KnownFile> &files)
{
    qint64 count = 0;
    for (const KnownFile &gone : files) {
        forgetChunks(index, gone.id);
        index.run("DELETE FROM files WHERE id = ?", {gone.id});
        count += gone.chunks > 0 ? 1 : 0;
    }
    return count;
}

qint64 addChunks(IndexFile &index, qint64 fileId, const QString &path, QStringView text)
{
    const QString name = path + u' ' + hiddenWordsIn(path);
    qint64 count = 0;
    for (qint64 line = 1; !text.isEmpty(); ++count) {
        const QStringView chunk = text.left(endOfChunk(text));
        index.run("INSERT INTO chunks (rowid, name, text, parts, first_line) VALUES (?, ?, ?, ?, ?)",
                  {(fileId << chunkNumberBits) + count, name, chunk.toString(), hiddenWordsIn(chunk), line});
        line += chunk.count(u'\n');
        text = text.mid(chunk.size());
    }
    return count;
}

/// A file that cannot be searched is stored too, with no chunks, so that it is not read again. True if what
/// can be found has changed.
bool storeFile(IndexFile &index, const ProjectFile &file, KnownFile &known, QList<QVariantList> &rows)
{
    const bool isFresh = std::abs(QDateTime::currentMSecsSinceEpoch() - file.modified) < timeResolutionMs;
    const QString text = readSearchableText(index.root(), file).value_or(QString());
    const auto hash = static_cast<qint64>(qHash(text, 0));
    const bool isSame = text.isEmpty() ? known.chunks == 0 : known.hash == hash;
    if (!isSame) {
        if (known.chunks > 0)
            forgetChunks(index, known.id);
        known.chunks = addChunks(index, known.id, file.path, maskSecrets(text));
    }
    rows.append(
        QVariantList{known.id, file.path, file.size, isFresh ? 0 : file.modified, hash, known.chunks});
    return !isSame;
}

/// The files' rows come last, since FTS5 writes out what it has gathered whenever such a statement starts.
void commitWith(IndexFile &index, const QList<QVariantList> &rows)
{
    for (const QVariantList &row : rows)
        index.run("REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?)", row);
    index.run("COMMIT");
}

} // namespace

Result<IndexUpdate> updateText(IndexFile &index, const std::atomic_bool &isStopped,
                               const IndexProgress &progress)
{
    // The app and a command line may both be at it.
    QLockFile turn(index.path() + ".lock");
    turn.setStaleLockTime(0);
    while (!turn.tryLock(100) && turn.error() == QLockFile::LockFailedError) {
        if (isStopped)
            return Worker::stoppedError();
    }
    QHash<QString, KnownFile> unseen = readKnownFiles(index);
    qint64 lastId = 0;
    for (const KnownFile &known : std::as_const(unseen))
        lastId = std::max(lastId, known.id);

    const QList<ProjectFile> files = listProjectFiles(index.root(), isStopped);
    IndexUpdate update;
    QList<QVariantList> rows;
    index.run("BEGIN");
    for (qsizetype at = 0; at < files.size() && !isStopped && index.state(); ++at) {
        const ProjectFile &file = files[at];
        KnownFile known = unseen.take(file.path);
        if (known.modified == 0 || known.modified != file.modified || known.size != file.size) {
            known.id = known.id == 0 ? ++lastId : known.id;
            update.changed += storeFile(index, file, known, rows) ? 1 : 0;
            progress(at + 1, files.size());
            if (rows.size() == filesInACommit) {
                commitWith(index, std::exchange(rows, {}));
                index.run("BEGIN");
            }
        }
        update.files += known.chunks > 0 ? 1 : 0;
        update.chunks += known.chunks;
    }
    update.removed = isStopped ? 0 : forgetFiles(index, unseen);
    commitWith(index, rows);
    if (const Result<> state = index.state(); !state)
        return state.error();
    return isStopped ? Worker::stoppedError() : Result<IndexUpdate>(update);
}

Result<qint64> updateVectors(IndexFile &index, const Embedder &embedder, const IndexProgress &progress)
{
    QList<qint64> missing;
    for (QSqlQuery &row = index.run("SELECT id FROM chunks_docsize WHERE id NOT IN "
                                    "(SELECT chunk FROM vectors WHERE model = ?)",
                                    {embedder.model});
         row.next();)
        missing.append(row.value(0).toLongLong());

    for (qsizetype done = 0; done < missing.size() && index.state(); done += chunksInARequest) {
        const QList<qint64> ids = missing.mid(done, chunksInARequest);
        QStringList texts;
        for (const qint64 id : ids) {
            QSqlQuery &row = index.run("SELECT name || char(10) || text FROM chunks WHERE rowid = ?", {id});
            texts.append(row.next() ? maskSecrets(row.value(0).toString()) : QString("gone"));
            row.finish();
        }
        const auto vectors = embedder.embed(texts);
        if (!vectors)
            return vectors.error();
        for (qsizetype at = 0; at < ids.size(); ++at) {
            const Vector &vector = vectors->at(at);
            const QByteArray bytes(reinterpret_cast<const char *>(vector.constData()),
                                   vector.size() * qsizetype(sizeof(float)));
            // The file may have changed while the server was asked.
            index.run("REPLACE INTO vectors SELECT rowid, ?, ? FROM chunks WHERE rowid = ? AND "
                      "name || char(10) || text = ?",
                      {embedder.model, bytes, ids[at], texts[at]});
        }
        progress(done + ids.size(), missing.size());
    }
    const Result<> state = index.state();
    return state ? Result<qint64>(missing.size()) : state.error();
}

} // namespace cr::index
