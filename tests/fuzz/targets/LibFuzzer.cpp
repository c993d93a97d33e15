#include "fuzz/targets/Targets.h"

#include <QCoreApplication>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
    static int noArguments = 0;
    [[maybe_unused]] static const auto *const application = new QCoreApplication(noArguments, nullptr);
    static const cr::fuzz::Target target = cr::fuzz::targets().value(qEnvironmentVariable("FUZZ_TARGET"));
    if (!target)
        qFatal("FUZZ_TARGET must name a folder in tests/fuzz/corpus.");
    const QString broken = target(QByteArray(data, static_cast<qsizetype>(size)));
    if (!broken.isEmpty())
        qFatal("%s", qUtf8Printable(broken));
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    return 0;
}
