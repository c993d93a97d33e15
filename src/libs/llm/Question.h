#pragma once

#include "base/Result.h"

#include <functional>

namespace cr::code {
inline constexpr char noModel[] = "no_model";
inline constexpr char modelFailed[] = "model_failed";
} // namespace cr::code

namespace cr::llm {

enum class Tier {
    Routing, ///< The cheapest, for small chores.
    Execution,
};

struct Question {
    Tier tier = Tier::Routing;
    QString instructions;
    QString text;
    /// Optional: gets the answer as it grows. Once it has had a part, a failure is final.
    std::function<void(const QString &more)> onText;
};

using Answered = std::function<void(const Result<QString> &)>;

} // namespace cr::llm
