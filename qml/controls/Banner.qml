import QtQuick
import QtQuick.Layouts
import CursorRemote

// A message that stands out. Its children, usually buttons, go at its end.
Card {
    id: root

    default property alias buttons: row.data
    property string title
    property string text
    property bool isError: false

    implicitHeight: row.implicitHeight + 16
    color: isError ? Theme.badSurface : Theme.warningSurface
    Layout.fillWidth: true

    Accessible.role: Accessible.AlertMessage
    Accessible.name: (title + " " + text).trim()

    RowLayout {
        id: row

        x: 12
        y: 8
        width: root.width - 20
        spacing: 8

        Icon {
            name: root.isError ? "failed" : "waiting"
            color: root.isError ? Theme.bad : Theme.warning
        }
        ColumnLayout {
            spacing: 2
            Layout.fillWidth: true
            Layout.topMargin: 3
            Layout.bottomMargin: 3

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
}
