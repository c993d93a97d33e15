import QtQuick
import QtQuick.Layouts
import CursorRemote

Panel {
    id: root

    required property var presets
    required property bool isBusy
    required property Confirmation confirmation

    signal chosen(string preset)

    function ask() {
        const id = preset.value;
        confirmation.ask({
                "title": qsTr("Create this team?"),
                "text": qsTr("Its folders and role files are written into the project, and each role gets a chat with a first prompt. No file is replaced."),
                "yes": qsTr("Yes, create it")
            }, () => root?.chosen(id));
    }

    Layout.fillWidth: true

    Entry {
        controls: [
            Select {
                id: preset

                implicitWidth: 150
                value: root.presets[0]?.id ?? ""
                choices: root.presets.map(one => [one.id, one.name])
                Accessible.name: qsTr("Kind of team")
                onChosen: value => preset.value = value
            },
            PushButton {
                enabled: !root.isBusy
                text: qsTr("Create a team")
                onClicked: root.ask()
            }
        ]

        Hint {
            text: root.presets.find(one => one.id === preset.value)?.roles.join(" · ") ?? ""
            Layout.fillWidth: true
        }
    }
}
