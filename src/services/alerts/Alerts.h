#pragma once

#include "services/alerts/LossWatch.h"
#include "services/alerts/NeedWatch.h"

namespace cr {

class Database;
class FinishWatch;
class SettingsStore;
struct Settings;
struct TurnEnd;

/// Decides what interrupts the user, and when. Every surface takes its alerts from here.
class Alerts : public QObject
{
    Q_OBJECT

public:
    Alerts(const Hub &hub, const FinishWatch &finishes, Database &database, const SettingsStore &settings,
           const AlertTiming &timing = {});

    /// Whether the chat's project is muted, or quiet hours are on.
    bool isSilenced(const QString &chatId) const;
    bool silences(const QString &project) const;

    /// The finishes of the chats that `isTold` accepts raise no alert, since a message tells of them.
    void leaveFinishesTo(std::function<bool(const QString &chatId)> isTold)
    {
        m_isFinishTold = std::move(isTold);
    }
    /// The caller has asked silences(). `chatId` may be empty.
    void raiseMessage(const QString &chatId, const QString &project, const QString &reason,
                      const QString &words);
    /// Goes the way of any alert, but in quiet hours too.
    void raiseTest();
    /// A device's page says that it has the alert's subject on screen. Silence never counts as that.
    void noteSighting(const QString &alertId, const QString &deviceId, bool isPhone);

signals:
    /// For what is at hand: the tray, open pages, Telegram. Those that came together, oldest first.
    void raised(const QList<cr::Alert> &alerts);
    void withdrawn(const QString &alertId);

    /// For the routes to a pocket, once open pages have had their say.
    void due(const cr::Alert &alert, const cr::Sightings &sightings);
    /// Follows withdrawn() for an alert that has been due.
    void recalled(const QString &alertId, const cr::Sightings &sightings);

private:
    /// An alert whose cause lasts.
    struct Standing {
        QString id;
        QDateTime raisedAt; ///< Invalid while it is silenced.
        bool isReminded = false;
        bool hasBeenDue = false;
        bool isNeed = true;
        bool wasSilenced = false;
    };

    void tellOfNeeds();
    void tellOfFinish(const QString &chatId, bool isSure);
    void tellOfUnseenEnd(const TurnEnd &end);
    void tellOfLoss(QList<Alert> alerts);
    void raise(const QList<Alert> &alerts);
    void sendOn(const Alert &alert);
    void withdraw(const QString &alertId);
    void restore();
    void store();

    const Hub &m_hub;
    Database &m_database;
    const Settings &m_settings;
    AlertTiming m_timing;
    NeedWatch m_needs;
    LossWatch m_losses;
    QList<Standing> m_standing;
    QHash<QString, Sightings> m_sightings; ///< By alert, from when it is raised until nothing more is sent.
    std::function<bool(const QString &)> m_isFinishTold = [](const QString &) { return false; };
    QTimer m_tick;
};

} // namespace cr
