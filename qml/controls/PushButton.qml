import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import CursorRemote

T.Button {
    id: root

    enum Kind {
        Normal,
        Primary,
        Quiet,
        Danger
    }

    property int kind: PushButton.Normal
    property string iconName
    property bool showsText: true
    property int textAlignment: Text.AlignHCenter
    property bool isDimmed: !enabled
    readonly property color ink: [Theme.text, Theme.accentText, Theme.muted, Theme.bad][kind]

    // A key that is held down must not press whatever the button comes to mean.
    function pressOnce(event) {
        if (!event.isAutoRepeat)
            clicked();
    }

    implicitWidth: Math.max(implicitContentWidth + leftPadding + rightPadding, implicitHeight)
    implicitHeight: Math.max(30, implicitContentHeight + 10)
    horizontalPadding: showsText ? 12 : 0
    opacity: isDimmed ? 0.5 : 1
    hoverEnabled: true
    focusPolicy: Qt.TabFocus

    contentItem: RowLayout {
        spacing: 6

        Icon {
            visible: root.iconName !== ""
            name: root.iconName
            color: root.ink
            Layout.alignment: Qt.AlignCenter
        }
        PlainText {
            visible: root.showsText
            text: root.text
            color: root.ink
            font.weight: Font.Medium
            horizontalAlignment: root.textAlignment
            Layout.fillWidth: true
            Accessible.ignored: true
        }
    }
    background: Rectangle {
        radius: Theme.radius
        color: [Theme.control, Theme.accent, "transparent", Theme.badSurface][root.kind]

        Rectangle {
            anchors.fill: parent
            radius: Theme.radius
            visible: root.hovered || root.down
            color: root.down ? Theme.border : Theme.hover
        }
        FocusRing {
            visible: root.visualFocus
            border.color: root.kind === PushButton.Primary ? Theme.text : Theme.accent
        }
    }

    Keys.onSpacePressed: event => root.pressOnce(event)
    Keys.onReturnPressed: event => root.pressOnce(event)
    Keys.onEnterPressed: event => root.pressOnce(event)
}
