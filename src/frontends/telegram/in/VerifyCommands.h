#pragma once

#include "frontends/telegram/in/Handler.h"

namespace cr {
struct Verification;
}

namespace cr::telegram {

/// /verify, and the verdicts that have no card in the inbox.
class VerifyCommands : public QObject, private Handler
{
public:
    explicit VerifyCommands(const Handler &base);

    /// With `set COMMAND`, that becomes the project's check command first.
    void verify(const Update &update, const QString &chatId);

private:
    void cancel(const Update &update, const QString &chatId);
    void tell(const QString &chatId, const Verification &verification);

    QHash<QString, Update> m_askers; ///< By chat.
};

} // namespace cr::telegram
