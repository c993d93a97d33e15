#pragma once

#include "libs/policy/Values.h"

namespace cr::policy {

/// Recognises our programs, our data folder and Cursor's port.
class OwnNames
{
public:
    explicit OwnNames(const QStringList &names);

    /// Looks through quotes and escapes. A number counts only if no other digit touches it.
    bool areIn(const QString &text) const;
    /// Also finds a folder by a relative path, and a folder or a program by a wildcard.
    bool areReachedBy(const Value &value, const Place &place) const;

private:
    QStringList m_numbers;
    /// Without quotes and slashes.
    QStringList m_texts;
    QStringList m_programs;
    /// Plain.
    QStringList m_folders;
};

} // namespace cr::policy
