#pragma once

#include "libs/cdp/Connection.h"
#include "sources/cursor/PageScript.h"
#include "sources/cursor/state/PageReport.h"

#include <QElapsedTimer>

#include <qcorotask.h>

namespace cr::cursor {

/// Keeps our script installed in one window, through reloads and reconnections, and talks to it.
class Page : public QObject
{
    Q_OBJECT

public:
    enum class State {
        Closed,
        Loading,
        Live,
        NotAnswering,
        Broken, ///< The script threw; problem() says what.
    };

    struct Options {
        PageScript script;
        std::chrono::milliseconds pollInterval{0};
        QString
            instance; ///< The same for every run of one relay, so that a new run removes an old one's script.
    };

    /// Whether someone is at this window, as of the last poll.
    struct UserPresence {
        bool isTyping = false;
        std::chrono::milliseconds untouchedFor{0};
    };

    Page(const QUrl &socketUrl, Options options);

    void reinstall(const PageScript &script);
    const UserPresence &presence() const { return m_presence; }

    State state() const { return m_state; }
    QString problem() const { return m_problem; }
    /// `{path, authority, scheme, isFile}`: the URI of its folder, or of the file that lists several.
    QJsonObject workspace() const { return m_workspace; }

    /// Calls a method of the script (resources/page/main.js). Unless it fails with `notSent`, it may have
    /// run. `late` gets a value that is returned after the call has timed out.
    QCoro::Task<Result<QJsonValue>> callScript(QString method, QJsonValue argument = {},
                                               std::function<void(const QJsonValue &)> late = {});
    QFuture<cdp::Reply> callBrowser(const QString &method, const QJsonObject &parameters);

    /// A hidden window draws nothing unless it believes that it has the focus.
    void emulateFocus(bool on);
    bool isEmulatingFocus() const { return m_isEmulatingFocus; }

signals:
    void stateChanged();
    /// The script starts afresh: its next report has everything that is on screen.
    void restarted();
    void reported(const cr::cursor::PageReport &report);

private:
    void poll();
    QCoro::Task<> install();
    QCoro::Task<> reconcile();
    QCoro::Task<> readWorkspace();
    QString installExpression(const QString &session) const;
    void forgetScript(State state);
    void onEvent(const QString &method, const QJsonObject &parameters);
    void onReport(const QString &payload);
    void setState(State state);

    cdp::Connection m_connection;
    Options m_options;
    UserPresence m_presence;
    QTimer m_poll;
    State m_state = State::Closed;
    QString m_problem;
    QJsonObject m_workspace;
    bool m_hasAskedForWorkspace = false;
    QString m_session; ///< Empty while no script is installed or on its way.
    int m_contextId = 0;
    int m_lastReport = 0;
    bool m_isPolling = false;
    QElapsedTimer m_sinceLastWord;
    bool m_isEmulatingFocus = false;
};

} // namespace cr::cursor
