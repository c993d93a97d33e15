#pragma once

#include "frontends/telegram/in/Handler.h"

namespace cr::telegram {

/// Shows more of a chat on request: /history, /diff, /screenshot, and the View buttons.
class HistoryCommands : public QObject, private Handler
{
public:
    explicit HistoryCommands(const Handler &base) : Handler(base) {}

    void history(const Update &update, const QString &chatId);
    void diff(const Update &update, const QString &chatId);
    void screenshot(const Update &update, const QString &chatId);
    /// A plan, or a tool call.
    void view(const Update &tap, const QString &chatId, const QString &digest);

private:
    void loadHistory(const Update &update, const QString &chatId, int count, int attempt);
    void sendHistory(const Update &update, const QString &chatId, int count);

    /// Calls `show` with the value, unless there is none, or this has gone meanwhile.
    template <typename Value>
    std::function<void(Result<Value>)> whenRead(const Update &update, const QString &chatId,
                                                std::function<void(const Value &)> show);
};

} // namespace cr::telegram
