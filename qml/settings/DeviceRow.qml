import QtQuick
import QtQuick.Layouts
import CursorRemote

Panel {
    id: root

    required property var row
    required property Preferences preferences
    required property Confirmation confirmation
    readonly property string name: row.name
    property string problem

    function revoke() {
        const [preferences, id] = [root.preferences, row.id];
        confirmation.ask({
                "title": qsTr("Revoke %1?").arg(name),
                "text": qsTr("It is cut off at once, and its waiting prompts are not sent."),
                "yes": qsTr("Revoke it")
            }, () => {
                const failure = preferences.revokeDevice(id);
                if (failure !== "" && root)
                    root.problem = failure;
            });
    }

    RowLayout {
        spacing: 12

        Icon {
            name: "phone"
            size: 20
            color: root.row.isConnected ? Theme.good : Theme.muted
        }
        Field {
            text: root.name
            maximumLength: 60
            isWrong: root.problem !== ""

            Accessible.name: qsTr("Name of %1").arg(root.name)
            onTextEdited: root.problem = ""
            onEditingFinished: {
                if (text !== root.name)
                    root.problem = root.preferences.renameDevice(root.row.id, text);
            }
        }
        Hint {
            text: root.row.presence
            Layout.fillWidth: true
        }
        PushButton {
            text: qsTr("Revoke")
            kind: PushButton.Danger
            Accessible.name: qsTr("Revoke %1").arg(root.name)
            onClicked: root.revoke()
        }
    }
    Hint {
        text: root.problem
        color: Theme.bad
        Layout.fillWidth: true
    }
}
