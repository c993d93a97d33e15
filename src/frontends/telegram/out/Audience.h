#pragma once

#include "frontends/telegram/Context.h"

namespace cr::telegram {

/// Who can read a group, besides the registered users.
struct Readers {
    qint64 strangers = 0;
    bool isPublic = false;

    bool isWithin(const Readers &agreed) const
    {
        return agreed.isPublic || (!isPublic && strangers <= agreed.strangers);
    }
    bool operator==(const Readers &) const = default;

    QJsonObject toJson() const { return {{"strangers", strangers}, {"isPublic", isPublic}}; }
    static Readers fromJson(const QJsonObject &json)
    {
        return {json["strangers"].toInteger(), json["isPublic"].toBool()};
    }
};

/// Holds back what the bot has to say in a home group while that has readers whom its owner has not agreed
/// to.
class Audience : public QObject
{
    Q_OBJECT

public:
    /// The reply is the first that failed, if any did.
    using Counted = std::function<void(const Readers &, const Reply &)>;

    explicit Audience(const Context &context);

    void count(qint64 group, const Counted &done);
    Readers agreedIn(qint64 group) const;
    void agree(qint64 group, const Readers &readers);

    /// Whether agents' words may be written there now. Counts again if the last count is old.
    bool allowsWriting(qint64 chat);
    /// Someone has come or gone, or the bot's own standing has changed.
    void onMembersChanged(qint64 chat, const QList<qint64> &newcomers);
    void onCaughtUp();
    /// Writes wait until that is done.
    void recountNow();

    /// Whether the last count found no reader who lacks agreement.
    bool isCleared() const;
    /// The home's readers, while they lack agreement.
    std::optional<Readers> unagreed() const;
    /// Why the home's readers could not be counted; empty if they could.
    QString failure() const;

signals:
    void changed();

private:
    struct Count {
        qint64 group = 0;
        Readers readers;
        Reply reply;
        QDateTime at;
    };

    void countUsers(qint64 group, QList<TelegramUser> left, Readers readers, const Counted &done);
    void ask(const Call &call, const Counted &failed, const std::function<void(const QJsonValue &)> &then);
    void recount();
    bool hasFreshCount() const;

    const Context &m_context;
    qint64 m_agreedGroup = 0;
    Readers m_agreed;
    std::optional<Count> m_count; ///< Of the home.
    int m_counts = 0;             ///< Numbers the count that is awaited.
    bool m_isCounting = false;
    bool m_hasCaughtUp = false;
    QTimer m_retry; ///< Runs while writes are held, so that the checks stay true with nothing to write.
};

} // namespace cr::telegram
