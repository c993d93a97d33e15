import QtQuick
import CursorRemote

// How many requests wait.
Rectangle {
    id: root

    property int count: 0

    visible: count > 0
    implicitWidth: Math.max(18, number.implicitWidth + 10)
    implicitHeight: 18
    radius: 8
    color: Theme.warning

    Hint {
        id: number

        anchors.centerIn: parent
        text: String(root.count)
        color: Theme.accentText
        font.weight: Font.Bold
        Accessible.ignored: true
    }
}
