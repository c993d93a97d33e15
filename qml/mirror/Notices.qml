pragma ComponentBehavior: Bound
import QtQuick
import CursorRemote

Scroller {
    id: root

    required property Shell shell

    visible: shell.isPaused || shell.notices.count > 0
    padding: 10
    spacing: 6
    widest: width

    Banner {
        visible: root.shell.isPaused
        title: qsTr("Remote control is paused")
        text: qsTr("Phones can watch, but not act.")

        PushButton {
            visible: root.shell.canPause
            text: qsTr("Resume")
            onClicked: root.shell.setPaused(false)
        }
    }
    Rows {
        model: root.shell.notices
        spacing: 6

        Banner {
            id: notice

            required property var row

            title: row.title
            text: row.text

            PushButton {
                text: qsTr("Show")
                onClicked: root.shell.open(notice.row.screen)
            }
            PushButton {
                text: qsTr("Dismiss")
                iconName: "close"
                showsText: false
                kind: PushButton.Quiet
                onClicked: root.shell.dismiss(notice.row.id)
            }
        }
    }
}
