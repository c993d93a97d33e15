#pragma once

#include "frontends/telegram/in/Handler.h"

namespace cr::telegram {

/// Presses the hub's handles: on a tap, or with the text of a reply to a question.
class Answers : private Handler
{
public:
    explicit Answers(const Handler &base) : Handler(base) {}

    /// `post` is null if the message is one that we have no record of.
    void press(const Update &tap, const PostPtr &post, const QString &handle);
    void askForText(const Update &tap, const PostPtr &post, const QString &handle);
    /// True if the message replies to a question that takes text, and has been taken as the answer.
    bool takeAsAnswer(const Update &update);

private:
    std::optional<Inbox::Target> targetOf(const Update &tap, const PostPtr &post, const QString &handle);
    QString freeTextHandleOf(const QString &requestId) const;
};

} // namespace cr::telegram
