import QtQuick
import CursorRemote

// Secondary text, which takes no room while it is empty.
PlainText {
    visible: text !== ""
    color: Theme.muted
    font.pixelSize: Theme.smallSize
}
