pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

Panel {
    id: root

    required property var row
    required property OperatorBoard board
    required property Confirmation confirmation

    function askToDismiss() {
        const [board, id] = [root.board, row.id];
        confirmation.ask({
                "title": qsTr("Dismiss %1?").arg(row.name),
                "text": qsTr("It is stopped and retired, and so are its children. Their chats stay."),
                "yes": qsTr("Yes, dismiss")
            }, () => board.direct("dismiss", id));
    }

    border.color: row.status === "active" ? Theme.accent : Theme.border

    PlainText {
        text: root.row.name
        font.weight: Font.DemiBold
    }
    Hint {
        text: [root.row.project, root.row.status, root.row.role, root.row.preset].filter(Boolean).join(" · ")
        Layout.fillWidth: true
    }
    PlainText {
        visible: text !== ""
        text: root.row.task
        maximumLineCount: 3
        elide: Text.ElideRight
        Layout.fillWidth: true
    }
    Hint {
        text: root.row.screen
        Layout.fillWidth: true
    }
    Flow {
        enabled: !root.board.isBusy && root.row.status !== "starting"
        spacing: 6
        Layout.fillWidth: true

        PushButton {
            text: qsTr("Switch")
            Accessible.name: qsTr("Switch to %1").arg(root.row.name)
            onClicked: root.board.direct("switch", root.row.id)
        }
        PushButton {
            text: root.row.status === "paused" ? qsTr("Resume") : qsTr("Pause")
            Accessible.name: text + " " + root.row.name
            onClicked: root.board.direct(root.row.status === "paused" ? "resume" : "pause", root.row.id)
        }
        Repeater {
            model: root.row.targets.length

            DeliberateButton {
                required property int index
                readonly property string target: root.row.targets[index]?.name ?? ""

                text: qsTr("Merge into %1").arg(target)
                meaning: root.row.targets[index]?.id ?? ""
                Accessible.name: qsTr("Merge %1 into %2").arg(root.row.name).arg(target)
                onChosen: root.board.direct("merge", root.row.id, meaning)
            }
        }
        PushButton {
            text: qsTr("Dismiss")
            kind: PushButton.Quiet
            Accessible.name: qsTr("Dismiss %1").arg(root.row.name)
            onClicked: root.askToDismiss()
        }
    }
}
