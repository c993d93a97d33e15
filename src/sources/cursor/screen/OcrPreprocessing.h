#pragma once

#include "platform/Screen.h"

namespace cr::cursor {

/// The shade that most of `area` has.
int backgroundIn(const GreyPicture &picture, const QRect &area);
/// How far the shades in `area` stray from `background` at most.
int contrastIn(const GreyPicture &picture, const QRect &area, int background);

/// Dark text on white in any theme, with dim text as strong as the rest, and `zoom` times as large: as
/// Tesseract wants it.
GreyPicture preprocessedForOcr(const GreyPicture &picture, int zoom);

} // namespace cr::cursor
