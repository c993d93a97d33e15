import QtQuick
import QtQuick.Layouts
import CursorRemote

// A label and its explanation, with the control that is this item's child beside them.
Panel {
    id: root

    default property alias controls: entry.controls
    property string label
    property string variable
    property string help
    property string problem
    property string note
    // For a setting that is a step of a set-up, and is ticked as one.
    property var step: null

    Layout.fillWidth: true

    items: [
        Entry {
            id: entry

            mark: !root.step ? "" : root.step.isDone ? "done" : root.step.isBroken ? "waiting" : "pending"
            markSize: 20

            Flow {
                spacing: 8
                Layout.fillWidth: true

                PlainText {
                    text: root.label
                    font.weight: Font.Medium
                    Accessible.ignored: true
                }
                Hint {
                    topPadding: 2
                    text: root.variable
                    font.family: Theme.monoFamily
                    font.pixelSize: Theme.smallSize - 1
                    Accessible.ignored: true
                }
            }
            Hint {
                text: root.help
                Layout.fillWidth: true
            }
        },
        Hint {
            text: root.problem || root.note
            color: root.problem ? Theme.bad : Theme.warning
            Layout.fillWidth: true
            Accessible.role: Accessible.AlertMessage
        }
    ]
}
