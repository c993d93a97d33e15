pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

Item {
    id: root

    required property Shell shell
    required property Mirror mirror
    required property Confirmation confirmation
    readonly property bool hasFault: shell.tone === "absent" || shell.tone === "failed"

    Scroller {
        id: list

        anchors.fill: parent

        Heading {
            text: qsTr("Inbox")
        }
        FailureBanner {
            commands: root.mirror.commands
        }
        Rows {
            model: root.mirror.requests
            spacing: 12

            RequestCard {
                scroller: list
                mirror: root.mirror
                confirmation: root.confirmation
                namesChat: true
            }
        }
        Hint {
            visible: root.mirror.prompts.count > 0
            text: qsTr("Prompts for chats that are not open")
        }
        Rows {
            model: root.mirror.prompts

            WaitingPrompt {
                shell: root.shell
                mirror: root.mirror
            }
        }
    }
    EmptyState {
        visible: root.mirror.requests.count + root.mirror.prompts.count === 0
        tone: root.hasFault ? root.shell.tone : "done"
        title: root.hasFault ? root.shell.headline : qsTr("Nothing needs you")
        text: root.hasFault ? root.shell.detail : qsTr("Commands to approve and questions to answer appear here, from all of Cursor's windows.")

        PushButton {
            visible: root.hasFault
            text: qsTr("Open Set-up")
            kind: PushButton.Primary
            Layout.alignment: Qt.AlignHCenter
            Layout.topMargin: 6
            onClicked: root.shell.open(Shell.SetupScreen)
        }
    }
}
