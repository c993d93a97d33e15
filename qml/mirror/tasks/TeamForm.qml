import QtQuick
import QtQuick.Layouts
import CursorRemote

Panel {
    id: root

    required property TaskBoard board
    required property Confirmation confirmation
    readonly property var presets: board.presets

    function ask() {
        const [board, id] = [root.board, preset.value];
        confirmation.ask({
                "title": qsTr("Create this team?"),
                "text": qsTr("Its folders and role files are written into the project, and each role gets a chat with a first prompt. No file is replaced."),
                "yes": qsTr("Yes, create it")
            }, () => board.createTeam(id));
    }

    Layout.fillWidth: true

    Entry {
        controls: [
            Select {
                id: preset

                implicitWidth: 150
                value: root.presets[0].id
                choices: root.presets.map(one => ({
                            "value": one.id,
                            "label": one.name
                        }))
                Accessible.name: qsTr("Kind of team")
                onChosen: value => preset.value = value
            },
            PushButton {
                enabled: !root.board.isBusy
                text: qsTr("Create a team")
                onClicked: root.ask()
            }
        ]

        Hint {
            text: root.presets.find(one => one.id === preset.value).roles.join(" · ")
            Layout.fillWidth: true
        }
    }
}
