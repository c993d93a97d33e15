#include "frontends/desktop/mirror/StoredDrafts.h"

#include "base/Logging.h"
#include "base/TextFile.h"

#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>

namespace cr::desktop {

StoredDrafts::StoredDrafts(const QString &dataDir) : m_path(dataDir + "/drafts.json")
{
    QFile file(m_path);
    const QJsonObject stored =
        file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
    for (auto draft = stored.begin(); draft != stored.end(); ++draft)
        m_drafts.insert(draft.key(), draft->toString());
    m_saved = m_drafts;
    m_saving.setSingleShot(true);
    m_saving.setInterval(std::chrono::seconds(1));
    m_saving.callOnTimeout([this] { save(); });
}

StoredDrafts::~StoredDrafts()
{
    save();
}

void StoredDrafts::noteChange()
{
    if (!m_saving.isActive())
        m_saving.start();
}

void StoredDrafts::save()
{
    if (std::exchange(m_saved, m_drafts) == m_drafts)
        return;
    QJsonObject stored;
    for (auto draft = m_drafts.cbegin(); draft != m_drafts.cend(); ++draft) {
        if (!draft->isEmpty())
            stored.insert(draft.key(), *draft);
    }
    warnIfFailed(writeTextFile(m_path, QString::fromUtf8(QJsonDocument(stored).toJson())));
}

} // namespace cr::desktop
