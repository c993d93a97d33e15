#pragma once

#include <QCoreApplication>

namespace cr {
struct Hub;
}

namespace cr::desktop {

/// How things stand over all windows, in a word and in a sentence.
struct Overview {
    enum class State { NoCursor, Idle, Working, NeedsYou, CannotRead };

    State state = State::NoCursor;
    int waiting = 0; ///< Requests in the inbox.
    QString headline;
    QString detail;

    static Overview of(const Hub &hub);

    bool operator==(const Overview &) const = default;

    Q_DECLARE_TR_FUNCTIONS(Overview)
};

} // namespace cr::desktop
