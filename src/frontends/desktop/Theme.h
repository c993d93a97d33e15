#pragma once

#include <QColor>
#include <QFontDatabase>
#include <QObject>
#include <QSysInfo>
#include <QtQml/qqmlregistration.h>

namespace cr::desktop {

/// Every colour and size of the desktop app. Each colour has Cursor's dark value, then its light variant;
/// the text colours keep a contrast of 4.5 to 1 on each surface.
class Theme : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_SINGLETON
    Q_PROPERTY(bool isDark MEMBER m_isDark NOTIFY changed)
    Q_PROPERTY(QColor background READ background NOTIFY changed)
    Q_PROPERTY(QColor sunken READ sunken NOTIFY changed)
    Q_PROPERTY(QColor raised READ raised NOTIFY changed)
    Q_PROPERTY(QColor control READ control NOTIFY changed)
    Q_PROPERTY(QColor hover READ hover NOTIFY changed)
    Q_PROPERTY(QColor border READ border NOTIFY changed)
    Q_PROPERTY(QColor scrim READ scrim NOTIFY changed)
    Q_PROPERTY(QColor text READ text NOTIFY changed)
    Q_PROPERTY(QColor muted READ muted NOTIFY changed)
    Q_PROPERTY(QColor accent READ accent NOTIFY changed)
    Q_PROPERTY(QColor accentText READ accentText NOTIFY changed)
    Q_PROPERTY(QColor good READ good NOTIFY changed)
    Q_PROPERTY(QColor goodSurface READ goodSurface NOTIFY changed)
    Q_PROPERTY(QColor warning READ warning NOTIFY changed)
    Q_PROPERTY(QColor warningSurface READ warningSurface NOTIFY changed)
    Q_PROPERTY(QColor bad READ bad NOTIFY changed)
    Q_PROPERTY(QColor badSurface READ badSurface NOTIFY changed)
    Q_PROPERTY(QString textFamily READ textFamily CONSTANT)
    Q_PROPERTY(QString monoFamily READ monoFamily CONSTANT)
    Q_PROPERTY(int smallSize READ smallSize CONSTANT)
    Q_PROPERTY(int bodySize READ bodySize CONSTANT)
    Q_PROPERTY(int headingSize READ headingSize CONSTANT)
    Q_PROPERTY(int titleSize READ titleSize CONSTANT)
    Q_PROPERTY(int radius READ radius CONSTANT)
    Q_PROPERTY(int columnWidth READ columnWidth CONSTANT)
    Q_PROPERTY(QString proseStyle READ proseStyle NOTIFY changed)

public:
    QColor background() const { return pick(0xff181818, 0xfffcfcfc); }
    QColor sunken() const { return pick(0xff141414, 0xfff3f3f3); }
    QColor raised() const { return pick(0xff232323, 0xffffffff); }
    QColor control() const { return pick(0xff303030, 0xffe6e6e6); }
    QColor hover() const { return pick(0x14e4e4e4, 0x10141414); }
    QColor border() const { return pick(0x24e4e4e4, 0x26141414); }
    QColor scrim() const { return pick(0x99000000, 0x55000000); }
    QColor text() const { return pick(0xebe4e4e4, 0xeb141414); }
    QColor muted() const { return pick(0xffa0a0a0, 0xff5e5e5e); }
    QColor accent() const { return pick(0xff81b4f0, 0xff1a5fb8); }
    QColor accentText() const { return pick(0xff141414, 0xffffffff); }
    QColor good() const { return pick(0xff70b489, 0xff1b7040); }
    QColor goodSurface() const { return pick(0xff1a2a20, 0xffe2f4e8); }
    QColor warning() const { return pick(0xfff1b467, 0xff875200); }
    QColor warningSurface() const { return pick(0xff2e2519, 0xfffdf2df); }
    QColor bad() const { return pick(0xfffc8b9b, 0xffb6223b); }
    QColor badSurface() const { return pick(0xff331d21, 0xfffde9ec); }

    QString textFamily() const { return QFont().family(); }
    QString monoFamily() const
    {
        const QString usual = QFontDatabase::systemFont(QFontDatabase::FixedFont).family();
        if (QSysInfo::productType() != "windows")
            return usual;
        // Windows' own answer is Courier New. A family that is not installed would give way to any font.
        if (QFontDatabase::hasFamily("Consolas"))
            return "Consolas";
        const QStringList families = QFontDatabase::families(QFontDatabase::Latin);
        const auto fixed = std::ranges::find_if(families, [](const QString &family) {
            return QFontDatabase::isFixedPitch(family) && QFontDatabase::isScalable(family);
        });
        return fixed == families.end() ? usual : *fixed;
    }
    int smallSize() const { return 12; }
    int bodySize() const { return 13; }
    int headingSize() const { return 15; }
    int titleSize() const { return 20; }
    int radius() const { return 6; } ///< Radii are even: an odd one is drawn ragged at 150%.
    int columnWidth() const { return 760; }

    /// For the rich text of an agent's answer, which QML cannot style.
    QString proseStyle() const
    {
        return QString(
                   "<style>a{color:%1} code,kbd,pre{font-family:'%2'; font-size:12px; background-color:%3} "
                   "pre{white-space:pre-wrap} blockquote{color:%4; margin-left:14px} "
                   "p,ul,ol,pre,table{margin-top:6px; margin-bottom:6px} p,li{line-height:125%} "
                   "ul,ol{margin-left:-18px} h1{font-size:large} h2,h3,h4,h5,h6{font-size:medium} "
                   "table{border-collapse:collapse} th{text-align:left} "
                   "td,th{border:1px solid %3; padding:4px 8px}</style>")
            .arg(accent().name(), monoFamily(), control().name(), muted().name());
    }

signals:
    void changed();

private:
    QColor pick(QRgb dark, QRgb light) const { return QColor::fromRgba(m_isDark ? dark : light); }

    bool m_isDark = true;
};

} // namespace cr::desktop
