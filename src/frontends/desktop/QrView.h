#pragma once

#include "libs/qr/QrCode.h"

#include <QQuickPaintedItem>
#include <QtQml/qqmlregistration.h>

namespace cr::desktop {

/// A QR code, black on white in any theme, with each module a whole number of the screen's pixels.
class QrView : public QQuickPaintedItem
{
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(QString content MEMBER m_content WRITE setContent NOTIFY contentChanged)

public:
    using QQuickPaintedItem::QQuickPaintedItem;

    void setContent(const QString &content);
    void paint(QPainter *painter) override;

signals:
    void contentChanged();

private:
    QString m_content;
    qr::Modules m_modules;
};

} // namespace cr::desktop
