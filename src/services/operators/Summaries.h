#pragma once

#include "libs/llm/Client.h"
#include "model/Element.h"

namespace cr {

/// The text of the last answer to the last prompt; empty if there is none yet.
QString latestAnswerIn(const Messages &messages);

/// The first sentences, on one line and within `maxLength` characters.
QString openingOf(const QString &text, int sentences, qsizetype maxLength);

/// Shortens agents' words with the model, if the user has allowed that.
class Summaries : public QObject
{
public:
    Summaries(llm::Client &model, const Settings &settings) : m_model(model), m_settings(settings) {}

    /// Calls back once, perhaps before it returns: with `fallback` if no model may or can do it.
    void summarise(llm::Tier tier, const QString &wish, const QString &text, const QString &fallback,
                   const std::function<void(const QString &)> &done);

private:
    llm::Client &m_model;
    const Settings &m_settings;
};

} // namespace cr
