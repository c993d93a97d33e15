#pragma once

#include "platform/Screen.h"

namespace cr {

/// Windows' desktop, or X11's.
Result<std::unique_ptr<Screen>> openSystemScreen();

/// For pixels that both systems lay out as blue, green, red and a spare byte.
inline GreyPicture greyOf(QSize size, const uchar *colours)
{
    GreyPicture picture{size, QByteArray(qsizetype(size.width()) * size.height(), Qt::Uninitialized)};
    for (char &pixel : picture.pixels) {
        pixel = static_cast<char>((colours[0] + 5 * colours[1] + 2 * colours[2]) / 8);
        colours += 4;
    }
    return picture;
}

} // namespace cr
