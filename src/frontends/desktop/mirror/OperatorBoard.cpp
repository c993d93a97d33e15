#include "frontends/desktop/mirror/OperatorBoard.h"

#include "frontends/desktop/Parts.h"
#include "services/operators/AgentScreen.h"

namespace cr::desktop {
namespace {

QString screenText(const QString &chatId, const Hub &hub)
{
    constexpr qsizetype maxOfEach = 5;
    const auto screen = AgentScreen::of(chatId, hub);
    if (!screen)
        return screen.error().message;
    QStringList lines;
    for (const Event &event : screen->activity) {
        if (event.kind == agent_event::activity && lines.size() < maxOfEach)
            lines.append(event.at.toLocalTime().toString("HH:mm  ") + event.detail.simplified());
    }
    for (const QString &decision : screen->decisions.mid(0, maxOfEach))
        lines.append(OperatorBoard::tr("Decided: %1").arg(decision.simplified()));
    if (!screen->files.isEmpty())
        lines.append(OperatorBoard::tr("Files: %1").arg(screen->files.join(", ").simplified()));
    return lines.join(u'\n');
}

} // namespace

OperatorBoard::OperatorBoard(Drive &drive, QObject *parent) : QObject(parent), m_drive(drive), m_rows(this)
{
    connect(&m_refresh, &QTimer::timeout, this, &OperatorBoard::list);
    connect(&drive, &Drive::changed, this, [this] {
        if (isShown())
            list();
        emit changed();
    });
}

void OperatorBoard::open(const QString &chatId)
{
    m_chatId = chatId.isEmpty() ? chatAtHand(m_drive.context.hub.roster) : chatId;
    m_outcome.clear();
    m_refresh.start(std::chrono::seconds(2));
    list();
    emit changed();
}

void OperatorBoard::close()
{
    m_refresh.stop();
    emit changed();
}

QString OperatorBoard::project() const
{
    return chat() ? chat()->project.simplified() : QString();
}

bool OperatorBoard::canSpawn() const
{
    return chat() && chat()->can(Ability::NewChat);
}

QString OperatorBoard::memory() const
{
    const Result<QString> text = chat() && isShown() ? m_drive.memory.of(projectOf(*chat())) : QString();
    return text ? *text : QString();
}

void OperatorBoard::setMemory(const QString &text)
{
    const Result<> stored = chat() ? m_drive.memory.set(projectOf(*chat()), text) : missingChat(m_chatId);
    m_outcome = stored ? tr("The memory is saved.") : stored.error().message;
    emit changed();
}

void OperatorBoard::spawn(const QString &task, const QString &preset)
{
    carryOut({.action = "spawn", .task = task, .chatId = m_chatId, .preset = preset});
}

void OperatorBoard::direct(const QString &action, const QString &id, const QString &targetId)
{
    carryOut({action, id, targetId});
}

void OperatorBoard::carryOut(const Direction &direction)
{
    m_isBusy = true;
    emit changed();
    m_drive.operators.carryOut(
        direction, {deskActor},
        [self = QPointer(this), action = direction.action](const Result<Directed> &result) {
            if (!self)
                return;
            self->m_isBusy = false;
            self->m_outcome = result ? result->message : result.error().message;
            emit self->changed();
            if (result && action == "spawn")
                emit self->spawned();
        });
}

void OperatorBoard::list()
{
    QList<QVariantMap> rows;
    for (const Operator &one : m_drive.registry.live()) {
        QVariantList targets;
        for (const Operator &other : m_drive.registry.liveIn(one.project)) {
            if (other.id != one.id)
                targets.append(QVariantMap{{"id", other.id}, {"name", other.name}});
        }
        QVariantMap row = m_drive.operators.describe(one).toVariantMap();
        row.insert(
            {{"screen", one.chatId.isEmpty() ? QString() : screenText(one.chatId, m_drive.context.hub)},
             {"targets", targets}});
        rows.append(row);
    }
    m_rows.setRows(rows);
}

} // namespace cr::desktop
