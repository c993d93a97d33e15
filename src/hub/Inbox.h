#pragma once

#include "base/Clock.h"
#include "ports/RequestOwner.h"

#include <QObject>

#include <optional>

namespace cr {

/// What needs the user, over all chats, and the handles by which it is answered.
class Inbox : public QObject
{
    Q_OBJECT

public:
    struct Target {
        RequestOwner *owner = nullptr;
        Request request;
        Action action;
        bool isWithheld = false; ///< It would approve a command that is blocked.
    };

    /// Handles outlive a restart as long as `handleKey` does.
    explicit Inbox(QByteArray handleKey, Clock clock = systemTime);

    /// Gives the request its id, and each action a handle bound to everything that the user is shown.
    Request assignHandles(Request request) const;

    /// Replaces all of `owner`'s requests in one chat. Those that stay keep their place.
    void post(RequestOwner *owner, const QString &chatId, const QList<Request> &requests);

    /// Null for none. Setting one has every command judged anew.
    void setAssessor(Assessor *assessor);

    /// The risk that the request would be shown with.
    Risk judge(const Request &request) const { return m_assessor ? m_assessor->judge(request) : Risk(); }
    bool isAllowedByRule(const Request &request) const
    {
        return m_assessor && m_assessor->isAllowedByRule(request);
    }

    /// Oldest first.
    QList<Request> requests() const;
    bool contains(const QString &requestId) const;
    std::optional<Target> find(const QString &handle) const;

signals:
    void changed();
    /// Follows changed() when there is a request, or a button, that was not there before.
    void requestRaised();

private:
    struct Item {
        RequestOwner *owner = nullptr;
        Request posted;
        Request request; ///< As it is shown: with its risk, and only the actions that it may have.
        bool isAutoAnswered = false;
    };

    void assess(Item &item) const;
    QString digest(const QStringList &parts) const;

    QByteArray m_handleKey;
    Clock m_clock;
    Assessor *m_assessor = nullptr;
    QList<Item> m_items;
};

} // namespace cr
