#pragma once

#include <QHash>
#include <QHostAddress>

namespace cr::http {

/// Those who have not shown a token yet, and which of them makes room for a newcomer. A paired phone is one
/// of them at first, so a full house must still let it in, and a flood must push out only itself.
template <typename Stranger>
class UnauthenticatedPeers
{
public:
    /// Add the oldest first.
    void add(const QHostAddress &address, Stranger *stranger) { m_byAddress[address].append(stranger); }

    qsizetype countFrom(const QHostAddress &address) const { return m_byAddress.value(address).size(); }
    Stranger *oldestFrom(const QHostAddress &address) const { return m_byAddress.value(address).value(0); }

    /// From the address that has the most; in a tie, not from the newcomer's. Null if there are none.
    Stranger *oldestOfLargestCrowd(const QHostAddress &newcomer) const
    {
        QList<Stranger *> largest = m_byAddress.value(newcomer);
        for (auto crowd = m_byAddress.begin(); crowd != m_byAddress.end(); ++crowd) {
            if (crowd.key() != newcomer && crowd->size() >= largest.size())
                largest = *crowd;
        }
        return largest.value(0);
    }

private:
    QHash<QHostAddress, QList<Stranger *>> m_byAddress;
};

} // namespace cr::http
