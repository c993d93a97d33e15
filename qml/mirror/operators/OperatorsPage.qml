pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

Scroller {
    id: root

    // The chat that a new operator branches from.
    required property var chat
    required property var operators
    required property Confirmation confirmation
    readonly property string storedMemory: stored.result.text ?? ""
    property string outcome

    function order(command, then) {
        caller.call("POST /api/operators", command, done => {
                root.outcome = done.message;
                then?.();
            });
    }

    function saveMemory() {
        caller.call("POST /api/memory", {
                "chatId": chat.id,
                "text": memory.text
            }, () => {
                root.outcome = qsTr("The memory is saved.");
                stored.reload();
            });
    }

    Caller {
        id: caller
    }
    Query {
        id: stored

        operation: "GET /api/memory"
        args: ({ "chatId": root.chat.id })
    }
    // Neither the memory nor an operator's activity has a topic.
    Timer {
        id: refresh

        interval: 2000
        running: true
        repeat: true
        onTriggered: stored.reload()
    }
    Heading {
        text: qsTr("Operators")
    }
    PlainText {
        text: caller.problem || root.outcome || qsTr("Each is a chat of its own in Cursor, and all work on the same files.")
        color: caller.problem || root.outcome ? Theme.text : Theme.muted
        Layout.fillWidth: true
        Accessible.role: Accessible.AlertMessage
    }
    Rows {
        model: RowModel {
            rows: root.operators
        }

        OperatorCard {
            operators: root.operators
            isBusy: caller.isBusy
            refreshTimer: refresh
            confirmation: root.confirmation
            onOrdered: command => root.order(command)
        }
    }
    Hint {
        text: root.chat.projectName === "" || root.chat.canSpawn ? "" : qsTr("No chat can be opened in %1 from here, so no operator can be started.").arg(root.chat.projectName)
        Layout.fillWidth: true
    }
    Panel {
        visible: root.chat.projectName !== "" && root.chat.canSpawn
        Layout.fillWidth: true

        RowLayout {
            spacing: 6

            Field {
                id: task

                text: FormDrafts.operatorTask
                placeholderText: qsTr("A task for a new operator in %1").arg(root.chat.projectName)
                Layout.fillWidth: true
                Accessible.name: qsTr("Task")
                onTextChanged: FormDrafts.operatorTask = text
            }
            Select {
                id: preset

                implicitWidth: 120
                value: FormDrafts.operatorPreset
                choices: [
                    ["readonly", qsTr("Read-only")],
                    ["standard", qsTr("Standard")]
                ]

                Accessible.name: qsTr("Preset")
                onChosen: value => FormDrafts.operatorPreset = value
            }
            PushButton {
                enabled: !caller.isBusy && task.text.trim() !== ""
                text: qsTr("Start")
                kind: PushButton.Primary
                onClicked: root.order({
                        "action": "spawn",
                        "task": task.text,
                        "preset": preset.value,
                        "chatId": root.chat.id
                    }, () => FormDrafts.operatorTask = "")
            }
        }
    }
    Panel {
        visible: root.chat.projectName !== ""
        Layout.fillWidth: true

        Entry {
            controls: PushButton {
                enabled: memory.text.trim() !== root.storedMemory
                text: qsTr("Save")
                onClicked: root.saveMemory()
            }

            PlainText {
                text: qsTr("Memory of %1").arg(root.chat.projectName)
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
