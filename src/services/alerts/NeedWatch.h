#pragma once

#include "model/Request.h"
#include "services/alerts/AlertTiming.h"

#include <QDeadlineTimer>
#include <QTimer>

#include <optional>

namespace cr {

struct Hub;
class Roster;

/// Follows what needs the user through the inbox's flicker. A need outlasts a redraw, a window that does not
/// answer, and its chat coming on screen or leaving it, each of which takes its request away.
class NeedWatch : public QObject
{
    Q_OBJECT

public:
    NeedWatch(const Hub &hub, AlertTiming timing);

    /// For a need that began in an earlier run. Only its request's id, chat and kind matter.
    void restore(const QString &needId, const Request &request);
    /// As it was last seen.
    Request lastRequestOf(const QString &needId) const;
    /// Nothing while it is not in the inbox.
    std::optional<Request> requestOf(const QString &needId) const;

signals:
    /// Those that came together, oldest first. A need's id is that of its first request.
    void began(const QStringList &needIds);
    void ended(const QString &needId);

private:
    struct Need {
        QString id;
        Request request;
        bool hasBegun = false;
        bool isListed = false;
        QDeadlineTimer shapeless;
        std::optional<QDeadlineTimer> absence;
        QString shownId; ///< Of its request from before its chat left the screen.
        bool isAnswered = false;

        bool goesOnAs(const Request &next, const Roster &roster) const;
    };

    void review();
    void match(const QList<Request> &requests);
    bool hasEnded(Need &need) const;

    const Hub &m_hub;
    AlertTiming m_timing;
    QList<Need> m_needs;
    QTimer m_review;
};

} // namespace cr
