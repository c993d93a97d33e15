#pragma once

#include "frontends/telegram/Context.h"
#include "frontends/telegram/out/Post.h"

namespace cr::telegram {

/// One post at home for each request in the inbox, with its buttons until it is settled, and then its
/// outcome.
class Cards : public QObject
{
public:
    explicit Cards(const Context &context);

    /// Another card for a request, as /inbox shows it.
    void copyTo(const Address &address, const Request &request);

private:
    struct Card {
        PostPtr post;
        Request request;
        Content content;
        QDateTime dueAt;  ///< Invalid once it is being written.
        QDateTime goneAt; ///< Valid while its request is not in the inbox.
        QString outcome;
        QDateTime refusedAt;
    };

    void review();
    bool follow(Card &card, const QList<Request> &requests);
    bool retriesRefusedParts(Card &card) const;
    void add(Post post, const Request &request, bool mayWait);
    void write(Card &card, Priority priority);
    void settle(const Card &card, const QString &outcome);
    void onAnswered(const Event &event);
    void onTopicLost(const Address &topic);

    const Context &m_context;
    QList<Card> m_cards;
    QTimer m_review;
};

} // namespace cr::telegram
