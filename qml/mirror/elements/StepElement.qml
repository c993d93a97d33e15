// Qt 6.4 cannot load a bound component, and only with those can qmllint follow outer ids.
// qmllint disable unqualified
import QtQuick
import QtQuick.Layouts
import CursorRemote

// A step in one line: a tool call, a thought, a command that waits, or the wait for the agent itself.
// What asks for an answer has its buttons on its request's card, beside its whole text.
Column {
    id: root

    required property var row
    required property Shell shell
    required property Commands commands
    readonly property bool waits: row.type === "run_command"
    readonly property bool runs: row.type === "loading" || row.status === "loading"
    readonly property bool hasFailed: row.outcome === "failed"
    readonly property bool wasSkipped: row.outcome === "skipped"
    readonly property string target: row.command ?? (row.details || row.filename || row.summaryText || "")
    // Without a target, the summary takes its place.
    readonly property string summary: row.details || row.filename ? row.summaryText ?? "" : ""
    property bool isUnfolded: false

    spacing: 6

    RowLayout {
        width: root.width
        spacing: 7

        StatusMark {
            visible: root.row.type !== "thought"
            // A step of unknown outcome may have been skipped.
            name: root.waits ? "waiting" : root.runs ? "working" : root.hasFailed ? "failed" : root.wasSkipped ? "close" : root.row.outcome === "ran" ? "done" : "dot"
            size: 14
        }
        Hint {
            text: root.hasFailed ? qsTr("Failed") : root.wasSkipped ? qsTr("Skipped") : ""
            color: root.hasFailed ? Theme.bad : Theme.warning
        }
        Hint {
            text: root.waits ? qsTr("Waiting to run") : root.row.type === "loading" ? qsTr("Working") : root.row.action ?? ""
            color: root.row.type === "thought" ? Theme.muted : Theme.text
            elide: Text.ElideRight
            Layout.maximumWidth: root.width / 2
        }
        PlainText {
            id: firstLine

            text: root.target.slice(0, 400).replace(/\s*\n[^]*/, " …")
            color: Theme.muted
            font.family: root.row.type === "thought" ? Theme.textFamily : Theme.monoFamily
            font.pixelSize: Theme.smallSize
            elide: Text.ElideRight
            Layout.fillWidth: true
        }
        Hint {
            text: root.row.additions ? "+" + root.row.additions : ""
            color: Theme.good
        }
        Hint {
            text: root.row.deletions ? "−" + root.row.deletions : ""
            color: Theme.bad
        }
        PushButton {
            visible: root.isUnfolded || firstLine.truncated || firstLine.text !== root.target || summaryLines.truncated
            text: root.isUnfolded ? qsTr("Show less") : qsTr("Show all")
            onClicked: root.isUnfolded = !root.isUnfolded
        }
        ActionButtons {
            commands: root.commands
            actions: (root.row.actions ?? []).filter(action => action.type === "stop")
        }
    }
    Hint {
        x: 21
        width: root.width - x
        text: root.isUnfolded ? root.target : ""
        font.family: Theme.monoFamily
        wrapMode: Text.Wrap
    }
    Hint {
        id: summaryLines

        x: 21
        width: root.width - x
        text: root.summary
        font.family: Theme.monoFamily
        wrapMode: Text.Wrap
        elide: Text.ElideRight
        maximumLineCount: root.isUnfolded ? 10000 : 6
    }
    Loader {
        width: root.width
        active: root.row.diffBlock !== undefined
        visible: active

        sourceComponent: CodeCard {
            block: root.row.diffBlock ?? ({})
            shell: root.shell
        }
    }
}
