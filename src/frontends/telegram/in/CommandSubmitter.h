#pragma once

#include "frontends/telegram/Context.h"

namespace cr::telegram {

/// A command from the update's sender, with no id yet.
Command commandFrom(const Update &update, const QString &chatId, decltype(Command::what) what);

/// Submits answers and operations under ids that come from their updates, so that an update which is handled
/// again after a crash is not acted on again.
class CommandSubmitter : public QObject
{
    Q_OBJECT

public:
    using Done = std::function<void(const Outcome &)>;

    explicit CommandSubmitter(const Context &context);

    /// `done` follows once, perhaps before this returns. `step` tells the commands of one update apart.
    void submit(const Update &update, Command command, Done done, int step = 0);
    void operate(const Update &update, const QString &chatId, const Operation &operation, Done done,
                 int step = 0)
    {
        submit(update, commandFrom(update, chatId, operation), std::move(done), step);
    }

    /// Whether a new chat or another mode, asked for from there, is still to come.
    bool isPreparingFor(const Address &place) const;

signals:
    void settled();

private:
    struct Waiting {
        Done done;
        std::optional<Address> preparesFor;
    };

    const Context &m_context;
    QHash<QString, Waiting> m_waiting;
};

} // namespace cr::telegram
