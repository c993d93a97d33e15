#include "support/TestMain.h"

#include <QCoreApplication>

#include <cstdlib>

QList<cr::test::TestFactory> &cr::test::testFactories()
{
    static QList<TestFactory> factories;
    return factories;
}

cr::test::ApplicationFactory &cr::test::applicationFactory()
{
    static ApplicationFactory factory = [](int &argc, char **argv) -> std::unique_ptr<QObject> {
        return std::make_unique<QCoreApplication>(argc, argv);
    };
    return factory;
}

/// A first argument that names a test class runs only that one. The rest go to Qt Test.
int main(int argc, char *argv[])
{
    const auto application = cr::test::applicationFactory()(argc, argv);
    QStringList arguments = QCoreApplication::arguments();
    const QString only = arguments.value(1).endsWith("Test") ? arguments.takeAt(1) : QString();

    int classesRun = 0;
    int failures = 0;
    for (const auto &makeTest : std::as_const(cr::test::testFactories())) {
        const auto test = makeTest();
        if (!only.isEmpty() && only != QLatin1String(test->metaObject()->className()))
            continue;
        // moc finds no slots in a class where a raw string has confused it, and Qt Test would pass that.
        if (test->metaObject()->methodCount() == test->metaObject()->methodOffset())
            qFatal("%s has no tests.", test->metaObject()->className());
        ++classesRun;
        try {
            failures += QTest::qExec(test.get(), arguments);
        } catch (const std::exception &) {
            // Qt Test has reported it. Its handler of the abort that would follow loops for ever.
            std::_Exit(1);
        }
    }
    return classesRun > 0 && failures == 0 ? 0 : 1;
}
