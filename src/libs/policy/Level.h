#pragma once

namespace cr::policy {

/// In order of strictness.
enum class Level { Allow, Log, Ask, Block };

} // namespace cr::policy
