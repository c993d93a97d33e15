#pragma once

#include "frontends/telegram/in/Handler.h"
#include "frontends/telegram/out/Audience.h"

namespace cr::telegram {

/// As in "2 members who are not registered can read this group."
QString describe(const Readers &readers);

/// Asks the user who chose a group whether the bot may post before its other readers. There is one question
/// at a time, and it says nothing of any agent.
class AudienceQuestion : public QObject, private Handler
{
public:
    /// What a yes stands for.
    struct Agreement {
        Readers readers;
        QString command; ///< That led to the question.
    };

    /// Also asks by itself, whenever the home gains readers.
    explicit AudienceQuestion(const Handler &base);

    /// In reply to `update`, whose sender alone may answer.
    void ask(const Update &update, const Readers &readers);
    /// Answers the tap. Nothing if it does not count.
    std::optional<Agreement> takeAnswer(const Update &tap, const PostPtr &post);

private:
    void followHome();
    void withdraw(qint64 group);

    QList<PostPtr> openIn(qint64 group) const;
};

} // namespace cr::telegram
