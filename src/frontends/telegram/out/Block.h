#pragma once

#include "frontends/telegram/out/Post.h"
#include "model/Element.h"

namespace cr::telegram {

/// Neighbouring elements of a chat that share one post.
struct Block {
    struct Member {
        QString id;
        ElementPtr element; ///< As last seen. Null after a restart, until it is seen again.
    };

    PostPtr post;
    QList<Member> members;
    bool isWritten = false;
    bool wasNewestBeforeRestart = false;

    /// From what `post` noted in an earlier run.
    static Block restore(const PostPtr &post);

    void add(const ElementPtr &element);
    bool holds(const QString &elementId) const;
    bool isComplete() const;
    bool hasOnlySteps() const;
    /// False if either has buttons of its own, or this has grown long.
    bool hasRoomFor(const Element &element) const;
    Content content() const;
};

} // namespace cr::telegram
