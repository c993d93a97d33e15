#pragma once

#include "ports/RequestOwner.h"
#include "services/operators/Projects.h"

#include <QObject>

namespace cr {

struct Hub;

namespace code {
inline constexpr char tooManyQuestions[] = "too_many_questions";
}

/// Puts questions to the user, in the inbox. They end with the process.
class Decisions : public QObject, private RequestOwner
{
public:
    struct UserQuestion {
        Project project;
        QString chatId; ///< May be empty.
        QString text;
        QList<Action> actions;
        /// Called at most once, after the question has left the inbox. Whoever answered is shown an error.
        std::function<Result<>(const Action &, const QString &typed)> answered;
    };

    explicit Decisions(Hub &hub);

    /// The id for withdraw().
    Result<QString> ask(const UserQuestion &question);
    void withdraw(const QString &id);

private:
    struct Open : UserQuestion {
        QString id;
    };

    void answer(const Request &request, const Action &action, const QString &typed,
                ActionCallback acted) override;
    void publish(const QString &chatId);

    Hub &m_hub;
    QList<Open> m_open;
};

} // namespace cr
