#pragma once

#include "libs/llm/CompletionRequest.h"

#include <QUrl>

namespace cr {
struct Settings;
}

namespace cr::llm {

struct Endpoint {
    QString url; ///< Empty for OpenAI's.
    QString key; ///< Empty for the stored one, or none.
    QString model;

    /// Without a slash at its end.
    Result<QUrl> address() const;
};

Endpoint endpointFor(const Settings &settings, Tier tier);

} // namespace cr::llm
