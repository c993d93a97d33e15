#pragma once

#include <QTest>

#include <functional>
#include <memory>

namespace cr::test {

using TestFactory = std::function<std::unique_ptr<QObject>()>;

QList<TestFactory> &testFactories();

/// A module whose tests need more than a QCoreApplication replaces this before main() runs.
using ApplicationFactory = std::unique_ptr<QObject> (*)(int &argc, char **argv);
ApplicationFactory &applicationFactory();

/// A variable of this type adds the test class to its module's program.
template <typename TestClass>
struct Registered {
    Registered() noexcept
    {
        testFactories().append([] { return std::make_unique<TestClass>(); });
    }
};

} // namespace cr::test
