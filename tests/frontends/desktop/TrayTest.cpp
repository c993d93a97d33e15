#include "frontends/desktop/tray/Tray.h"
#include "frontends/desktop/DesktopScene.h"
#include "frontends/desktop/Theme.h"
#include "frontends/desktop/tray/Icons.h"
#include "support/TestMain.h"

#include <QApplication>

#include <cmath>

using namespace cr;
using namespace cr::desktop;

class TrayTest : public QObject
{
    Q_OBJECT

    static QStringList menuEntries()
    {
        QStringList entries;
        for (QWidget *window : QApplication::topLevelWidgets()) {
            auto *menu = qobject_cast<QMenu *>(window);
            if (!menu)
                continue;
            emit menu->aboutToShow();
            for (const QAction *action : menu->actions())
                entries.append(action->text());
        }
        entries.removeAll(QString());
        return entries;
    }

    /// How many pixels one icon covers and the other does not, at the smallest size.
    static int outlineDifference(const QIcon &one, const QIcon &other)
    {
        const QImage left = one.pixmap(16).toImage();
        const QImage right = other.pixmap(16).toImage();
        int differing = 0;
        for (int at = 0; at < 16 * 16; ++at)
            differing +=
                (qAlpha(left.pixel(at % 16, at / 16)) > 127) != (qAlpha(right.pixel(at % 16, at / 16)) > 127);
        return differing;
    }

    /// WCAG's ratio, of `ink` laid over `surface`.
    static double contrast(const QColor &ink, const QColor &surface)
    {
        const auto luminance = [&surface](const QColor &colour) {
            const auto linear = [alpha = colour.alphaF()](double top, double below) {
                const double value = top * alpha + below * (1 - alpha);
                return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
            };
            return 0.05 + 0.2126 * linear(colour.redF(), surface.redF()) +
                   0.7152 * linear(colour.greenF(), surface.greenF()) +
                   0.0722 * linear(colour.blueF(), surface.blueF());
        };
        const double ratio = luminance(ink) / luminance(surface);
        return std::max(ratio, 1 / ratio);
    }

private slots:
    void tellsTheFiveStatesApartAndNeverAFalseIdle()
    {
        using State = Overview::State;
        test::DesktopScene scene;
        Roster &roster = scene.hub->roster;
        const auto stateWith = [&](AgentStatus status, const Health &health) {
            roster.put(&scene, {.id = "chat", .status = status, .health = health}, {});
            return Overview::of(*scene.hub).state;
        };
        const Window withoutChat{.id = "other", .health = {Health::State::Unreadable, "No chat."}};
        roster.setWindows(&scene, {withoutChat});
        QCOMPARE(Overview::of(*scene.hub).state, State::CannotRead);
        roster.setWindows(&scene, {{.id = "window", .project = "shop", .activeChatId = "chat"}, withoutChat});
        QCOMPARE(stateWith(AgentStatus::Idle, {}), State::Idle);
        QCOMPARE(stateWith(AgentStatus::RunningTool, {}), State::Working);
        QCOMPARE(stateWith(AgentStatus::Idle, {Health::State::Stale, "Frozen."}), State::CannotRead);
        QCOMPARE(Overview::of(*scene.hub).detail, "shop: Frozen.");
        roster.setSource({.name = "Cursor", .health = {Health::State::Disconnected, "Gone."}});
        QCOMPARE(Overview::of(*scene.hub).state, State::NoCursor);
        scene.ask("make");
        QCOMPARE(Overview::of(*scene.hub).state, State::NeedsYou);
    }

    void givesEachStateItsOwnOutline()
    {
        const auto icon = [](int state, int waiting = 1, bool isPaused = false) {
            return trayIcon(static_cast<Overview::State>(state), waiting, isPaused);
        };
        for (int one = 0; one < 5; ++one) {
            for (int other = 0; other < one; ++other)
                QVERIFY(outlineDifference(icon(one), icon(other)) >= 30);
            QVERIFY(icon(one).pixmap(16).toImage() != icon(one, 1, true).pixmap(16).toImage());
        }
        const auto needsYou = static_cast<int>(Overview::State::NeedsYou);
        QVERIFY(icon(needsYou, 1).pixmap(16).toImage() != icon(needsYou, 2).pixmap(16).toImage());
    }

    void listsWaitingAgentsAboveItsEntriesAsPlainText()
    {
        test::DesktopScene scene;
        Shell shell(scene.context);
        const Tray tray(scene.context, shell, [](const QString &) { return false; });
        const QStringList fixed{"&Open",  "&Pair a phone", "Pause &remote control",
                                "&Drive", "&Settings",     "&Quit"};
        QCOMPARE(menuEntries(), fixed);
        scene.hub->roster.put(&scene, {.id = "chat", .title = "Q&A\t<b>", .project = "shop"}, {});
        scene.ask("make");
        QCOMPARE(menuEntries(),
                 QStringList{QString::fromUtf16(u"shop / Q&&A \u2039b\u203A: Wants to run a command")} +
                     fixed);
    }

    void opensOnlyWebLinksAndSpellsOutTheirHosts()
    {
        test::DesktopScene scene;
        const Shell shell(scene.context);
        QCOMPARE(shell.addressOf(QString::fromUtf16(u"https://\u0430pple.example/")),
                 "https://xn--pple-43d.example/");
        for (const QString &link : QStringList{"file:///etc/passwd", "cursor://run", "//host/share", ""})
            QCOMPARE(shell.addressOf(link), QString());
    }

    void findsAFixedWidthFontForCommands()
    {
        const QFontMetricsF metrics{QFont(Theme().monoFamily())};
        QCOMPARE(metrics.horizontalAdvance("iiii"), metrics.horizontalAdvance("WWWW"));
    }

    void keepsTextLegibleInBothThemes()
    {
        for (const bool isDark : {true, false}) {
            Theme theme;
            theme.setProperty("isDark", isDark);
            for (const QColor &surface : {theme.background(), theme.sunken(), theme.raised(), theme.control(),
                                          theme.goodSurface(), theme.warningSurface(), theme.badSurface()}) {
                for (const QColor &ink : {theme.text(), theme.muted(), theme.accent(), theme.good(),
                                          theme.warning(), theme.bad()})
                    QVERIFY2(contrast(ink, surface) >= 4.5, qPrintable(ink.name() + surface.name()));
            }
            QVERIFY(contrast(theme.accentText(), theme.accent()) >= 4.5);
            QVERIFY(contrast(theme.accentText(), theme.warning()) >= 4.5);
        }
    }
};

const test::Registered<TrayTest> registeredTrayTest;

#include "TrayTest.moc"
