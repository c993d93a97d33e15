import QtQuick
import QtQuick.Layouts
import CursorRemote

Scroller {
    id: root

    required property TaskBoard board
    required property Shell shell
    required property Confirmation confirmation
    readonly property var file: board.file

    Entry {
        controls: PushButton {
            text: qsTr("Back to the tasks")
            onClicked: root.board.read("")
        }

        PlainText {
            text: root.file.path ?? ""
            font.weight: Font.DemiBold
            Layout.fillWidth: true
        }
        Hint {
            text: root.file.facts ?? ""
            Layout.fillWidth: true
        }
    }
    AssistantElement {
        parts: root.file.parts ?? []
        shell: root.shell
        Layout.fillWidth: true
        onLinkActivated: link => root.confirmation.askToOpen(root.shell, link)
    }
}
