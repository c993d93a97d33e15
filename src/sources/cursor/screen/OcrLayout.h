#pragma once

#include "model/RoleTitle.h"
#include "ports/ScreenRoute.h"
#include "sources/cursor/screen/Tesseract.h"

namespace cr::cursor {

/// What can be made out in one picture of Cursor's window. Places are in that picture.
class OcrLayout
{
public:
    struct Tab {
        RoleTitle title;
        QRect box;
        bool includesMark = false;
    };

    OcrLayout(GreyPicture picture, const QList<Word> &words);

    QList<SeenRole> roles() const;
    /// The only tab of that very name: one that is merely like it may stand beside one that was not read.
    Result<Tab> tabOf(const QString &role) const;
    std::optional<Tab> activeTab() const { return activeTabIn(m_picture); }
    /// By its highlight, in a later picture of the same window.
    std::optional<Tab> activeTabIn(const GreyPicture &picture) const;
    /// Whether the tabs are in a list that could also be a question's options.
    bool hasTabsInColumn() const { return m_isColumn; }
    /// Whether a later picture shows the same there.
    bool isUnchangedIn(const GreyPicture &picture, const QRect &area) const;

    /// An input shows its placeholder only while it is empty.
    std::optional<QRect> emptyInput() const;
    /// By the mark on its tab, or a status line above the input.
    bool showsBusy(const Tab &tab) const;
    bool showsRequest() const;
    /// Whether most of `text` can be read in `area`.
    bool shows(const QString &text, const QRect &area) const;

private:
    void findTabs(const QList<Word> &words);
    bool hasMark(const Tab &tab) const;
    bool hasLine(const QRegularExpression &pattern, int fromX) const;

    GreyPicture m_picture;
    QList<Word> m_words;
    QList<Word> m_lines; ///< Words that follow each other closely, joined.
    QList<Tab> m_tabs;
    bool m_isColumn = false;
};

} // namespace cr::cursor
