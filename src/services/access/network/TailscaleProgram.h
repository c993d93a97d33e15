#pragma once

#include "base/Result.h"
#include "services/access/network/ServeConfig.h"

#include <QUrl>

// Talks to Tailscale through its command line. All of it blocks.
namespace cr::tailscale {

struct DesiredState {
    QString programPath; ///< Empty for its usual places.
    QString target;      ///< What is to be served. Empty for nothing.
    ServedPort ours;     ///< What we set up earlier, which alone we may change or remove.
    QUrl lastUrl; ///< Where phones expect it. The consent holds for no other name, which may be another
                  ///< tailnet's.
};

struct State {
    /// The first step that is not done.
    enum class Step { Install, SignIn, EnableHttps, Serve, None };

    Step step = Step::Install;
    QString complaint; ///< Tailscale's own words for why.
    QString host;
    int port = 0; ///< Where the target is served.
    bool isPublic = false;
    ServedPort ours;
};

/// Looks, and makes what Tailscale serves for us fit the wish.
State bringAbout(const DesiredState &desired);

} // namespace cr::tailscale
