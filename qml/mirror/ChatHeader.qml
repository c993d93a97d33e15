import QtQuick
import QtQuick.Layouts
import CursorRemote

Item {
    id: root

    required property Mirror mirror
    required property var check
    readonly property var chat: mirror.chat
    readonly property var verdict: check.verdict ?? ({})
    readonly property bool canVerify: check.command !== undefined
    property bool showsCheck: false

    implicitHeight: 56

    Caller {
        id: caller
    }
    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: 16
        anchors.rightMargin: 16
        spacing: 10

        StatusMark {
            name: root.chat.tone
            size: 20
        }
        ColumnLayout {
            spacing: 1

            Heading {
                text: root.chat.title
                font.pixelSize: Theme.headingSize
                elide: Text.ElideRight
                Layout.fillWidth: true
            }
            Hint {
                text: [root.chat.project, root.chat.status, root.chat.background].filter(Boolean).join(" · ")
                elide: Text.ElideRight
                Layout.fillWidth: true
            }
        }
        Hint {
            text: root.verdict.isOutdated === false ? root.verdict.age : ""
        }
        PushButton {
            visible: root.canVerify
            text: root.verdict.isOutdated === false ? qsTr("Verify: %1").arg(root.verdict.status) : qsTr("Verify")
            onClicked: root.showsCheck = !root.showsCheck
        }
        PushButton {
            visible: root.chat.canClose && !root.chat.canStop
            text: qsTr("Close chat")
            onClicked: caller.call("POST /api/agent/close", { "chatId": root.mirror.chatId }, () => root.mirror.showPage("runs"))
        }
        PushButton {
            visible: root.chat.canReveal
            enabled: !root.mirror.commands.underWay.includes("reveal")
            text: qsTr("Show in Cursor")
            onClicked: root.mirror.commands.reveal(root.mirror.chatId)
        }
        DeliberateButton {
            visible: root.chat.canStop
            text: root.chat.stopsAtNextStep ? qsTr("Stop at next step") : qsTr("Stop")
            iconName: "stop"
            kind: PushButton.Danger
            meaning: root.mirror.chatId
            isBusy: root.mirror.commands.underWay.includes("stop")
            onChosen: root.mirror.commands.stop(root.mirror.chatId)
        }
    }
}
