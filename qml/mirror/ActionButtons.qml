pragma ComponentBehavior: Bound
import QtQuick
import CursorRemote

// Presses Cursor's own buttons. `actions` are `{label, type, selectorPath}`.
Row {
    id: root

    required property Commands commands
    property var actions: []
    property bool canApprove: true
    // Read here: a button is deleted a moment after this row, and must not be woken in between.
    readonly property var underWay: commands.underWay

    visible: actions.length > 0
    spacing: 8

    Repeater {
        // Counted, so that a button outlives a change of its row and keeps the focus.
        model: root.actions.length

        DeliberateButton {
            required property int index
            readonly property var entry: root.actions[index] ?? ({
                    "label": "",
                    "selectorPath": ""
                })

            width: Math.min(implicitWidth, 320)
            enabled: root.canApprove || entry.type !== "approve"
            text: entry.label
            kind: entry.type === "approve" || entry.type === "build" ? PushButton.Primary : PushButton.Normal
            meaning: entry.selectorPath
            isBusy: root.underWay.includes(meaning)
            onChosen: root.commands.press(meaning)
        }
    }
}
