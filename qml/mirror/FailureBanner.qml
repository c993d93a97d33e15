import QtQuick
import CursorRemote

// Why the last command did nothing.
Banner {
    id: root

    required property Commands commands

    visible: text !== ""
    text: commands.failure
    isError: true

    PushButton {
        text: qsTr("Dismiss")
        iconName: "close"
        showsText: false
        kind: PushButton.Quiet
        onClicked: root.commands.dismissFailure()
    }
}
