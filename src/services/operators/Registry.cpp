#include "services/operators/Registry.h"

#include "storage/Database.h"

#include <algorithm>

namespace cr {
namespace {

using State = Operator::State;

constexpr qsizetype maxRetired = 30;

bool isSameName(const QString &left, const QString &right)
{
    return left.compare(right, Qt::CaseInsensitive) == 0;
}

void fillForeground(QList<Operator> &operators, const Operator &changed)
{
    const auto has = [&changed](State state) {
        return [&changed, state](const Operator &one) {
            return one.id != changed.id && one.project.key == changed.project.key && one.state == state;
        };
    };
    const auto active = std::ranges::find_if(operators, has(State::Active));
    if (active != operators.end() && changed.state == State::Active)
        active->state = State::Background;
    if (active != operators.end() || changed.state == State::Active)
        return;
    const auto next = changed.state == State::Background
                          ? std::ranges::find(operators, changed.id, &Operator::id)
                          : std::ranges::find_if(operators, has(State::Background));
    if (next != operators.end())
        next->state = State::Active;
}

/// A parent stays, since its preset limits its children's.
QString oldestForgettable(const QList<Operator> &operators)
{
    if (std::ranges::count(operators, false, &Operator::isLive) <= maxRetired)
        return {};
    const auto oldest = std::ranges::find_if(operators, [&operators](const Operator &one) {
        return !one.isLive() && std::ranges::count(operators, one.id, &Operator::parentId) == 0;
    });
    return oldest == operators.end() ? QString() : oldest->id;
}

} // namespace

Registry::Registry(Database &database) : m_database(database)
{
    for (const QSqlRecord &row : database.rowsOrNone("SELECT * FROM operators ORDER BY sequence")) {
        const auto text = [&row](const QString &column) { return row.value(column).toString(); };
        // If one was still starting when we ended, its task is in the outbox or its chat, or else stays
        // listed here.
        const qsizetype state = operatorStateNames().indexOf(text("state"));
        const State interrupted = text("chat_id").isEmpty() ? State::Failed : State::Background;
        m_operators.append({text("id"),
                            text("name"),
                            text("role"),
                            text("task"),
                            text("parent_id"),
                            text("chat_id"),
                            {text("project_key"), text("project")},
                            state > 0 ? static_cast<State>(state) : interrupted,
                            row.value("is_paused_by_user").toBool()});
    }
}

QList<Operator> Registry::live() const
{
    QList<Operator> some = m_operators;
    some.removeIf([](const Operator &one) { return !one.isLive(); });
    return some;
}

QList<Operator> Registry::liveIn(const Project &project) const
{
    QList<Operator> some = live();
    some.removeIf([&project](const Operator &one) { return one.project.key != project.key; });
    return some;
}

QStringList Registry::liveNames() const
{
    QStringList names;
    for (const Operator &one : live())
        names.append(one.name);
    return names;
}

std::optional<Operator> Registry::byId(const QString &id) const
{
    const auto found = std::ranges::find(m_operators, id, &Operator::id);
    return found == m_operators.end() ? std::nullopt : std::optional(*found);
}

std::optional<Operator> Registry::liveOf(const QString &chatId) const
{
    const auto found = std::ranges::find_if(m_operators, [&chatId](const Operator &one) {
        return one.isLive() && !chatId.isEmpty() && one.chatId == chatId;
    });
    return found == m_operators.end() ? std::nullopt : std::optional(*found);
}

Result<Operator> Registry::find(const QString &nameOrId, const Director &director) const
{
    QStringList others;
    for (const Operator &one : director.isAgent() ? liveIn({director.agentProjectKey}) : live()) {
        if (one.id != nameOrId && !isSameName(one.name, nameOrId.trimmed()))
            others.append(one.name);
        else if (one.state == State::Starting)
            return Error{"in_progress", tr("%1 is still starting. Try again in a moment.").arg(one.name)};
        else
            return one;
    }
    return Error{
        code::unknownOperator,
        tr("There is no operator \"%1\".").arg(nameOrId.simplified().left(40)) + u' ' +
            (others.isEmpty() ? tr("Start one first.") : tr("Choose from %1.").arg(others.join(", ")))};
}

QList<Operator> Registry::ancestorsOf(const Operator &one) const
{
    QList<Operator> ancestors;
    for (auto parent = byId(one.parentId); parent && ancestors.size() < m_operators.size();
         parent = byId(parent->parentId))
        ancestors.append(*parent);
    return ancestors;
}

QString Registry::freeName(const QString &wanted, const QString &reserved) const
{
    static const QStringList pool{"Alpha", "Beta", "Gamma", "Delta", "Epsilon", "Zeta", "Eta", "Theta"};
    const QStringList taken = liveNames() + QStringList{reserved};
    for (int number = 1;; ++number) {
        QString name = wanted.isEmpty() ? pool.value(number - 1, "Operator" + QString::number(number))
                       : number == 1    ? wanted
                                        : wanted + QString::number(number);
        if (!taken.contains(name, Qt::CaseInsensitive))
            return name;
    }
}

Result<> Registry::put(const Operator &changed)
{
    QList<Operator> next = m_operators;
    if (const auto known = std::ranges::find(next, changed.id, &Operator::id); known != next.end())
        *known = changed;
    else
        next.append(changed);
    fillForeground(next, changed);
    const QString forgotten = oldestForgettable(next);
    next.removeIf([&forgotten](const Operator &one) { return one.id == forgotten; });

    auto stored = m_database.transaction([&]() -> Result<> {
        for (const Operator &one : std::as_const(next)) {
            if (auto written = one.project.key == changed.project.key ? write(one) : Result<>(); !written)
                return written;
        }
        return m_database.run("DELETE FROM operators WHERE id = ?", {forgotten});
    });
    // What has failed to start must give up its place, stored or not.
    if (stored || changed.state == State::Failed) {
        m_operators = next;
        emit this->changed();
    }
    return stored;
}

Result<> Registry::setState(const QString &id, State state)
{
    auto one = byId(id);
    if (!one || !one->isLive())
        return Error{code::unknownOperator, tr("That operator has retired meanwhile.")};
    one->state = state;
    return put(*one);
}

Result<> Registry::write(const Operator &one)
{
    return m_database.run("REPLACE INTO operators VALUES ((SELECT sequence FROM operators WHERE id = ?), ?, "
                          "?, ?, ?, ?, ?, ?, ?, ?, ?)",
                          {one.id, one.id, one.name, one.role, one.task, one.parentId, one.chatId,
                           one.project.key, one.project.name,
                           operatorStateNames().at(static_cast<int>(one.state)), one.isPausedByUser});
}

} // namespace cr
