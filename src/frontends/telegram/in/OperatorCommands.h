#pragma once

#include "frontends/telegram/in/Handler.h"

namespace cr::telegram {

/// The commands about operators.
class OperatorCommands : private Handler
{
public:
    explicit OperatorCommands(const Handler &base) : Handler(base) {}

    void list(const Update &update);
    void spawn(const Update &update, const QString &chatId);
    /// /switch, /pause, /resume, /dismiss and /merge.
    void direct(const Update &update);

private:
    void carryOut(const Update &update, const QJsonObject &arguments);
};

} // namespace cr::telegram
