#include "frontends/desktop/QrView.h"

#include <QPainter>

namespace cr::desktop {

void QrView::setContent(const QString &content)
{
    if (std::exchange(m_content, content) == content)
        return;
    m_modules = content.isEmpty() ? qr::Modules() : qr::encode(content);
    update();
    emit contentChanged();
}

void QrView::paint(QPainter *painter)
{
    if (m_modules.isEmpty())
        return;
    painter->fillRect(boundingRect(), Qt::white);
    const QRect pixels = painter->deviceTransform().mapRect(boundingRect()).toRect();
    painter->setTransform(painter->deviceTransform().inverted(), true);

    const auto count = static_cast<int>(m_modules.size());
    const int side = std::min(pixels.width(), pixels.height()) / count;
    const QPoint corner = pixels.center() - QPoint(side, side) * count / 2;
    for (int y = 0; y < count; ++y) {
        for (int x = 0; x < count; ++x) {
            if (m_modules[y][x])
                painter->fillRect(QRect(corner + QPoint(x, y) * side, QSize(side, side)), Qt::black);
        }
    }
}

} // namespace cr::desktop
