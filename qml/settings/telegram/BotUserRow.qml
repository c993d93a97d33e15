import QtQuick
import QtQuick.Layouts
import CursorRemote

Item {
    id: root

    required property var row
    required property BotSetup setup
    required property Confirmation confirmation
    property string problem

    function remove() {
        const [setup, id] = [root.setup, row.id];
        confirmation.ask({
                "title": qsTr("Remove %1?").arg(row.name),
                "text": qsTr("They are cut off at once, and their waiting prompts are not sent. They can still read any group that they are in."),
                "yes": qsTr("Remove them")
            }, () => {
                const failure = setup.removeUser(id);
                if (failure !== "" && root)
                    root.problem = failure;
            });
    }

    implicitHeight: entry.implicitHeight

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
            text: root.problem || root.row.detail
            color: root.problem ? Theme.bad : Theme.muted
            Layout.fillWidth: true
        }
    }
}
