import QtQuick
import QtQuick.Layouts
import CursorRemote

Panel {
    id: root

    required property TaskBoard board
    readonly property var team: board.team
    // A text, so that the list is made anew only when it differs.
    readonly property string roles: (team.roles ?? []).map(member => member.role).join(" ")
    property string chosenRole

    function choicesOf(names) {
        return names.split(" ").map(name => ({
                    "value": name,
                    "label": name
                }));
    }

    Layout.fillWidth: true

    TextBox {
        id: words

        Accessible.name: qsTr("New task")
    }
    Entry {
        controls: [
            Select {
                id: recipient

                implicitWidth: 150
                value: root.roles.split(" ").includes(root.chosenRole) ? root.chosenRole : root.team.leader ?? ""
                choices: root.choicesOf(root.roles)
                Accessible.name: qsTr("Recipient")
                onChosen: value => root.chosenRole = value
            },
            Select {
                id: priority

                implicitWidth: 70
                value: "P1"
                choices: root.choicesOf("P0 P1 P2")
                Accessible.name: qsTr("Priority")
                onChosen: value => priority.value = value
            },
            PushButton {
                enabled: words.text.trim() !== ""
                text: qsTr("Add the task")
                kind: PushButton.Primary
                onClicked: {
                    if (root.board.writeTask(recipient.value, priority.value, words.text))
                        words.clear();
                }
            }
        ]

        Hint {
            text: qsTr("A new task, from you")
            Layout.fillWidth: true
        }
    }
}
