#pragma once

#include "hub/PromptMark.h"
#include "model/Command.h"
#include "storage/Database.h"

#include <QDateTime>

namespace cr {

/// A prompt between being accepted and being delivered or discarded.
struct Prompt : OutboxEntry {
    QString actor;
    QString actorId;
    QList<Image> images;
    QString editHandle;
    bool onlyIfIdle = false;
    QDateTime waitingSince;
    std::optional<PromptMark> mark; ///< Present while the prompt may still show up in its chat.

    // Not stored.
    QString draftToSetAside;
    bool awaitsRetry = false;
    bool waitsForDesk = false;
    bool canSteer = false;
    bool steers = false;
    bool interrupted = false; ///< It was being sent when an earlier run ended.
};

/// The outbox's prompts on disk.
class PromptStore
{
public:
    explicit PromptStore(Database &database);

    /// In the order in which they were accepted.
    Result<QList<Prompt>> load() const;
    Result<> save(const Prompt &prompt);
    Result<> remove(const QString &commandId);

private:
    Database &m_database;
};

} // namespace cr
