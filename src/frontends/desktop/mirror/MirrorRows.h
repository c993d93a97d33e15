#pragma once

#include "frontends/desktop/Parts.h"

#include <QCoreApplication>
#include <QVariantMap>

namespace cr::desktop {

/// The hub's values as the mirror's rows. A `tone` names a state for the views to give a shape and a colour:
/// idle, working, waiting, failed or unknown.
class MirrorRows
{
    Q_DECLARE_TR_FUNCTIONS(MirrorRows)

public:
    explicit MirrorRows(const Parts &parts) : m_hub(parts.hub) {}

    /// Every chat. Those that need the user come first, longest wait first; the rest keep their order.
    QList<QVariantMap> agents() const;
    /// What a chat's header and composer show. A chat that has closed has only its id.
    QVariantMap chat(const QString &chatId) const;
    /// The requests of one chat, or with no id of all.
    QList<QVariantMap> requests(const QString &chatId = {}) const;
    /// The prompts of one chat that the agent has not had yet: those in its own queue, then those in ours.
    /// With no id, the prompts whose chat has closed.
    QList<QVariantMap> prompts(const QString &chatId) const;
    /// In the same form, the drafts whose chat has closed. Each has that chat's id.
    QList<QVariantMap> strandedDrafts(const QHash<QString, QString> &drafts) const;

private:
    QVariantMap agent(const Chat &chat) const;
    QVariantMap request(const Request &request) const;
    QString decisionText(const Request &request) const;
    static QString statusText(const Chat &chat);
    static QString backgroundText(const Chat &chat);

    const Hub &m_hub;
};

} // namespace cr::desktop
