#include "libs/llm/Endpoint.h"

#include "settings/Settings.h"

namespace cr::llm {
namespace {

QString firstSet(const QString &preferred, const QString &fallback)
{
    return preferred.isEmpty() ? fallback : preferred;
}

/// Ark's key goes only to Ark's address.
Endpoint mainEndpoint(const Settings &settings)
{
    const QString arkUrl = firstSet(settings.arkUrl, "https://ark.cn-beijing.volces.com/api/v3");
    const bool hasOnlyArkKey = settings.modelKey.isEmpty() && !settings.arkKey.isEmpty();
    if (settings.modelUrl == arkUrl ||
        (settings.modelUrl.isEmpty() && (hasOnlyArkKey || !settings.arkUrl.isEmpty())))
        return {arkUrl, firstSet(settings.arkKey, settings.modelKey),
                firstSet(settings.arkModel, settings.model)};
    return {settings.modelUrl, settings.modelKey, settings.model};
}

} // namespace

Result<QUrl> Endpoint::address() const
{
    QUrl parsed(firstSet(url, "https://api.openai.com/v1"), QUrl::StrictMode);
    if ((parsed.scheme() != "https" && parsed.scheme() != "http") || parsed.host().isEmpty())
        return Error{code::noModel,
                     "OPENAI_BASE_URL is not a web address, or Ark's or the verifier's is not; "
                     "set it to one such as http://127.0.0.1:11434/v1."};
    if (parsed.path().endsWith(u'/'))
        parsed.setPath(parsed.path().chopped(1));
    return parsed;
}

Endpoint endpointFor(const Settings &settings, Tier tier)
{
    Endpoint main = mainEndpoint(settings);
    switch (tier) {
    case Tier::Routing:
        return {main.url, main.key, firstSet(settings.routingModel, main.model)};
    case Tier::Verifying: {
        const QString url = firstSet(settings.verifierUrl, main.url);
        return {url, firstSet(settings.verifierKey, url == main.url ? main.key : QString()),
                firstSet(settings.verifierModel, main.model)};
    }
    case Tier::Embedding:
        return {main.url, main.key, settings.embeddingModel};
    case Tier::Execution:
        break;
    }
    return main;
}

} // namespace cr::llm
