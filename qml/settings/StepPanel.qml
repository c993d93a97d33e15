import QtQuick
import QtQuick.Layouts
import CursorRemote

// One step of a set-up, which ticks itself. Its children go below.
Panel {
    id: root

    required property var step
    property string title
    property string reason: step.reason
    property string fix: step.fix
    property alias controls: entry.controls

    Layout.fillWidth: true
    Accessible.role: Accessible.CheckBox
    Accessible.name: title
    Accessible.checkable: true
    Accessible.checked: step.isDone
    Accessible.readOnly: true

    Entry {
        id: entry

        mark: root.step.isDone ? "done" : root.step.isBroken ? "waiting" : "pending"
        markSize: 20

        PlainText {
            text: root.title
            font.weight: Font.DemiBold
            Layout.fillWidth: true
            Accessible.ignored: true
        }
        PlainText {
            visible: text !== ""
            text: root.reason
            color: root.step.isDone ? Theme.muted : Theme.text
            Layout.fillWidth: true
        }
        Hint {
            text: root.fix
            Layout.fillWidth: true
        }
    }
}
