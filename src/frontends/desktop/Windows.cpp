#include "frontends/desktop/Windows.h"

#include "frontends/desktop/models/Caller.h"
#include "frontends/desktop/settings/Pairing.h"
#include "frontends/desktop/settings/Preferences.h"
#include "frontends/desktop/settings/Setup.h"
#include "settings/SettingsStore.h"

#include <QLoggingCategory>
#include <QMessageBox>
#include <QQmlComponent>
#include <QQmlEngine>
#include <QQuickWindow>
#include <QScreen>

namespace cr::desktop {
namespace {

Q_LOGGING_CATEGORY(windowsLog, "cr.desktop")

/// At 150%, a laptop's screen is lower than some of our windows would like to be.
void centreOnScreen(QWindow &window)
{
    const QRect room = window.screen()->availableGeometry().marginsRemoved({8, 40, 8, 8});
    QRect place({}, window.size().boundedTo(room.size()).expandedTo(window.minimumSize()));
    place.moveCenter(room.center());
    window.setGeometry(place);
}

} // namespace

Windows::Windows(Context context, Shell &shell)
    : m_context(std::move(context)), m_shell(shell), m_drafts(m_context.settings.current().dataDir)
{
    connect(&shell, &Shell::openWanted, this, &Windows::open);
}

Windows::~Windows()
{
    m_open.clear();
    // Closed windows are among the children, and all must go before the engine.
    qDeleteAll(findChildren<QWindow *>(Qt::FindDirectChildrenOnly));
}

void Windows::open(Shell::Screen screen, const QString &chatId)
{
    if (screen == Shell::MirrorScreen) {
        raise("MirrorWindow", [this] {
            m_mirror = new Mirror(m_context, m_drafts.drafts());
            connect(m_mirror, &Mirror::draftChanged, this, [this] { m_drafts.noteChange(); });
            return m_mirror;
        });
        if (m_mirror && !chatId.isEmpty())
            m_mirror->show(chatId);
    } else if (screen == Shell::SetupScreen) {
        raise("SetupWindow", [this] { return new Setup(m_context.checks); });
    } else if (screen == Shell::PairingScreen) {
        m_shell.dismiss("address");
        raise("PairingWindow", [this] { return new Pairing(m_context); });
    } else {
        QWindow *settings = raise("SettingsWindow", [this] { return new Preferences(m_context); });
        const QMap<Shell::Screen, QString> pages{{Shell::DevicesScreen, "devices"},
                                                 {Shell::HttpsScreen, "https"},
                                                 {Shell::TelegramScreen, "telegram"}};
        if (settings && pages.contains(screen))
            settings->setProperty("page", pages[screen]);
    }
}

bool Windows::hasInFront(const QString &chatId) const
{
    const QWindow *window = m_open.value("MirrorWindow");
    return window && window->isActive() && m_mirror && !chatId.isEmpty() && m_mirror->chatId() == chatId;
}

QWindow *Windows::raise(const QString &type, const std::function<QObject *()> &makeModel)
{
    QWindow *window = m_open.contains(type) ? m_open[type] : create(type, makeModel());
    if (window) {
        m_open.insert(type, window);
        window->setWindowStates(window->windowStates() & ~Qt::WindowMinimized);
        window->setVisible(true);
        window->raise();
        window->requestActivate();
    }
    return window;
}

QWindow *Windows::create(const QString &type, QObject *model)
{
    QQmlComponent component(&engine(), QUrl("qrc:/CursorRemote/" + type + ".qml"));
    auto *window = qobject_cast<QWindow *>(component.createWithInitialProperties(
        {{"shell", QVariant::fromValue(&m_shell)}, {"model", QVariant::fromValue(model)}}));
    if (!window) {
        delete model;
        qCCritical(windowsLog).noquote() << component.errorString();
        auto *box = new QMessageBox(QMessageBox::Critical, QString(),
                                    Shell::tr("A window cannot be opened; install CursorRemote again.\n\n%1")
                                        .arg(component.errorString()));
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->show();
        return nullptr;
    }
    centreOnScreen(*window);
    window->QObject::setParent(this);
    model->setParent(window);
    connect(window, &QWindow::visibleChanged, this, [this, type, window](bool isVisible) {
        if (!isVisible && m_open.value(type) == window) {
            m_open.remove(type);
            window->deleteLater();
            if (m_open.isEmpty())
                emit lastClosed();
        }
    });
    return window;
}

QQmlEngine &Windows::engine()
{
    if (!m_engine) {
        // The GPU back ends take 90 MB more, for windows that hardly move.
        QQuickWindow::setGraphicsApi(QSGRendererInterface::Software);
        m_engine = std::make_unique<QQmlEngine>();
        m_engine->addImportPath("qrc:/");
        provideOperations(*m_engine, m_context.operations);
    }
    return *m_engine;
}

} // namespace cr::desktop
