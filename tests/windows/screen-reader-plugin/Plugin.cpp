// Qt loads this into the tray app when QT_QPA_GENERIC_PLUGINS names it. It tells screen_reader what the app
// offers to a screen reader. Wine's UI Automation takes seconds for that, and does not say what is ticked.
#include <QAccessible>
#include <QGenericPlugin>
#include <QGuiApplication>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocalServer>
#include <QLocalSocket>
#include <QWindow>

#include <qt_windows.h>

namespace {

/// The names that AT-SPI has for them.
QString roleName(QAccessible::Role role)
{
    static const QMap<QAccessible::Role, QString> names{
        {QAccessible::Button, "push button"}, {QAccessible::CheckBox, "check box"},
        {QAccessible::ComboBox, "combo box"}, {QAccessible::EditableText, "text"},
        {QAccessible::Heading, "heading"},    {QAccessible::ListItem, "list item"},
        {QAccessible::StaticText, "label"}};
    return names.value(role, "other");
}

void describe(const QAccessibleInterface *node, const QString &window, QJsonArray &all)
{
    if (!node || node->state().invisible || node->state().offscreen)
        return;
    const QString name = node->text(QAccessible::Name);
    const QRect box = node->rect();
    all.append(QJsonObject{{"window", window.isNull() ? name : window},
                           {"isWindow", window.isNull()},
                           {"role", roleName(node->role())},
                           {"name", name},
                           {"description", node->text(QAccessible::Description)},
                           {"isChecked", bool(node->state().checked)},
                           {"isFocused", bool(node->state().focused)},
                           {"box", QJsonArray{box.x(), box.y(), box.width(), box.height()}}});
    for (int at = 0; at < node->childCount(); ++at)
        describe(node->child(at), window.isNull() ? QString("") + name : window, all);
}

/// Qt names its controls only once a screen reader has asked for a window.
void activate()
{
    for (const QWindow *window : QGuiApplication::topLevelWindows()) {
        if (window->isVisible() && !QAccessible::isActive())
            SendMessageW(reinterpret_cast<HWND>(window->winId()), WM_GETOBJECT, 0, OBJID_CLIENT);
    }
}

void answer(QLocalSocket *reader)
{
    activate();
    QJsonArray all;
    const QAccessibleInterface *program = QAccessible::queryAccessibleInterface(qApp);
    for (int at = 0; at < program->childCount(); ++at)
        describe(program->child(at), {}, all);
    QObject::connect(reader, &QLocalSocket::disconnected, reader, &QObject::deleteLater);
    reader->write(QJsonDocument(all).toJson(QJsonDocument::Compact) + '\n');
}

} // namespace

class Plugin : public QGenericPlugin
{
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "plugin.json")

public:
    QObject *create(const QString &, const QString &) override
    {
        auto *server = new QLocalServer;
        connect(server, &QLocalServer::newConnection, server, [server] {
            while (QLocalSocket *reader = server->nextPendingConnection())
                answer(reader);
        });
        server->listen(QString("screen-reader-%1").arg(QCoreApplication::applicationPid()));
        return server;
    }
};

#include "Plugin.moc"
