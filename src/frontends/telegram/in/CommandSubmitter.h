#pragma once

#include "frontends/telegram/Context.h"

namespace cr::telegram {

Actor senderOf(const Update &update);

/// Calls operations in the name of an update's sender, under ids that come from their updates, so that an
/// update which is handled again after a crash is not acted on again.
class CommandSubmitter : public QObject
{
    Q_OBJECT

public:
    explicit CommandSubmitter(const Context &context) : m_context(context) {}

    /// `done` follows once, perhaps before this returns. `step` tells the commands of one update apart.
    void submit(const Update &update, const QString &operation, const ChatOrWindow &place,
                const QJsonObject &arguments, const ops::Reply &done, int step = 0);

    /// Whether a new chat or another mode, asked for from there, is still to come.
    bool isPreparingFor(const Address &place) const;

signals:
    void settled();

private:
    const Context &m_context;
    QList<Address> m_preparingFor;
};

} // namespace cr::telegram
