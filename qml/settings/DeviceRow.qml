import QtQuick
import QtQuick.Layouts
import CursorRemote

Panel {
    id: root

    required property var row
    required property Preferences preferences
    required property Confirmation confirmation
    readonly property string name: row.name

    function revoke() {
        confirmation.ask({
                "title": qsTr("Revoke %1?").arg(name),
                "text": qsTr("It is cut off at once, and its waiting prompts are not sent."),
                "yes": qsTr("Revoke it")
            }, () => caller?.call("DELETE /api/devices/ID", { "id": root.row.id }));
    }

    Caller {
        id: caller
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
            isWrong: caller.problem !== ""

            Accessible.name: qsTr("Name of %1").arg(root.name)
            onTextEdited: caller.problem = ""
            onEditingFinished: {
                if (text !== root.name)
                    caller.problem = root.preferences.renameDevice(root.row.id, text);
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
        text: caller.problem
        color: Theme.bad
        Layout.fillWidth: true
    }
}
