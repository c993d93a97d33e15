// secrets_probe DATA_DIR read|write|remove NAME [VALUE]: one call on the real keychain. It prints the value,
// "ok", "unset" or the error's code. QtKeychain settles on a back end once in each process.
#include "platform/Console.h"
#include "platform/keychain/SystemKeychain.h"
#include "storage/Secrets.h"

#include <QCoreApplication>
#include <QTimer>

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments();
    cr::SystemKeychain keychain;
    cr::Secrets secrets(words.value(1), keychain);

    const auto finish = [](const QString &line) {
        cr::console::printLine(line);
        QCoreApplication::quit();
    };
    const auto report = [finish](const cr::Result<> &done) {
        finish(done ? QString("ok") : done.error().code);
    };
    QTimer::singleShot(0, &secrets, [&] {
        if (words.value(2) == "write")
            secrets.write(words.value(3), words.value(4), report);
        else if (words.value(2) == "remove")
            secrets.remove(words.value(3), report);
        else
            secrets.read(words.value(3), [finish](const cr::Result<std::optional<QString>> &value) {
                finish(value ? value->value_or("unset") : value.error().code);
            });
    });
    return QCoreApplication::exec();
}
