import QtQuick
import QtQuick.Layouts
import CursorRemote

Item {
    id: root

    required property var row
    required property BotSetup setup
    required property Confirmation confirmation

    function remove() {
        confirmation.ask({
                "title": qsTr("Remove %1?").arg(row.name),
                "text": qsTr("They are cut off at once, and their waiting prompts are not sent. They can still read any group that they are in."),
                "yes": qsTr("Remove them")
            }, () => caller?.call("telegram-remove", { "id": root.row.id }));
    }

    implicitHeight: entry.implicitHeight

    Caller {
        id: caller
    }
    Entry {
        id: entry

        x: 29
        width: root.width - x
        height: implicitHeight

        controls: PushButton {
            visible: !root.setup.usersAreFixed
            text: qsTr("Remove")
            kind: PushButton.Danger
            Accessible.name: qsTr("Remove %1").arg(root.row.name)
            onClicked: root.remove()
        }

        PlainText {
            text: root.row.name
            Layout.fillWidth: true
        }
        Hint {
            text: caller.problem || root.row.detail
            color: caller.problem ? Theme.bad : Theme.muted
            Layout.fillWidth: true
        }
    }
}
