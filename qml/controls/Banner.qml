import QtQuick
import QtQuick.Layouts
import CursorRemote

// A message that stands out. Its children, usually buttons, go at its end.
Card {
    id: root

    default property alias buttons: entry.controls
    property string title
    property string text
    property bool isError: false

    implicitHeight: entry.height + 20
    color: isError ? Theme.badSurface : Theme.warningSurface
    Layout.fillWidth: true

    Accessible.role: Accessible.AlertMessage
    Accessible.name: (title + " " + text).trim()

    Entry {
        id: entry

        x: 12
        y: 10
        width: root.width - 22
        mark: root.isError ? "failed" : "waiting"

        PlainText {
            visible: text !== ""
            text: root.title
            font.weight: Font.DemiBold
            Layout.fillWidth: true
            Accessible.ignored: true
        }
        PlainText {
            text: root.text
            Layout.fillWidth: true
            Accessible.ignored: true
        }
    }
}
