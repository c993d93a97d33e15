#pragma once

#include "services/operators/Operator.h"

#include <QObject>

#include <optional>

namespace cr {

class Database;

/// The operators, on disk. A project has at most one in the foreground, and a live one's name is its own.
class Registry : public QObject
{
    Q_OBJECT

public:
    explicit Registry(Database &database);

    /// Oldest first, with the last 30 that have retired.
    const QList<Operator> &all() const { return m_operators; }
    QList<Operator> live() const;
    QList<Operator> liveIn(const Project &project) const;
    QStringList liveNames() const;

    std::optional<Operator> byId(const QString &id) const;
    std::optional<Operator> liveOf(const QString &chatId) const;
    /// One that has started and not retired. The refusal lists those that there are.
    /// An empty `projectKey` stands for every project.
    Result<Operator> find(const QString &nameOrId, const QString &projectKey) const;
    /// Nearest first.
    QList<Operator> ancestorsOf(const Operator &one) const;

    /// `wanted`, with a number if that is taken; for none, the next of Alpha, Beta and so on.
    QString freeName(const QString &wanted, const QString &reserved = {}) const;

    /// Adds or changes one. If that leaves its project with two in the foreground or none, another moves.
    Result<> put(const Operator &changed);
    Result<> setState(const QString &id, Operator::State state);

signals:
    void changed();

private:
    Result<> write(const Operator &one);

    Database &m_database;
    QList<Operator> m_operators;
};

} // namespace cr
