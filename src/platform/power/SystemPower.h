#pragma once

#include "platform/Power.h"

#include <QObject>

#include <memory>

namespace cr {

/// Windows' power requests, or logind and UPower.
class SystemPower : public QObject, public Power
{
public:
    void askIsOnMains(std::function<void(bool)> reply) override;
    void stayAwake(const QString &why) override;
    void allowSleep() override { m_request.reset(); }
    bool wasRefused() const override { return m_wasRefused; }

private:
    std::shared_ptr<void> m_request; ///< The system drops the request with this, or with our process.
    bool m_wasRefused = false;
};

} // namespace cr
