// Prints what a screen reader would find on the desktop, as a JSON array, by asking over AT-SPI.
#include <QCoreApplication>
#include <QDBusArgument>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusObjectPath>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRect>

#include <iostream>

namespace {

constexpr char accessible[] = "org.a11y.atspi.Accessible";

struct Node {
    QDBusConnection bus;
    QString service;
    QString path;

    /// Invalid if the node has gone meanwhile.
    QVariant call(const QString &interface, const QString &method, const QVariantList &arguments = {}) const
    {
        QDBusMessage request = QDBusMessage::createMethodCall(service, path, interface, method);
        request.setArguments(arguments);
        const QDBusMessage reply = bus.call(request);
        return reply.type() == QDBusMessage::ReplyMessage ? reply.arguments().value(0) : QVariant();
    }

    QString property(const QString &name) const
    {
        const QVariant value = call("org.freedesktop.DBus.Properties", "Get", {QString(accessible), name});
        return value.value<QDBusVariant>().variant().toString();
    }

    QList<Node> children() const
    {
        QList<Node> found;
        const QVariant reply = call(accessible, "GetChildren");
        if (!reply.isValid())
            return found;
        const auto list = reply.value<QDBusArgument>();
        for (list.beginArray(); !list.atEnd();) {
            QString childService;
            QDBusObjectPath childPath;
            list.beginStructure();
            list >> childService >> childPath;
            list.endStructure();
            found.append({bus, childService, childPath.path()});
        }
        list.endArray();
        return found;
    }
};

void describe(const Node &node, const QString &window, QJsonArray &all)
{
    // Bits of AtspiStateType.
    constexpr uint checked = 1U << 4U;
    constexpr uint focused = 1U << 12U;
    constexpr uint showing = 1U << 25U;
    const uint state = qdbus_cast<QList<uint>>(node.call(accessible, "GetState")).value(0);
    if ((state & showing) == 0)
        return;
    const QString name = node.property("Name");
    const auto box = qdbus_cast<QRect>(node.call("org.a11y.atspi.Component", "GetExtents", {0U}));
    all.append(QJsonObject{{"window", window.isNull() ? name : window},
                           {"isWindow", window.isNull()},
                           {"role", node.call(accessible, "GetRoleName").toString()},
                           {"name", name},
                           {"description", node.property("Description")},
                           {"isChecked", (state & checked) != 0},
                           {"isFocused", (state & focused) != 0},
                           {"box", QJsonArray{box.x(), box.y(), box.width(), box.height()}}});
    for (const Node &child : node.children())
        describe(child, window.isNull() ? QString("") + name : window, all);
}

} // namespace

int main(int argc, char *argv[])
{
    const QCoreApplication application(argc, argv);
    const Node launcher{QDBusConnection::sessionBus(), "org.a11y.Bus", "/org/a11y/bus"};
    const QString address = launcher.call("org.a11y.Bus", "GetAddress").toString();
    if (address.isEmpty()) {
        std::cerr << "There is no accessibility bus; install at-spi2-core.\n";
        return 1;
    }
    const Node desktop{QDBusConnection::connectToBus(address, "a11y"), "org.a11y.atspi.Registry",
                       "/org/a11y/atspi/accessible/root"};
    QJsonArray all;
    for (const Node &program : desktop.children()) {
        for (const Node &window : program.children())
            describe(window, {}, all);
    }
    std::cout << QJsonDocument(all).toJson(QJsonDocument::Compact).toStdString();
    return 0;
}
