import QtQuick
import QtQuick.Layouts
import CursorRemote

Scroller {
    id: root

    required property Mirror mirror
    required property Shell shell
    required property Confirmation confirmation
    property var file: ({})

    Entry {
        controls: PushButton {
            text: qsTr("Back to the tasks")
            onClicked: root.file = {}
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
        parts: root.mirror.partsOf(root.file.markdown ?? "")
        shell: root.shell
        Layout.fillWidth: true
        onLinkActivated: link => root.confirmation.askToOpen(root.shell, link)
    }
}
