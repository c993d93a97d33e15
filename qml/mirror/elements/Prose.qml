import QtQuick
import QtQuick.Templates as T
import CursorRemote

// The only rich text that an agent's words reach. They are sanitised: no images, no styles.
// A table with too many columns for the window scrolls sideways.
Flickable {
    id: root

    required property var part

    signal linkActivated(string link)

    implicitHeight: words.implicitHeight + (interactive ? 12 : 0)
    contentWidth: words.width
    interactive: words.width > width
    flickableDirection: Flickable.HorizontalFlick
    boundsBehavior: Flickable.StopAtBounds
    clip: interactive

    T.ScrollBar.horizontal: ThinScrollBar {
        visible: root.interactive
    }

    SelectableText {
        id: words

        width: Math.max(root.width, 110 * (root.part.columns ?? 0))
        textFormat: TextEdit.RichText
        content: Theme.proseStyle + (root.part.html ?? "")

        Accessible.name: root.part.text ?? ""
        onLinkActivated: link => root.linkActivated(link)

        HoverHandler {
            cursorShape: words.hoveredLink === "" ? Qt.IBeamCursor : Qt.PointingHandCursor
        }
    }
}
