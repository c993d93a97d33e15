#pragma once

#include <QList>
#include <QString>

namespace cr::telegram {

struct Style {
    enum class Font {
        Normal,
        Code,
        Block,
        Verbatim, ///< A block that loses not even white space where it is cut.
    };

    Font font = Font::Normal;
    bool isBold = false;
    bool isItalic = false;
    bool isStruck = false;
    bool isQuoted = false;
    QString link;
    QString language; ///< Of a block.

    bool isBlock() const { return font == Font::Block || font == Font::Verbatim; }
    bool operator==(const Style &) const = default;
};

/// Styled text: nothing put into it can become markup.
///
/// It holds what Telegram would keep. Carriage returns are dropped, a tab in code becomes four spaces, other
/// control characters become one, and of styles that may not be combined only one remains.
class Text
{
public:
    struct Run {
        QString text;
        Style style;

        bool operator==(const Run &) const = default;
    };

    Text() = default;
    Text(const QString &plain);
    Text(const char *plainUtf8);
    Text(const QString &plain, const Style &style);

    static Text bold(const Text &text);
    static Text italic(const Text &text);
    static Text quote(const Text &text);
    /// Only the label, unless the target is a web or mail address of a sane length.
    static Text link(const Text &label, const QString &target);
    static Text code(const QString &text);
    static Text pre(const QString &text, const QString &language = {});
    /// A block in which each character that would not be seen, or that Telegram would change, is spelled out.
    static Text verbatim(const QString &text, const QString &language = {});

    Text &operator+=(const Text &other);
    friend Text operator+(Text left, const Text &right)
    {
        left += right;
        return left;
    }
    bool operator==(const Text &) const = default;

    /// Whether there is nothing that Telegram would show.
    bool isEmpty() const;
    QString plain() const;
    /// None is empty, and neighbours differ in style.
    const QList<Run> &runs() const { return m_runs; }

private:
    template <typename Change>
    Text restyled(Change change) const;
    void append(const Run &run);

    QList<Run> m_runs;
};

/// Skips empty parts.
Text joined(const QList<Text> &parts, const QString &separator);

/// Whether it has only white space and characters that draw nothing.
bool isBlank(QStringView text);

} // namespace cr::telegram
