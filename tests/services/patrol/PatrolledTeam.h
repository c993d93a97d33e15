#pragma once

#include "base/Random.h"
#include "support/Files.h"
#include "support/PatrolScene.h"
#include "support/TestDatabase.h"
#include "support/TestSettings.h"
#include "support/Wait.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>

namespace cr::test {

/// The real patrol on a team's folder, with no Cursor: nobody is woken, and the inbox is all that is told.
class PatrolledTeam
{
public:
    PatrolledTeam()
    {
        QDir().mkpath(pathOf("tasks"));
        store({{"needsUpgrade", false}});
    }

    /// As an earlier run would have left it. `state` is added to what every team has.
    void store(QJsonObject state)
    {
        state.insert("project", "shop");
        state.insert("isOn", true);
        const QString json = QString::fromUtf8(QJsonDocument(state).toJson());
        if (!m_storage.database->run("REPLACE INTO patrol_ledgers VALUES (?, ?)", {folder(), json}))
            qFatal("Cannot store the team.");
    }

    void start()
    {
        m_scene.reset();
        m_hub = std::move(*Hub::open(*m_storage.database));
        m_skippedSeconds = 0;
        m_scene = std::make_unique<PatrolScene>(*m_hub, *m_storage.database, m_settings->current(),
                                                [this] { return systemTime().addSecs(m_skippedSeconds); });
        // Past the time in which it looks for Cursor.
        m_skippedSeconds = 10;
        catchUp();
    }

    void write(const QString &path, const QString &text) const
    {
        QDir().mkpath(QFileInfo(pathOf(path)).path());
        putFile(pathOf(path), text.toUtf8());
    }

    void move(const QString &from, const QString &to) const
    {
        QDir().mkpath(QFileInfo(pathOf(to)).path());
        if (!QFile::rename(pathOf(from), pathOf(to)))
            qFatal("Cannot move %s.", qPrintable(from));
    }

    /// Once it has returned, patrol has seen all that was written before.
    void catchUp()
    {
        const QString marker = QString("tasks/marker-%1.md").arg(++m_markers);
        write(marker, "Marker");
        waitUntil([this, &marker] { return hasTraced(marker); });
        QFile::remove(pathOf(marker));
    }

    QJsonValue overview() const { return m_scene->patrol.teams().first(); }

    /// Such as "001 reported".
    QStringList listed(const QString &list = "tasks") const
    {
        QStringList lines;
        for (const QJsonValue row : overview()[list].toArray())
            lines.append(row["id"].isString() ? row["id"].toString().right(3) + u' ' + row["state"].toString()
                                              : row["path"].toString());
        return lines;
    }

    QStringList cards() const
    {
        QStringList texts;
        for (const Request &request : m_hub->inbox.requests())
            texts.append(request.description);
        return texts;
    }

    /// On the first card.
    Outcome press(const QString &label) const
    {
        const QList<Action> actions = m_hub->inbox.requests().value(0).actions;
        const Action action =
            actions.value(std::ranges::find(actions, label, &Action::label) - actions.begin());
        return waitForReply<Outcome>([&](const auto &reply) {
            m_hub->outbox.submitStep({randomToken(9), Actor::desk(), {}, Answer{action.handle}},
                                     &m_scene->patrol, reply);
        });
    }

    Result<Patrol::File> open(const QString &path) const
    {
        return waitForReply<Result<Patrol::File>>(
            [&](const auto &reply) { m_scene->patrol.readFile(folder(), path, reply); });
    }

private:
    QString folder() const { return QFileInfo(m_project.path()).canonicalFilePath(); }
    QString pathOf(const QString &path) const { return folder() + "/docs/agents/" + path; }

    bool hasTraced(const QString &path) const
    {
        const QJsonArray trace = overview()["trace"].toArray();
        return std::any_of(trace.begin(), trace.end(),
                           [&path](const QJsonValue &step) { return step["detail"] == path; });
    }

    QTemporaryDir m_project;
    TestDatabase m_storage;
    std::unique_ptr<SettingsStore> m_settings = std::move(*loadSettings(m_storage.folder.path(), {}));
    std::unique_ptr<Hub> m_hub;
    std::unique_ptr<PatrolScene> m_scene;
    int m_skippedSeconds = 0;
    int m_markers = 0;
};

} // namespace cr::test
