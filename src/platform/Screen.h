#pragma once

#include "base/Result.h"

#include <QList>
#include <QRect>

#include <chrono>
#include <memory>

namespace cr {

/// One byte a pixel, row after row, with 0 for black.
struct GreyPicture {
    QSize size;
    QByteArray pixels;

    int at(int x, int y) const { return static_cast<uchar>(pixels[qsizetype(y) * size.width() + x]); }
};

/// The user's desktop, seen and worked as a person would. Its calls block. All lengths are real pixels.
class Screen
{
public:
    struct Window {
        quintptr id = 0;
        QString title;
        QString program; ///< In lower case, with no path or extension.
    };

    virtual ~Screen() = default;

    /// Also true if a screen saver is up, or there is no telling.
    virtual bool isLocked() = 0;
    /// Since the last key or pointer input, our own included.
    virtual std::chrono::milliseconds idleTime() = 0;

    virtual QList<Window> windows() = 0;
    virtual quintptr foreground() = 0;
    /// The system may take a while, or refuse.
    virtual void raise(quintptr window) = 0;
    /// Without its frame. Empty if it is gone.
    virtual QRect areaOf(quintptr window) = 0;
    /// Whether a click there would go to that window, and to nothing that lies over it.
    virtual bool isOnTopAt(quintptr window, QPoint point) = 0;
    /// Empty if the area is not wholly on the screen.
    virtual GreyPicture capture(const QRect &area) = 0;

    virtual QPoint pointer() = 0;
    virtual void movePointer(QPoint point) = 0;
    virtual void click() = 0;
    /// False if the keyboard lacks a character, or a modifier is down or locked.
    virtual bool canType(const QString &text) = 0;
    /// "\n" is Enter, and "\b" Backspace.
    virtual void type(const QString &text) = 0;
};

/// It may be called, and its result used, on any one thread.
using OpenScreen = Result<std::unique_ptr<Screen>> (*)();

} // namespace cr
