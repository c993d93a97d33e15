#include "services/review/verify/Verdicts.h"

#include "base/Clock.h"
#include "base/Logging.h"
#include "hub/Roster.h"
#include "services/review/verify/FingerprintWatch.h"
#include "storage/Database.h"

#include <algorithm>

namespace cr {
namespace {

constexpr int maxVerdictsKept = 100;

const QMap<Verdict::Ending, QString> &endingNames()
{
    using enum Verdict::Ending;
    static const QMap<Verdict::Ending, QString> names{
        {Finished, "finished"}, {Cancelled, "cancelled"}, {Interrupted, "interrupted"}};
    return names;
}

Verdict verdictIn(const QSqlRecord &row)
{
    return {{row.value("command").toString(),
             row.isNull("exit_code") ? std::nullopt : std::optional(row.value("exit_code").toInt()),
             row.value("output").toString(), fromIsoTime(row.value("began_at").toString()),
             row.value("is_outdated").toBool(), row.value("note").toString(),
             endingNames().key(row.value("ending").toString(), Verdict::Ending::Interrupted)},
            row.value("project_key").toString(),
            row.value("fingerprint").toString(),
            row.value("own_files").toString().split(u'\n', Qt::SkipEmptyParts),
            row.value("is_dismissed").toBool()};
}

} // namespace

Verdicts::Verdicts(const Roster &roster, Database &database, git::Scratch scratch)
    : m_roster(roster), m_database(database), m_scratch(std::move(scratch))
{
    for (const QSqlRecord &row : database.rowsOrNone("SELECT * FROM verifications")) {
        Verdict verdict = verdictIn(row);
        if (verdict.projectKey.isEmpty())
            verdict.outdate(tr("It is from an earlier version, which did not record the files."));
        m_verdicts.insert(row.value("chat_id").toString(), verdict);
    }
    connect(&roster, &Roster::chatChanged, this, &Verdicts::follow);
    for (const QString &chatId : chatIds())
        follow(chatId);
}

std::optional<Verdict> Verdicts::of(const QString &chatId) const
{
    if (!m_verdicts.contains(chatId))
        return std::nullopt;
    Verdict verdict = m_verdicts[chatId];
    if (!verdict.holds() || m_compared.contains(chatId))
        return verdict;
    if (isWatchable(chatId))
        verdict.outdate(tr("The files are being compared with those that it judged."));
    else if (projectKeyOf(m_folders.value(chatId)).isEmpty())
        verdict.outdate(tr("Its chat is not open, so changes to the files go unseen."));
    else
        verdict.outdate(tr("It judged another folder than the one that this chat works in now."));
    return verdict;
}

bool Verdicts::isBeingCompared(const QString &chatId) const
{
    return isWatchable(chatId) && !m_compared.contains(chatId);
}

void Verdicts::compare(const QString &chatId, const std::function<void()> &then)
{
    if (FingerprintWatch *watch =
            isWatchable(chatId) ? m_watches.value(m_verdicts[chatId].projectKey) : nullptr)
        watch->lookAgain(then);
    else
        then();
}

QStringList Verdicts::ownFilesIn(const QString &projectKey) const
{
    QStringList files;
    for (const Verdict &verdict : m_verdicts) {
        if (verdict.projectKey == projectKey)
            files += verdict.ownFiles;
    }
    return files;
}

void Verdicts::begin(const QString &chatId, const Verdict &interrupted)
{
    m_begun.insert(chatId);
    write(chatId, interrupted);
}

void Verdicts::put(const QString &chatId, const Verdict &verdict)
{
    m_begun.remove(chatId);
    m_compared.remove(chatId);
    m_verdicts.insert(chatId, verdict);
    m_folders.insert(chatId, folderOf(chatId));
    store(chatId);
    if (m_verdicts.size() > maxVerdictsKept) {
        const QString oldest =
            std::min_element(m_verdicts.begin(), m_verdicts.end(), [](const auto &one, const auto &other) {
                return one.beganAt < other.beganAt;
            }).key();
        m_verdicts.remove(oldest);
        m_folders.remove(oldest);
        m_compared.remove(oldest);
        warnIfFailed(m_database.run("DELETE FROM verifications WHERE chat_id = ?", {oldest}));
        emit changed(oldest);
    }
    if (!verdict.fingerprint.isEmpty()) {
        // A report that is on its way may be of the files as they were before this check ended.
        if (FingerprintWatch *watch = m_watches.take(verdict.projectKey))
            watch->retire();
        holdAgainst(verdict.projectKey, verdict.fingerprint);
    }
    updateWatches();
    emit changed(chatId);
}

void Verdicts::dismiss(const QString &chatId)
{
    if (!m_verdicts.contains(chatId))
        return;
    m_verdicts[chatId].isDismissed = true;
    store(chatId);
    emit changed(chatId);
}

Folder Verdicts::folderOf(const QString &chatId) const
{
    const Chat *chat = m_roster.chat(chatId);
    return chat ? chat->folder : Folder();
}

bool Verdicts::isWatchable(const QString &chatId) const
{
    const auto verdict = m_verdicts.constFind(chatId);
    return verdict != m_verdicts.cend() && verdict->holds() &&
           verdict->projectKey == projectKeyOf(m_folders.value(chatId));
}

void Verdicts::follow(const QString &chatId)
{
    if (!m_verdicts.contains(chatId) || m_folders.value(chatId) == folderOf(chatId))
        return;
    m_folders.insert(chatId, folderOf(chatId));
    m_compared.remove(chatId);
    updateWatches();
    compare(chatId, [] {});
    emit changed(chatId);
}

void Verdicts::updateWatches()
{
    QHash<QString, FingerprintWatch *> unwanted = std::exchange(m_watches, {});
    for (const QString &chatId : chatIds()) {
        const QString key = m_verdicts[chatId].projectKey;
        if (!isWatchable(chatId) || m_watches.contains(key))
            continue;
        FingerprintWatch *watch = unwanted.take(key);
        if (!watch) {
            const Folder folder = m_folders.value(chatId);
            watch = new FingerprintWatch({folder.path, folder.distribution}, m_scratch, this);
            connect(watch, &FingerprintWatch::seen, this,
                    [this, key](const Result<QString> &digest) { holdAgainst(key, digest); });
        }
        m_watches.insert(key, watch);
    }
    for (FingerprintWatch *watch : unwanted)
        watch->retire();
}

void Verdicts::holdAgainst(const QString &projectKey, const Result<QString> &digest)
{
    QStringList changedIds;
    for (const QString &chatId : chatIds()) {
        Verdict &verdict = m_verdicts[chatId];
        if (verdict.projectKey != projectKey || !isWatchable(chatId))
            continue;
        if (!digest)
            verdict.outdateAsUnreadable(digest.error());
        else if (*digest != verdict.fingerprint)
            verdict.outdate(tr("The files have changed since."));
        else if (m_compared.contains(chatId))
            continue;
        if (verdict.isOutdated)
            store(chatId);
        m_compared.insert(chatId);
        changedIds.append(chatId);
    }
    updateWatches();
    for (const QString &chatId : changedIds)
        emit changed(chatId);
}

void Verdicts::store(const QString &chatId)
{
    if (!m_begun.contains(chatId))
        write(chatId, m_verdicts[chatId]);
}

void Verdicts::write(const QString &chatId, const Verdict &verdict)
{
    warnIfFailed(m_database.run(
        "REPLACE INTO verifications VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        {chatId, verdict.command, verdict.exitCode ? QVariant(*verdict.exitCode) : QVariant(), verdict.output,
         toIsoTime(verdict.beganAt), verdict.isOutdated, endingNames().value(verdict.ending), verdict.note,
         verdict.projectKey, verdict.fingerprint, verdict.ownFiles.join(u'\n'), verdict.isDismissed}));
}

} // namespace cr
