import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import CursorRemote

// An entry of a sidebar.
T.Button {
    id: root

    property string iconName
    property string subtitle
    property int count: 0
    property bool isCurrent: false

    implicitHeight: implicitContentHeight + topPadding + bottomPadding
    horizontalPadding: 10
    verticalPadding: 7
    hoverEnabled: true
    focusPolicy: Qt.TabFocus

    contentItem: RowLayout {
        spacing: 9

        StatusMark {
            visible: root.iconName !== ""
            name: root.iconName
        }
        ColumnLayout {
            spacing: 1

            PlainText {
                text: root.text
                elide: Text.ElideRight
                font.weight: root.isCurrent ? Font.DemiBold : Font.Normal
                Layout.fillWidth: true
                Accessible.ignored: true
            }
            Hint {
                text: root.subtitle
                elide: Text.ElideRight
                Layout.fillWidth: true
                Accessible.ignored: true
            }
        }
        Badge {
            count: root.count
        }
    }
    background: Rectangle {
        radius: Theme.radius
        color: root.isCurrent ? Theme.control : root.hovered ? Theme.hover : "transparent"

        FocusRing {
            anchors.margins: 0
            visible: root.visualFocus
        }
    }

    Accessible.description: count > 0 ? (subtitle + " " + qsTr("(%1 waiting)").arg(count)).trim() : subtitle
    Accessible.selected: isCurrent
    Keys.onReturnPressed: clicked()
    Keys.onEnterPressed: clicked()
}
