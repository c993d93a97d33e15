#include "sources/cursor/screen/Tesseract.h"

#include "libs/workspace/Process.h"
#include "model/Command.h"
#include "sources/cursor/screen/OcrPreprocessing.h"

#include <QFileInfo>

namespace cr::cursor {
namespace {

/// It reads text of a screen's usual size badly. So large a window is on a dense screen.
int zoomFor(QSize size)
{
    return size.height() > 1700 ? 1 : 2;
}

QByteArray portableGreymapOf(const GreyPicture &picture)
{
    return QString("P5 %1 %2 255\n").arg(picture.size.width()).arg(picture.size.height()).toLatin1() +
           picture.pixels;
}

QList<Word> wordsInTable(const QByteArray &table, int zoom)
{
    enum Column { Level, Left = 6, Top, Width, Height, Confidence, Text };
    QList<Word> words;
    for (const QString &row : QString::fromUtf8(table).split(u'\n')) {
        const QStringList cells = row.split(u'\t');
        const auto length = [&](Column column) { return (cells[column].toInt() + zoom / 2) / zoom; };
        if (cells[Level] == u'5' && !cells.value(Text).trimmed().isEmpty())
            words.append({cells[Text].trimmed(), {length(Left), length(Top), length(Width), length(Height)}});
    }
    return words;
}

} // namespace

QString findTesseract(const QString &configured)
{
    if (!configured.isEmpty())
        return QFileInfo(configured).isExecutable() ? configured : QString();
    // Its installer for Windows does not add it to PATH.
    const QString installed = qEnvironmentVariable("ProgramFiles") + "/Tesseract-OCR/tesseract.exe";
    return QFileInfo(installed).isExecutable() ? installed : workspace::findProgram("tesseract", {});
}

Result<QList<Word>> readWords(const QString &program, const GreyPicture &picture,
                              const std::atomic_bool &isCancelled)
{
    const int zoom = zoomFor(picture.size);
    // 11 is for scattered text. With several threads it is slower.
    const workspace::Invocation invocation{{"stdin", "stdout", "--psm", "11", "--dpi", "200", "-l", "eng",
                                            "-c", "tessedit_do_invert=0", "-c", "tessedit_create_tsv=1"},
                                           {{"OMP_THREAD_LIMIT", "1"}},
                                           portableGreymapOf(preprocessedForOcr(picture, zoom))};
    const auto output =
        workspace::runProgram(program, invocation, {QDeadlineTimer(std::chrono::minutes(1)), &isCancelled});
    if (!output)
        return Error{code::unavailable,
                     "Tesseract did not start, or took over a minute. Try it in a terminal."};
    if (output->exitCode != 0)
        return Error{code::unavailable,
                     "Tesseract failed; see that its English data is installed. It said: " +
                         QString::fromUtf8(output->complaint).simplified().left(200)};
    return wordsInTable(output->text, zoom);
}

} // namespace cr::cursor
