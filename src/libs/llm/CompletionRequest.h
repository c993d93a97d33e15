#pragma once

#include "base/Result.h"

#include <QJsonArray>

#include <functional>

namespace cr::code {
inline constexpr char noModel[] = "no_model";
inline constexpr char modelFailed[] = "model_failed";
} // namespace cr::code

namespace cr::llm {

enum class Tier {
    Routing, ///< The cheapest, for small chores.
    Execution,
    Verifying,
    Embedding,
};

struct CompletionRequest {
    Tier tier = Tier::Routing;
    QString instructions;
    QString text;
    /// Optional: gets the answer as it grows. Once it has had a part, a failure is final.
    std::function<void(const QString &more)> onText;
};

using Answered = std::function<void(const Result<QString> &)>;

struct ToolRequest {
    QString id;
    QString name;
    QString arguments; ///< As the model wrote them, so perhaps not JSON.
};

struct Message {
    QString role; ///< system, user, assistant or tool.
    QString text;
    QList<ToolRequest> calls;
    QString callId; ///< The call that a tool's message answers.
};

/// A conversation that the model is to continue.
struct Turn {
    QList<Message> messages;
    QJsonArray tools;
    std::optional<double> temperature;
    std::function<void(const QString &more)> onText;
    /// If this is set, an answer that is cut is asked for again, and this says to forget its text.
    std::function<void()> onRestart;
    bool mayBeCut = false; ///< An answer that runs into the model's own limit is no failure.
};

using Vectors = QList<QList<float>>;

QJsonObject toJson(const Message &message);
Message messageFrom(const QJsonValue &json);

} // namespace cr::llm
