#pragma once

#include "frontends/telegram/api/Update.h"

#include <QTimer>

#include <map>

namespace cr::telegram {

/// The first update, with the messages and tickets of all.
Update joinUpdates(const QList<Update> &parts);

/// Gathers what a user sends in one go, and Telegram delivers as several updates: the parts of a long text,
/// an album, or forwarded messages with the comment before them. Each user's updates keep their order.
class Joiner : public QObject
{
    Q_OBJECT

public:
    void add(const Update &update);

signals:
    /// Never empty.
    void gathered(const QList<cr::telegram::Update> &parts);

private:
    using Source = std::pair<qint64, qint64>; ///< A chat and a sender.
    struct Batch {
        QList<Update> parts;
        int wait = 0; ///< Numbers the wait that ends it.
    };

    void close(const Source &source);

    std::map<Source, Batch> m_batches;
    int m_waits = 0;
};

} // namespace cr::telegram
