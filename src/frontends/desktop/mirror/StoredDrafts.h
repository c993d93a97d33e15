#pragma once

#include <QHash>
#include <QTimer>

namespace cr::desktop {

/// Unsent prompts by chat id.
using Drafts = QHash<QString, QString>;

/// The mirror's drafts, which outlast its window and the app.
class StoredDrafts
{
public:
    explicit StoredDrafts(const QString &dataDir);
    ~StoredDrafts();
    Q_DISABLE_COPY_MOVE(StoredDrafts)

    Drafts &drafts() { return m_drafts; }
    /// They are written within a second, so that a crash loses little.
    void noteChange();

private:
    void save();

    QString m_path;
    Drafts m_drafts;
    Drafts m_saved;
    QTimer m_saving;
};

} // namespace cr::desktop
