#include "frontends/desktop/tray/Icons.h"

#include "frontends/desktop/Theme.h"

#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>

#include <functional>

// Everything is drawn on a square of 64 units, in the dark theme: a taskbar's colour is its own.
namespace cr::desktop {
namespace {

using Drawing = std::function<void(QPainter &, const Theme &)>;

class DrawnIcon : public QIconEngine
{
public:
    explicit DrawnIcon(Drawing drawing) : m_drawing(std::move(drawing)) {}

    QIconEngine *clone() const override { return new DrawnIcon(m_drawing); }

    QList<QSize> availableSizes(QIcon::Mode, QIcon::State) override
    {
        return {{16, 16}, {24, 24}, {32, 32}, {48, 48}, {64, 64}};
    }

    void paint(QPainter *painter, const QRect &rect, QIcon::Mode, QIcon::State) override
    {
        const double side = std::min(rect.width(), rect.height());
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(QRectF(rect).center() - QPointF(side, side) / 2);
        painter->scale(side / 64, side / 64);
        m_drawing(*painter, Theme());
        painter->restore();
    }

    QPixmap pixmap(const QSize &size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    Drawing m_drawing;
};

QPen stroke(const QColor &colour, double width)
{
    return {colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

/// A prompt, and the waves that carry it.
void drawLogo(QPainter &painter, const Theme &theme)
{
    painter.setPen(stroke(theme.muted(), 1.5));
    painter.setBrush(theme.raised());
    painter.drawRoundedRect(QRectF(1, 1, 62, 62), 14, 14);
    painter.setPen(stroke(theme.text(), 6));
    painter.drawPolyline(QPolygonF({{14, 29}, {25, 39}, {14, 49}}));
    painter.drawLine(32, 49, 43, 49);
    painter.setPen(stroke(theme.accent(), 6));
    for (const int radius : {8, 19})
        painter.drawArc(QRectF(33 - radius, 32 - radius, 2 * radius, 2 * radius), 0, 90 * 16);
}

void drawNoCursor(QPainter &painter, const Theme &theme)
{
    painter.setPen(stroke(theme.muted().darker(115), 7));
    painter.drawEllipse(QPointF(32, 32), 25, 25);
    painter.drawLine(15, 49, 49, 15);
}

void drawWorking(QPainter &painter, const Theme &theme)
{
    painter.setPen(stroke(theme.accent().darker(), 1.5));
    painter.setBrush(theme.accent());
    painter.drawEllipse(QPointF(32, 32), 30, 30);
    painter.setPen(stroke(theme.accentText(), 11));
    for (const int x : {16, 32, 48})
        painter.drawPoint(x, 32);
}

void drawNeedsYou(QPainter &painter, const Theme &theme, int waiting)
{
    QPainterPath bubble;
    bubble.addRoundedRect(QRectF(1, 1, 62, 50), 12, 12);
    QPainterPath tail;
    tail.addPolygon(QPolygonF({{10, 48}, {10, 63}, {30, 48}}));
    painter.setPen(stroke(theme.warning().darker(), 1.5));
    painter.setBrush(theme.warning());
    painter.drawPath(bubble.united(tail));

    QFont font;
    font.setBold(true);
    font.setPixelSize(waiting > 9 ? 36 : 48);
    QPainterPath count;
    count.addText(0, 0, font, waiting > 9 ? QString("9+") : QString::number(waiting));
    painter.fillPath(count.translated(QPointF(32, 26) - count.boundingRect().center()), theme.accentText());
}

void drawCannotRead(QPainter &painter, const Theme &theme)
{
    painter.setPen(stroke(theme.bad().darker(), 1.5));
    painter.setBrush(theme.bad());
    painter.drawPolygon(QPolygonF({{32, 2}, {63, 60}, {1, 60}}));
    painter.setPen(stroke(theme.accentText(), 7));
    painter.drawLine(32, 24, 32, 39);
    painter.drawPoint(32, 51);
}

void drawPauseBadge(QPainter &painter, const Theme &theme)
{
    painter.setPen(stroke(theme.text(), 2));
    painter.setBrush(theme.sunken());
    painter.drawEllipse(QPointF(47, 47), 16, 16);
    painter.setPen(stroke(theme.text(), 6));
    for (const int x : {41, 53})
        painter.drawLine(x, 41, x, 53);
}

} // namespace

QIcon applicationIcon()
{
    return QIcon(new DrawnIcon(drawLogo));
}

QIcon trayIcon(Overview::State state, int waiting, bool isPaused)
{
    return QIcon(new DrawnIcon([=](QPainter &painter, const Theme &theme) {
        switch (state) {
        case Overview::State::NoCursor:
            drawNoCursor(painter, theme);
            break;
        case Overview::State::Idle:
            drawLogo(painter, theme);
            break;
        case Overview::State::Working:
            drawWorking(painter, theme);
            break;
        case Overview::State::NeedsYou:
            drawNeedsYou(painter, theme, waiting);
            break;
        case Overview::State::CannotRead:
            drawCannotRead(painter, theme);
            break;
        }
        if (isPaused)
            drawPauseBadge(painter, theme);
    }));
}

} // namespace cr::desktop
