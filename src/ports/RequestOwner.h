#pragma once

#include "base/Result.h"
#include "model/Request.h"

#include <functional>

namespace cr {

/// Tells whether an action has had its effect. The hub asks again whenever a chat changes.
using EffectCheck = std::function<bool()>;

/// Called exactly once: with an error if nothing was done, or with an effect if the action may have landed.
using ActionCallback = std::function<void(Result<EffectCheck>)>;

/// Anything that posts to the inbox.
class RequestOwner
{
public:
    virtual ~RequestOwner() = default;

    /// Presses `action`, but only if `request` is still exactly what the user was shown.
    /// `typed` goes into the action's text box, if it has one.
    virtual void answer(const Request &request, const Action &action, const QString &typed,
                        ActionCallback acted) = 0;
};

struct Assessment {
    Risk risk;
    std::optional<Action> extraAction; ///< The assessor's own, which it also answers.
    bool isAutoAnswered = false;       ///< The assessor is answering it, so it needs nobody.

    bool operator==(const Assessment &) const = default;
};

/// Judges each command and each diff that is posted to the inbox.
class Assessor : public RequestOwner
{
public:
    virtual Risk judge(const Request &request) const = 0;
    /// Whether the user has allowed the request's command for good.
    virtual bool isAllowedByRule(const Request &request) const = 0;
    /// `request` has its handles. This must not call back into the inbox.
    virtual Assessment assess(const Request &request) = 0;
};

} // namespace cr
