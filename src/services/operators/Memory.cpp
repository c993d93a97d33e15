#include "services/operators/Memory.h"

#include "model/Command.h"
#include "storage/Database.h"

namespace cr {

Result<QString> Memory::of(const Project &project) const
{
    const auto rows =
        m_database.query("SELECT text FROM project_memory WHERE project_key = ?", {project.key});
    if (!rows)
        return rows.error();
    return rows->isEmpty() ? QString() : rows->first().value("text").toString();
}

Result<> Memory::set(const Project &project, const QString &text)
{
    constexpr qsizetype maxLength = 4'000;
    if (text.size() > maxLength)
        return Error{code::badRequest,
                     "A project's memory holds 4,000 characters. Shorten it, or name a file."};
    return m_database.run("REPLACE INTO project_memory VALUES (?, ?)", {project.key, text.trimmed()});
}

QString Memory::paragraphFor(const Project &project) const
{
    const Result<QString> text = of(project);
    return text && !text->isEmpty() ? "\n\nThe user's notes on this project:\n" + *text : QString();
}

} // namespace cr
