#include "frontends/desktop/Shell.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QPalette>
#include <QStyleHints>

namespace cr::desktop {
namespace {

bool systemIsDark()
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    return QGuiApplication::styleHints()->colorScheme() == Qt::ColorScheme::Dark;
#else
    return QGuiApplication::palette().window().color().lightness() < 128;
#endif
}

} // namespace

Shell::Shell(const Context &context)
    : m_settings(context.settings), m_overview(Overview::of(context.hub)), m_noticeRows(this)
{
    // Deferred, so that changes which come together never show a state between them.
    m_soon.setSingleShot(true);
    connect(&context.hub.roster, &Roster::overviewChanged, &m_soon, qOverload<>(&QTimer::start));
    connect(&context.hub.inbox, &Inbox::changed, &m_soon, qOverload<>(&QTimer::start));
    connect(&m_soon, &QTimer::timeout, this, [this, &hub = context.hub] {
        if (const Overview now = Overview::of(hub); std::exchange(m_overview, now) != now)
            emit overviewChanged();
    });
    connect(&m_settings, &SettingsStore::changed, this, &Shell::settingsChanged);
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, &Shell::settingsChanged);
#endif
}

QString Shell::tone() const
{
    static const QStringList tones{"absent", "idle", "working", "waiting", "failed"};
    return tones.at(static_cast<int>(m_overview.state));
}

bool Shell::isDark() const
{
    const Settings::Theme theme = m_settings.current().theme;
    return theme == Settings::Theme::System ? systemIsDark() : theme == Settings::Theme::Dark;
}

void Shell::post(const Notice &notice)
{
    m_notices.removeIf([&notice](const Notice &other) { return other.id == notice.id; });
    m_notices.append(notice);
    showNotices();
    emit posted(notice);
}

void Shell::dismiss(const QString &noticeId)
{
    m_notices.removeIf([noticeId](const Notice &notice) { return notice.id == noticeId; });
    showNotices();
}

void Shell::setPaused(bool paused)
{
    const auto stored = m_settings.set(setting::remotePaused, paused ? QString("true") : QString());
    if (stored) {
        dismiss("pause");
        return;
    }
    post({"pause", paused ? tr("Remote control is still on") : tr("Remote control is still paused"),
          stored.error().message, SettingsScreen});
    emit settingsChanged(); // A switch that has moved goes back.
}

void Shell::open(int screen, const QString &chatId)
{
    emit openWanted(static_cast<Screen>(screen), chatId);
}

void Shell::quit()
{
    QCoreApplication::quit();
}

void Shell::copy(const QString &text)
{
    QGuiApplication::clipboard()->setText(text);
}

QString Shell::addressOf(const QString &link) const
{
    const QUrl url(link);
    const bool isAllowed = url.isValid() && QStringList{"http", "https", "mailto"}.contains(url.scheme());
    return isAllowed ? url.toString(QUrl::FullyEncoded) : QString();
}

void Shell::openInBrowser(const QString &link) const
{
    if (const QString address = addressOf(link); !address.isEmpty())
        QDesktopServices::openUrl(QUrl(address));
}

void Shell::showNotices()
{
    QList<QVariantMap> rows;
    for (const Notice &notice : std::as_const(m_notices))
        rows.append({{"id", notice.id},
                     {"title", notice.title},
                     {"text", notice.text},
                     {"screen", static_cast<int>(notice.screen)}});
    m_noticeRows.setRows(rows);
}

} // namespace cr::desktop
