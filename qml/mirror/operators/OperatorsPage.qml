pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

Scroller {
    id: root

    required property OperatorBoard board
    required property Confirmation confirmation
    readonly property string storedMemory: board.memory

    Heading {
        text: qsTr("Operators")
    }
    PlainText {
        text: root.board.outcome || qsTr("Each is a chat of its own in Cursor, and all work on the same files.")
        color: root.board.outcome ? Theme.text : Theme.muted
        Layout.fillWidth: true
        Accessible.role: Accessible.AlertMessage
    }
    Rows {
        model: root.board.operators

        OperatorCard {
            board: root.board
            confirmation: root.confirmation
        }
    }
    Hint {
        text: root.board.project === "" || root.board.canSpawn ? "" : qsTr("No chat can be opened in %1 from here, so no operator can be started.").arg(root.board.project)
        Layout.fillWidth: true
    }
    Panel {
        visible: root.board.project !== "" && root.board.canSpawn
        Layout.fillWidth: true

        Connections {
            function onSpawned() {
                task.clear();
            }

            target: root.board
        }
        RowLayout {
            spacing: 6

            Field {
                id: task

                placeholderText: qsTr("A task for a new operator in %1").arg(root.board.project)
                Layout.fillWidth: true
                Accessible.name: qsTr("Task")
            }
            Select {
                id: preset

                implicitWidth: 120
                value: "standard"
                choices: [{
                        "value": "readonly",
                        "label": qsTr("Read-only")
                    }, {
                        "value": "standard",
                        "label": qsTr("Standard")
                    }]

                Accessible.name: qsTr("Preset")
                onChosen: value => preset.value = value
            }
            PushButton {
                enabled: !root.board.isBusy && task.text.trim() !== ""
                text: qsTr("Start")
                kind: PushButton.Primary
                onClicked: root.board.spawn(task.text, preset.value)
            }
        }
    }
    Panel {
        visible: root.board.project !== ""
        Layout.fillWidth: true

        Entry {
            controls: PushButton {
                enabled: memory.text.trim() !== root.storedMemory
                text: qsTr("Save")
                onClicked: root.board.setMemory(memory.text)
            }

            PlainText {
                text: qsTr("Memory of %1").arg(root.board.project)
                font.weight: Font.Medium
                Layout.fillWidth: true
            }
            Hint {
                text: qsTr("Decisions and open items. They go along with each new operator's task, and each merge.")
                Layout.fillWidth: true
            }
        }
        TextBox {
            id: memory

            text: root.storedMemory
            Accessible.name: qsTr("Memory")
        }
    }
}
