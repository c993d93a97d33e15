pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

Panel {
    id: root

    required property var row
    required property var operators
    required property bool isBusy
    required property Timer refreshTimer
    required property Confirmation confirmation
    readonly property var targets: operators.filter(other => other.id !== row.id && other.project === row.project)

    signal ordered(var command)

    function direct(action, targetId) {
        ordered({
                "action": action,
                "name": row.id,
                "target": targetId
            });
    }

    function describe(screen) {
        const activity = (screen.activity ?? []).filter(event => event.kind === "activity").slice(0, 5);
        const lines = activity.map(event => Qt.formatTime(new Date(event.at), "HH:mm") + "  " + event.detail);
        lines.push(...(screen.decisions ?? []).slice(0, 5).map(decision => qsTr("Decided: %1").arg(decision)));
        if (screen.files?.length > 0)
            lines.push(qsTr("Files: %1").arg(screen.files.join(", ")));
        return lines.map(line => line.replace(/\s*\n\s*/g, " ")).join("\n");
    }

    function askToDismiss() {
        confirmation.ask({
                "title": qsTr("Dismiss %1?").arg(row.name),
                "text": qsTr("It is stopped and retired, and so are its children. Their chats stay."),
                "yes": qsTr("Yes, dismiss")
            }, () => root?.direct("dismiss"));
    }

    border.color: row.status === "active" ? Theme.accent : Theme.border

    Query {
        id: screen

        operation: "GET /api/agent-screen"
        args: ({ "chatId": root.row.chatId })
    }
    Connections {
        function onTriggered() {
            screen.reload();
        }

        target: root.refreshTimer
    }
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
        text: root.row.chatId === "" ? "" : screen.problem || root.describe(screen.result)
        Layout.fillWidth: true
    }
    Flow {
        enabled: !root.isBusy && root.row.status !== "starting"
        spacing: 6
        Layout.fillWidth: true

        PushButton {
            text: qsTr("Switch")
            Accessible.name: qsTr("Switch to %1").arg(root.row.name)
            onClicked: root.direct("switch")
        }
        PushButton {
            text: root.row.status === "paused" ? qsTr("Resume") : qsTr("Pause")
            Accessible.name: text + " " + root.row.name
            onClicked: root.direct(root.row.status === "paused" ? "resume" : "pause")
        }
        Repeater {
            model: root.targets.length

            DeliberateButton {
                required property int index
                readonly property string target: root.targets[index]?.name ?? ""

                text: qsTr("Merge into %1").arg(target)
                meaning: root.targets[index]?.id ?? ""
                Accessible.name: qsTr("Merge %1 into %2").arg(root.row.name).arg(target)
                onChosen: root.direct("merge", meaning)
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
