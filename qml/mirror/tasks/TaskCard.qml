import QtQuick
import QtQuick.Layouts
import CursorRemote

// A task, or a file that no task shows.
Panel {
    id: root

    required property var row
    readonly property string name: row.taskId ?? row.path

    signal opened(string path)

    Entry {
        mark: ({
                "queued": "pending",
                "delivered": "working",
                "reported": "done",
                "blocked": "waiting",
                "unfinished": "waiting",
                "failed": "failed",
                "stuck": "failed"
            })[root.row.state] ?? (root.row.problem ? "failed" : "info")

        controls: [
            PushButton {
                text: qsTr("Read")
                Accessible.name: qsTr("Read %1").arg(root.name)
                onClicked: root.opened(root.row.path)
            },
            PushButton {
                visible: Boolean(root.row.reportPath)
                text: qsTr("Report")
                Accessible.name: qsTr("Read the report on %1").arg(root.name)
                onClicked: root.opened(root.row.reportPath)
            }
        ]

        PlainText {
            text: root.row.title || root.name
            font.weight: Font.Medium
            Layout.fillWidth: true
        }
        Hint {
            text: root.row.state ? [root.row.state, root.row.sender + " → " + root.row.recipient, root.row.priority, root.name].filter(Boolean).join(" · ") : root.name
            Layout.fillWidth: true
        }
        Hint {
            text: root.row.detail ?? root.row.problem
            Layout.fillWidth: true
        }
        Hint {
            text: root.row.verdict ?? ""
            color: text.startsWith("PASS") ? Theme.good : text.startsWith("FAIL") ? Theme.bad : Theme.muted
            Layout.fillWidth: true
        }
    }
}
