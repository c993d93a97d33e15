#pragma once

#include "frontends/telegram/Context.h"

namespace cr::telegram {

struct Topic {
    Address at;
    QString chatId; ///< Empty for one whose making we heard of only afterwards.
    QString name;
};

/// The topics that we have made, each for the chat with one id. Telegram cannot list them, so these are all
/// that we ever touch.
class Topics : public QObject
{
    Q_OBJECT

public:
    explicit Topics(const Context &context);

    /// The chat's topic at home.
    std::optional<Address> find(const QString &chatId) const;
    QString chatIn(const Address &topic) const;
    QList<Topic> madeIn(qint64 telegramChat) const;
    /// "project — title", also for a chat that has just closed.
    QString nameOf(const QString &chatId) const;

    /// Where the chat's messages go at home, or the step to take first. Without topics that is topic 0.
    std::variant<Address, Step> placeOf(const QString &chatId);
    /// Makes the chat's topic now, if it needs one, and then calls back.
    void open(const QString &chatId, const std::function<void(const Address &)> &done = {});

    /// For a topic whose making Telegram reports; we may have lost the answer to our call.
    void adopt(const Address &topic);
    void forget(const Address &topic);
    /// Telegram refuses a write there. If a chat's topics keep going that way, no more are made for a while.
    void lose(const Address &topic);

    /// Why topics cannot be made at home; empty if they can.
    QString obstacle() const { return m_obstacle; }
    void tryAgain() { setObstacle({}); }

signals:
    void forgotten(const cr::telegram::Address &topic);
    void obstacleChanged();

private:
    Call creationFor(const QString &chatId);
    void followNames();
    void onMerged(const QString &provisionalId, const QString &chatId);
    void store(const Topic &topic);
    void setObstacle(const QString &obstacle);

    const Context &m_context;
    QList<Topic> m_topics;
    QHash<QString, QString> m_names;
    QHash<QString, QDateTime> m_lostAt; ///< By chat.
    std::weak_ptr<bool> m_creation;     ///< Lives as long as a call to make one is under way.
    QString m_obstacle;
    QDateTime m_obstacleSince;
};

} // namespace cr::telegram
