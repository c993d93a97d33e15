#pragma once

#include "libs/http/GuardedListener.h"

namespace cr::http {

/// Windows lets one program listen on 127.0.0.1 while another has that port on the wildcard, and gives the
/// first all the calls. So this holds that address, and hands its connections to the wildcard's listener.
class LoopbackListener : public QTcpServer
{
public:
    explicit LoopbackListener(GuardedListener &wildcard) : QTcpServer(&wildcard), m_wildcard(wildcard) {}

protected:
    void incomingConnection(qintptr descriptor) override
    {
        m_wildcard.incomingConnection(descriptor);
        emit m_wildcard.newConnection();
    }

private:
    GuardedListener &m_wildcard;
};

} // namespace cr::http
