pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

// The preflight checks, the counters and the trace.
Panel {
    id: root

    required property var team
    required property bool isBusy
    readonly property var counts: team.counters ?? {}

    signal testWanted

    Layout.fillWidth: true

    Entry {
        controls: PushButton {
            visible: root.team.windowId !== "" || root.team.isDegraded === true
            enabled: !root.isBusy
            text: qsTr("Test switching")
            onClicked: root.testWanted()
        }

        PlainText {
            text: qsTr("Checks")
            font.weight: Font.Medium
        }
    }
    Rows {
        model: RowModel {
            rows: (root.team.checks ?? []).map(one => Object.assign({ "id": one.name }, one))
        }
        spacing: 4

        Entry {
            id: check

            required property var row

            mark: row.state === "works" ? "done" : row.state === "degraded" ? "waiting" : "failed"

            Hint {
                text: (check.row.reason + " " + check.row.fix).trim()
                Layout.fillWidth: true
            }
        }
    }
    PlainText {
        text: qsTr("Trace")
        font.weight: Font.Medium
        Layout.topMargin: 6
    }
    Hint {
        text: Object.keys(root.counts).map(name => name + " " + root.counts[name]).join(" · ")
        Layout.fillWidth: true
    }
    SelectableText {
        content: (root.team.trace ?? []).map(step => Qt.formatTime(new Date(step.at), "HH:mm:ss") + "  " + step.stage + "  " + step.detail).join("\n")
        isCode: true
        Layout.fillWidth: true
    }
}
