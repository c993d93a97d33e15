#pragma once

#include "model/Request.h"

#include <QSet>
#include <QTimer>

namespace cr {

struct Chat;
struct Hub;

/// A reason to interrupt the user. It quotes no command and no prose, so it is fit for a locked screen.
struct Alert {
    QString chatId;
    QString subject; ///< The project and the chat. An agent may have chosen these words.
    QString reason;
};

/// "project / title", as every alert names a chat. It may be null.
QString nameOfChat(const Chat *chat, const QString &separator = " / ");

/// Raises one alert for each request that outlasts a moment.
class Alerts : public QObject
{
    Q_OBJECT

public:
    explicit Alerts(const Hub &hub);

    Alert describe(const Request &request) const;

signals:
    /// Those that came together, oldest first.
    void raised(const QList<cr::Alert> &alerts);

private:
    void raiseWhatIsNew();

    const Hub &m_hub;
    QSet<QString> m_raisedIds;
    QTimer m_gather;
};

} // namespace cr
