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

    spacing: 6

    RowLayout {
        width: root.width
        spacing: 7

        StatusMark {
            visible: root.row.type !== "thought"
            // No tick: a step that has ended may have been skipped.
            name: root.waits ? "waiting" : root.runs ? "working" : root.hasFailed ? "failed" : root.wasSkipped ? "close" : "dot"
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
            text: (root.row.command ?? (root.row.details || root.row.filename || root.row.summaryText || "")).slice(0, 400).replace(/\s+/g, " ")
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
        ActionButtons {
            commands: root.commands
            actions: (root.row.actions ?? []).filter(action => action.type === "stop")
        }
    }
    Hint {
        x: 21
        width: root.width - x
        // Without a target, it is in the line above.
        text: root.row.details || root.row.filename ? (root.row.summaryText ?? "").slice(0, 600) : ""
        font.family: Theme.monoFamily
        wrapMode: Text.Wrap
        elide: Text.ElideRight
        maximumLineCount: 6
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
