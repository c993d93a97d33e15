#pragma once

#include "libs/dictation/ControlWords.h"
#include "services/operators/OperatorContext.h"

namespace cr {

/// What would become of a dictated text. Making one changes nothing.
struct Preview {
    dictation::Spoken
        spoken;        ///< Its text is cleaned, and its mode is a suggestion that differs from the chat's.
    QStringList steps; ///< Those that changed the text.
    QString suspect;   ///< Words in it that may not be the user's.
    QString tier;      ///< planning or execution, with a mode.
    bool isWorthShowing = false; ///< If not, the text goes as it was typed.
    bool isModeNamed = false;    ///< By a slash command, so the text must not go before the mode is set.

    /// What to tell the user.
    QString proposal() const;
};

QJsonObject toJson(const Preview &preview);

/// The prompt pipeline. It only ever proposes: the user sends, or undoes.
class Dictation
{
public:
    Dictation(const OperatorContext &context, llm::Client &model) : m_context(context), m_model(model) {}

    Preview preview(const QString &chatId, const QString &text) const;
    /// One at a time for each asker: a new one cancels the last. One that has touched code or a path is
    /// refused.
    void rewrite(const QString &askerId, const QString &text, const llm::Answered &reply);
    void cancelRewrite(const QString &askerId);
    /// Sets Cursor's mode, and the first of its models that fits the mode's tier. Says what was set.
    void applyMode(const Actor &actor, const QString &chatId, const QString &mode, const llm::Answered &done);

private:
    struct Rewrite : QObject {
        llm::Answered done;
    };

    void applyTier(const Actor &actor, const QString &chatId, const QString &mode, const llm::Answered &done);

    const OperatorContext &m_context;
    llm::Client &m_model;
    QHash<QString, std::shared_ptr<Rewrite>> m_rewrites; ///< By asker.
};

} // namespace cr
