#include "fuzz/targets/Targets.h"

#include "hub/Hub.h"
#include "support/TestDatabase.h"

#include <QCoreApplication>

namespace cr::fuzz {

const QMap<QString, Target> &targets()
{
    static const QMap<QString, Target> all{{"env-file", tryEnvFile},    {"packets", tryPackets},
                                           {"policy", tryPolicy},       {"reports", tryReports},
                                           {"sanitiser", trySanitiser}, {"splitter", trySplitter}};
    return all;
}

Hub &emptyHub()
{
    static std::optional<test::TestDatabase> storage(std::in_place);
    static std::unique_ptr<Hub> hub = [] {
        // Both must go before the application does.
        qAddPostRoutine([] {
            hub.reset();
            storage.reset();
        });
        return std::move(*Hub::open(*storage->database));
    }();
    return *hub;
}

} // namespace cr::fuzz
