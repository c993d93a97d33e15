#pragma once

#include "libs/llm/CompletionRequest.h"

#include <QStringList>

namespace cr::agent {

/// A rough count, which needs no tokenizer.
inline constexpr qsizetype charactersInAToken = 4;

/// What the model has said and been told, kept within a budget. A call and its results stay or go together.
class Conversation
{
public:
    struct Budget {
        qsizetype tokens = 0;
        double summaryRatio = 1; ///< Above this share of them, the older part is summed up.
    };

    /// A result that answers no call of the latest turn is dropped.
    void add(const llm::Message &message);

    /// What to send. `task` is said again once its own message may have gone. A call that a crash has left
    /// open gets a result that says so.
    QList<llm::Message> fit(const QString &instructions, const QString &task, const Budget &budget);

    /// A line for each of the latest messages.
    QString digest(qsizetype maxCharacters) const;

private:
    /// A message, and the results of its calls.
    using Exchange = QList<llm::Message>;

    void foldOldest();
    QList<llm::Message> assemble(const QString &instructions, const QString &task,
                                 const Budget &budget) const;

    QList<Exchange> m_exchanges;
    QString m_summary;
};

qsizetype tokensIn(const QList<llm::Message> &messages);

} // namespace cr::agent
