#pragma once

#include "services/operators/Projects.h"

namespace cr {

class Database;

/// What the user wants every operator of a project to know. Agents cannot write to it.
class Memory
{
public:
    explicit Memory(Database &database) : m_database(database) {}

    Result<QString> of(const Project &project) const;
    Result<> set(const Project &project, const QString &text);
    /// As the end of a prompt; empty if there is none.
    QString paragraphFor(const Project &project) const;

private:
    Database &m_database;
};

} // namespace cr
