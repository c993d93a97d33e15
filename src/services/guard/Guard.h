#pragma once

#include "model/Check.h"
#include "model/HookEvent.h"
#include "ports/RequestOwner.h"
#include "services/guard/PolicyFiles.h"
#include "services/guard/TrustedProjects.h"
#include "settings/Settings.h"

#include <QSet>
#include <QTimer>

namespace cr {

struct Hub;

/// Applies the policy to the inbox: gives each command its risk, and approves those that the user has allowed
/// for good.
class Guard : public QObject, public Presets, private Assessor
{
    Q_OBJECT

public:
    Guard(Hub &hub, Database &database, const Settings &settings);
    ~Guard() override;
    Q_DISABLE_COPY_MOVE(Guard)

    /// A sentence, or nothing. A prompt is never held back.
    QString warningAbout(const QString &chatId, const QString &prompt) const;

    QString presetOf(const QString &chatId) const override { return m_files.presetOf(chatId); }
    Result<> setPreset(const QString &chatId, const QString &preset, const QString &actor);
    Result<> imposePreset(const QString &chatId, const QString &preset, const QString &actor) override;
    void setPresetRule(Rule rule) override { m_presetRule = std::move(rule); }

    Folder folderOf(const QString &chatId) const;
    /// By projectKeyOf(): those that are open in Cursor, and those that have rules.
    QMap<QString, TrustedProject> projects() const;
    Result<> setAutoApproval(const QString &projectKey, bool isOn, const QString &actor);
    Result<> removeRule(const QString &projectKey, const QString &rule, const QString &actor);

    /// Takes what a hook has seen into the hub.
    void hear(const HookCall &call);

    const QString &patternsPath() const { return m_files.patternsPath(); }
    Check check() const;

signals:
    void changed();

private:
    Risk judge(const Request &request) const override;
    bool isAllowedByRule(const Request &request) const override;
    Assessment assess(const Request &request) override;
    void answer(const Request &request, const Action &action, const QString &typed,
                ActionCallback acted) override;

    policy::Context contextFor(const QString &chatId) const;
    policy::Context contextFor(const Request &request) const;
    void approve(const QString &handle);
    Result<> noteChange(const Result<> &stored, const QString &actor, const QString &what,
                        const QString &chatId = {});
    void reassess();

    Hub &m_hub;
    const Settings &m_settings;
    PolicyFiles m_files;
    Rule m_presetRule;
    TrustedProjects m_projects;
    QSet<QString> m_triedIds; ///< If such a request still waits, it needs the user after all.
    QList<Folder> m_folders;
    QTimer m_reread;
};

} // namespace cr
