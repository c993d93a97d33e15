pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Shell shell
    required property Mirror mirror
    required property Confirmation confirmation
    required property Dictation dictation
    required property bool hasModel

    spacing: 0

    Query {
        id: checkQuery

        operation: "GET /api/verify"
        args: ({ "chatId": root.mirror.chatId })
        topic: "verify:state"
    }
    Timer {
        // For the verdict's age.
        interval: 30000
        repeat: true
        running: root.visible && Boolean(checkQuery.result.verdict)
        onTriggered: checkQuery.reload()
    }
    Connections {
        // A chat can be verified once its folder is known.
        function onOverviewChanged() {
            checkQuery.reload();
        }

        target: root.mirror
    }
    ChatHeader {
        id: header

        mirror: root.mirror
        check: checkQuery.result
        Layout.fillWidth: true
    }
    Rectangle {
        color: Theme.border
        implicitHeight: 1
        Layout.fillWidth: true
    }
    Banner {
        visible: text !== ""
        text: root.mirror.chat.problem
        Layout.margins: 10
        Layout.bottomMargin: 0
    }
    Scroller {
        visible: header.showsCheck && header.canVerify
        padding: 16
        verticalPadding: 8
        Layout.fillWidth: true
        Layout.fillHeight: true
        Layout.maximumHeight: Math.min(implicitHeight, root.height * 0.4)

        VerifyPanel {
            chatId: root.mirror.chatId
            check: checkQuery.result
            confirmation: root.confirmation
            Layout.fillWidth: true
        }
    }
    Transcript {
        shell: root.shell
        mirror: root.mirror
        confirmation: root.confirmation
        takesPageKeys: !pending.holdsFocus
        Layout.fillWidth: true
        Layout.fillHeight: true
        Layout.minimumHeight: 50
    }
    Scroller {
        id: pending

        visible: root.mirror.requests.count + root.mirror.prompts.count > 0 || root.mirror.commands.failure !== ""
        padding: 16
        verticalPadding: 4
        spacing: 8
        Layout.fillWidth: true
        Layout.fillHeight: true
        Layout.maximumHeight: Math.min(implicitHeight, root.height * 0.55)

        FailureBanner {
            commands: root.mirror.commands
        }
        Rows {
            model: root.mirror.requests

            RequestCard {
                scroller: pending
                mirror: root.mirror
                confirmation: root.confirmation
            }
        }
        Rows {
            model: root.mirror.prompts

            WaitingPrompt {
                shell: root.shell
                mirror: root.mirror
            }
        }
    }
    Hint {
        text: root.mirror.chat.whyNoPrompt
        Layout.fillWidth: true
        Layout.margins: 16
    }
    Composer {
        visible: root.mirror.chat.whyNoPrompt === ""
        mirror: root.mirror
        dictation: root.dictation
        hasModel: root.hasModel
        Layout.alignment: Qt.AlignHCenter
        Layout.fillWidth: true
        Layout.maximumWidth: Theme.columnWidth
        Layout.margins: 16
        Layout.topMargin: 4
    }
}
