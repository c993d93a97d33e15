#pragma once

#include <QQuickPaintedItem>
#include <QtQml/qqmlregistration.h>

namespace cr::desktop {

/// Strokes SVG path data that is drawn on a square of 16 units. Qt Quick's own Shape ignores clipping in the
/// software renderer.
class LineDrawing : public QQuickPaintedItem
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString path MEMBER m_path NOTIFY changed)
    Q_PROPERTY(QColor color MEMBER m_color NOTIFY changed)

public:
    explicit LineDrawing(QQuickItem *parent = nullptr);

    void paint(QPainter *painter) override;

signals:
    void changed();

private:
    QString m_path;
    QColor m_color;
};

} // namespace cr::desktop
