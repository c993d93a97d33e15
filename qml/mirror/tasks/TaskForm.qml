import QtQuick
import QtQuick.Layouts
import CursorRemote

Panel {
    id: root

    required property var team
    required property bool isBusy
    // A text, so that the list is made anew only when it differs.
    readonly property string roles: (team.roles ?? []).map(member => member.role).join(" ")

    signal written(var task)

    function clearIfStill(text) {
        if (FormDrafts.taskText !== text)
            return;
        FormDrafts.taskText = "";
        FormDrafts.taskRecipient = "";
        FormDrafts.taskPriority = "P1";
    }

    function choicesOf(names) {
        return names.split(" ").map(name => [name, name]);
    }

    Layout.fillWidth: true

    TextBox {
        id: words

        text: FormDrafts.taskText
        Accessible.name: qsTr("New task")
        onTextChanged: FormDrafts.taskText = text
    }
    Entry {
        controls: [
            Select {
                id: recipient

                implicitWidth: 150
                value: root.roles.split(" ").includes(FormDrafts.taskRecipient) ? FormDrafts.taskRecipient : root.team.leader ?? ""
                choices: root.choicesOf(root.roles)
                Accessible.name: qsTr("Recipient")
                onChosen: value => FormDrafts.taskRecipient = value
            },
            Select {
                id: priority

                implicitWidth: 70
                value: FormDrafts.taskPriority
                choices: root.choicesOf("P0 P1 P2")
                Accessible.name: qsTr("Priority")
                onChosen: value => FormDrafts.taskPriority = value
            },
            PushButton {
                enabled: !root.isBusy && words.text.trim() !== ""
                text: qsTr("Add the task")
                kind: PushButton.Primary
                onClicked: root.written({
                        "recipient": recipient.value,
                        "priority": priority.value,
                        "text": words.text
                    })
            }
        ]

        Hint {
            text: qsTr("A new task, from you")
            Layout.fillWidth: true
        }
    }
}
