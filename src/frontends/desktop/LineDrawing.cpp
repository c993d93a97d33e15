#include "frontends/desktop/LineDrawing.h"

#include <QPainter>
#include <QSvgRenderer>

namespace cr::desktop {

LineDrawing::LineDrawing(QQuickItem *parent) : QQuickPaintedItem(parent)
{
    connect(this, &LineDrawing::changed, this, [this] { update(); });
}

void LineDrawing::paint(QPainter *painter)
{
    const QString picture =
        QString("<svg viewBox='0 0 16 16'><path d='%1' fill='none' stroke='%2' stroke-width='1.5' "
                "stroke-linecap='round' stroke-linejoin='round'/></svg>")
            .arg(m_path, m_color.name());
    painter->setOpacity(m_color.alphaF());
    if (!m_path.isEmpty())
        QSvgRenderer(picture.toUtf8()).render(painter, boundingRect());
}

} // namespace cr::desktop
