#pragma once

#include <QByteArray>

// The rules that we give Cursor's agents. The file ends in a digest of itself, so any version of ours can be
// told from one that the user has edited.
namespace cr::rules_file {

QByteArray current();
bool isUnedited(const QByteArray &bytes);

} // namespace cr::rules_file
