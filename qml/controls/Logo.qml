import QtQuick
import CursorRemote

Card {
    id: root

    property real size: 48

    implicitWidth: size
    implicitHeight: size
    radius: size / 4.5

    Icon {
        name: "prompt"
        size: root.size
    }
    Icon {
        name: "waves"
        size: root.size
        color: Theme.accent
    }
}
