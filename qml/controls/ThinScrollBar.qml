import QtQuick
import QtQuick.Templates as T
import CursorRemote

T.ScrollBar {
    id: root

    implicitWidth: 12
    implicitHeight: 12
    padding: 3
    minimumSize: 0.06
    visible: size < 1
    hoverEnabled: true

    contentItem: Rectangle {
        radius: 3
        color: root.pressed || root.hovered ? Theme.muted : Theme.border
    }
}
