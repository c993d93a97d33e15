import QtQuick
import QtQuick.Templates as T
import CursorRemote

// A switch that shows `isOn`, and asks for the other state. It never moves by itself.
T.AbstractButton {
    id: root

    property bool isOn: false

    implicitWidth: 36
    implicitHeight: 20
    opacity: enabled ? 1 : 0.5
    focusPolicy: Qt.TabFocus
    checkable: true
    checked: isOn

    background: Rectangle {
        radius: height / 2
        color: root.isOn ? Theme.accent : Theme.control
        border.color: root.isOn ? Theme.accent : Theme.muted

        Rectangle {
            x: root.isOn ? parent.width - width - 4 : 4
            y: 4
            width: 12
            height: 12
            radius: 6
            color: root.isOn ? Theme.accentText : Theme.muted
        }
        FocusRing {
            anchors.margins: -3
            radius: height / 2
            visible: root.visualFocus
        }
    }

    Accessible.onToggleAction: clicked()
    onToggled: checked = Qt.binding(() => root.isOn)
}
