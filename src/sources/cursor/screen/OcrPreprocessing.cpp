#include "sources/cursor/screen/OcrPreprocessing.h"

#include <algorithm>
#include <array>

namespace cr::cursor {
namespace {

constexpr int tileSide = 16;
/// Borders and highlights differ from their surroundings by less, and text by more.
constexpr int faintestInk = 36;

GreyPicture inkOnWhite(const GreyPicture &picture)
{
    const QRect whole({}, picture.size);
    GreyPicture ink = picture;
    char *pixels = ink.pixels.data();
    for (int top = 0; top < whole.height(); top += tileSide) {
        for (int left = 0; left < whole.width(); left += tileSide) {
            const QRect tile = QRect(left, top, tileSide, tileSide) & whole;
            const QRect around = tile.adjusted(-tileSide, -tileSide / 4, tileSide, tileSide / 4);
            const int background = backgroundIn(picture, around);
            const int strongest = std::max(contrastIn(picture, around, background), 2 * faintestInk);
            const int blank = std::min(faintestInk, strongest / 5);
            for (int y = tile.top(); y <= tile.bottom(); ++y) {
                for (int x = tile.left(); x <= tile.right(); ++x) {
                    const int strength = std::max(0, std::abs(picture.at(x, y) - background) - blank);
                    pixels[qsizetype(y) * whole.width() + x] =
                        static_cast<char>(255 - 255 * strength / (strongest - blank));
                }
            }
        }
    }
    return ink;
}

GreyPicture enlarged(const GreyPicture &picture, int zoom)
{
    GreyPicture large{picture.size * zoom};
    large.pixels.reserve(picture.pixels.size() * zoom * zoom);
    for (int y = 0; y < large.size.height(); ++y) {
        const int above = y / zoom;
        const int below = std::min(above + 1, picture.size.height() - 1);
        for (int x = 0; x < large.size.width(); ++x) {
            const int left = x / zoom;
            const int right = std::min(left + 1, picture.size.width() - 1);
            const auto inRow = [&](int row) {
                return picture.at(left, row) * (zoom - x % zoom) + picture.at(right, row) * (x % zoom);
            };
            large.pixels.append(static_cast<char>(
                (inRow(above) * (zoom - y % zoom) + inRow(below) * (y % zoom)) / (zoom * zoom)));
        }
    }
    return large;
}

} // namespace

int backgroundIn(const GreyPicture &picture, const QRect &area)
{
    const QRect inside = area & QRect({}, picture.size);
    std::array<int, 256> counts{};
    for (int y = inside.top(); y <= inside.bottom(); ++y) {
        for (int x = inside.left(); x <= inside.right(); ++x)
            ++counts[picture.at(x, y)];
    }
    return static_cast<int>(std::ranges::max_element(counts) - counts.begin());
}

int contrastIn(const GreyPicture &picture, const QRect &area, int background)
{
    const QRect inside = area & QRect({}, picture.size);
    int most = 0;
    for (int y = inside.top(); y <= inside.bottom(); ++y) {
        for (int x = inside.left(); x <= inside.right(); ++x)
            most = std::max(most, std::abs(picture.at(x, y) - background));
    }
    return most;
}

GreyPicture preprocessedForOcr(const GreyPicture &picture, int zoom)
{
    return enlarged(inkOnWhite(picture), zoom);
}

} // namespace cr::cursor
