import QtQuick
import QtQuick.Layouts
import CursorRemote

// A prompt that the agent has not had yet, or that was handed back.
Panel {
    id: root

    required property var row
    required property Shell shell
    required property Mirror mirror

    padding: 8
    border.color: row.isLost ? Theme.bad : Theme.border

    Entry {
        Layout.leftMargin: 4

        controls: [
            PushButton {
                text: qsTr("Copy the prompt")
                iconName: "copy"
                showsText: false
                kind: PushButton.Quiet
                onClicked: root.shell.copy(root.row.text)
            },
            DeliberateButton {
                visible: root.row.canDiscard
                text: qsTr("Discard")
                meaning: root.row.id
                onChosen: root.mirror.discard(meaning)
            },
            ActionButtons {
                commands: root.mirror.commands
                actions: root.row.actions
            }
        ]

        PlainText {
            text: root.row.text.slice(0, 600)
            wrapMode: Text.Wrap
            elide: Text.ElideRight
            maximumLineCount: 3
            Layout.fillWidth: true
        }
        Hint {
            text: root.row.state
            color: root.row.isLost ? Theme.bad : Theme.muted
            Layout.fillWidth: true
        }
    }
}
