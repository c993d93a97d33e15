import QtQuick
import QtQuick.Templates as T
import CursorRemote

T.TextField {
    id: root

    property bool isWrong: false

    implicitWidth: 220
    implicitHeight: 30
    leftPadding: 9
    rightPadding: 9
    verticalAlignment: TextInput.AlignVCenter
    color: readOnly ? Theme.muted : Theme.text
    selectByMouse: true
    selectionColor: Theme.accent
    selectedTextColor: Theme.accentText
    font.pixelSize: Theme.bodySize

    background: Rectangle {
        radius: Theme.radius
        color: root.readOnly ? "transparent" : Theme.sunken
        border.width: root.activeFocus ? 2 : 1
        border.color: root.isWrong ? Theme.bad : root.activeFocus ? Theme.accent : Theme.border

        PlainText {
            anchors.fill: parent
            leftPadding: root.leftPadding
            rightPadding: root.rightPadding
            verticalAlignment: Text.AlignVCenter
            visible: root.length === 0 && root.preeditText === ""
            text: root.placeholderText
            color: Theme.muted
            elide: Text.ElideMiddle
            Accessible.ignored: true
        }
    }
}
