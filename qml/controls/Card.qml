import QtQuick
import CursorRemote

Rectangle {
    color: Theme.raised
    radius: Theme.radius + 2
    border.color: Theme.border
}
