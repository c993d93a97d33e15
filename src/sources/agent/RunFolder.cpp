#include "sources/agent/RunFolder.h"

#include "base/Clock.h"
#include "base/Random.h"
#include "base/TextFile.h"
#include "libs/workspace/Confinement.h"
#include "model/Command.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

namespace cr::agent {
namespace {

constexpr char eventsFile[] = "events.jsonl";
constexpr char summaryFile[] = "run.json";
constexpr char lockFile[] = "running.lock";
constexpr qsizetype maxRunsListed = 100;
constexpr qint64 maxEventBytes = 8'000'000;
constexpr qint64 maxBytesRead = 200'000;
constexpr qint64 largestCopiedArtifact = 50'000'000;

bool isRunId(const QString &id)
{
    static const QRegularExpression form(R"(\A\d{8}-\d{6}-[0-9a-f]{8}\z)");
    return id.contains(form);
}

/// Opening a pipe would wait for ever.
bool openPlainFile(QFile &file)
{
    return QFileInfo(file).isFile() && file.open(QIODevice::ReadOnly);
}

} // namespace

RunFolder RunFolder::fresh(const QString &root)
{
    return {root, systemTime().toString("yyyyMMdd-HHmmss-") + QString::fromLatin1(randomBytes(4).toHex())};
}

Result<RunFolder> RunFolder::existing(const QString &root, const QString &id)
{
    const RunFolder folder(root, id);
    if (isRunId(id) && QFileInfo(folder.pathOf(eventsFile)).isFile())
        return folder;
    return Error{code::unknownChat, "That project has no such run. Choose one from its list."};
}

QList<RunSummary> RunFolder::list(const QString &root)
{
    QList<RunSummary> runs;
    const QDir sessions(root + u'/' + workspace::agencyFolder + "/sessions");
    for (const QString &id : sessions.entryList(QDir::Dirs, QDir::Name | QDir::Reversed)) {
        if (const auto run = existing(root, id); run && runs.size() < maxRunsListed)
            runs.append(run->summary());
    }
    std::ranges::stable_sort(runs, std::greater<>(), &RunSummary::updatedAt);
    return runs;
}

Result<std::shared_ptr<QLockFile>> RunFolder::claim() const
{
    const auto path = pathToWrite(lockFile);
    if (!path)
        return path.error();
    auto lock = std::make_shared<QLockFile>(*path);
    lock->setStaleLockTime(0);
    if (lock->tryLock(0))
        return lock;
    return Error{code::inProgress,
                 lock->error() == QLockFile::LockFailedError
                     ? QString("Another program is working on that run. Wait until it has finished.")
                     : "Cannot write in " + QDir::toNativeSeparators(m_root) +
                           ". Check its permissions and its disk."};
}

RunSummary RunFolder::summary() const
{
    const QJsonDocument json = QJsonDocument::fromJson(read(summaryFile).toUtf8());
    const QStringList ends{"PASS", "FAIL", "BLOCKED", "STOPPED", "ERROR"};
    QString status = json["status"].toString();
    if (!ends.contains(status))
        status =
            QFileInfo::exists(pathOf(lockFile)) && !claim() ? QString("RUNNING") : QString("INTERRUPTED");
    return {m_id, json["title"].toString().simplified().left(200), status,
            fromIsoTime(json["updatedAt"].toString())};
}

Result<> RunFolder::setSummary(const QString &title, const QString &status) const
{
    return write(
        summaryFile,
        QString::fromUtf8(QJsonDocument(toJson(RunSummary{m_id, title, status, systemTime()})).toJson()));
}

Result<> RunFolder::append(const RunEvent &event) const
{
    const auto path = pathToWrite(eventsFile);
    if (!path)
        return path.error();
    const QJsonObject json{
        {"timestamp", toIsoTime(systemTime())}, {"type", event.type}, {"payload", event.payload}};
    QFile file(*path);
    if (file.open(QIODevice::ReadWrite)) {
        // A crash may have left half a line.
        const bool isTorn = file.size() > 0 && file.seek(file.size() - 1) && file.read(1) != "\n";
        const QByteArray line =
            QByteArray(isTorn ? 1 : 0, '\n') + QJsonDocument(json).toJson(QJsonDocument::Compact) + '\n';
        if (file.write(line) == line.size() && file.flush())
            return {};
    }
    return Error{"unwritable_file",
                 QString("Cannot write %1 (%2); check its permissions, and that the disk has free space.")
                     .arg(QDir::toNativeSeparators(*path), file.errorString())};
}

QList<RunEvent> RunFolder::events() const
{
    QList<RunEvent> all;
    QFile file(pathOf(eventsFile));
    if (!openPlainFile(file) || !file.seek(std::max<qint64>(0, file.size() - maxEventBytes)))
        return all;
    while (!file.atEnd()) {
        if (const QJsonDocument json = QJsonDocument::fromJson(file.readLine()); json.isObject())
            all.append({json["type"].toString(), json["payload"].toObject()});
    }
    return all;
}

Result<> RunFolder::write(const QString &name, const QString &text) const
{
    const auto path = pathToWrite(name);
    return path ? writeTextFile(*path, text) : path.error();
}

QString RunFolder::read(const QString &name) const
{
    QFile file(pathOf(name));
    if (!openPlainFile(file))
        return {};
    const QByteArray bytes = file.read(maxBytesRead);
    if (bytes.contains('\0'))
        return QString("[This is not text. It has %1 bytes.]").arg(file.size());
    return QString::fromUtf8(bytes).remove(u'\r') +
           (file.atEnd() ? QString() : QString("\n[The rest is on the computer.]"));
}

Result<QString> RunFolder::addArtifact(const QString &name, const QString &text) const
{
    const QString numbered = nextArtifact(name);
    const Result<> written = write(numbered, text);
    return written ? Result<QString>(pathOf(numbered).mid(m_root.size() + 1)) : written.error();
}

void RunFolder::copyToArtifacts(const QString &path) const
{
    const QFileInfo file(path);
    if (const auto copy = pathToWrite(nextArtifact(file.fileName()));
        copy && file.size() <= largestCopiedArtifact)
        QFile::copy(path, *copy);
}

QStringList RunFolder::artifacts() const
{
    const QString folder = pathOf("artifacts");
    return folder.isEmpty() ? QStringList()
                            : QDir(folder).entryList(QDir::Files | QDir::NoSymLinks, QDir::Name);
}

Result<QString> RunFolder::readArtifact(const QString &name) const
{
    if (artifacts().contains(name))
        return read("artifacts/" + name);
    return Error{code::badRequest, "That run has no such artifact. Choose one from its list."};
}

QString RunFolder::pathOf(const QString &name) const
{
    QString path = m_root;
    for (const QString &part : QStringList{workspace::agencyFolder, "sessions", m_id} + name.split(u'/')) {
        path += u'/' + part;
        if (workspace::isLink(path))
            return {};
    }
    return path;
}

Result<QString> RunFolder::pathToWrite(const QString &name) const
{
    auto folder = workspace::openAgencyFolder(m_root, "sessions/" + m_id + u'/' + name.section(u'/', 0, -2));
    if (!folder)
        return folder;
    const QString path = *folder + u'/' + name.section(u'/', -1);
    if (workspace::isLink(path))
        return Error{"unwritable_file", QDir::toNativeSeparators(path) + " is a link. Move it away."};
    return path;
}

QString RunFolder::nextArtifact(const QString &name) const
{
    int last = 0;
    for (const QString &artifact : artifacts())
        last = std::max(last, artifact.section(u'-', 0, 0).left(6).toInt());
    return QString("artifacts/%1-").arg(last + 1, 3, 10, QChar(u'0')) + name;
}

} // namespace cr::agent
