import QtQuick
import QtQuick.Layouts
import CursorRemote

// The QR code of a deep link, which registers whoever scans it, or adds the bot to their group.
Item {
    id: root

    required property BotSetup setup
    required property Shell shell
    property bool canClose
    readonly property bool isForGroup: setup.invitation === "group"

    // An empty kind closes it.
    signal kindChosen(string kind)

    implicitHeight: Math.max(card.height, guide.implicitHeight)
    Layout.fillWidth: true

    Card {
        id: card

        x: 29
        width: 200
        height: width
        color: "white"

        QrView {
            anchors.fill: parent
            anchors.margins: 2
            content: root.setup.link

            Accessible.role: Accessible.Graphic
            Accessible.name: qsTr("QR code for Telegram")
        }
    }
    ColumnLayout {
        id: guide

        x: card.x + card.width + 16
        width: Math.max(1, root.width - x)
        spacing: 8

        PlainText {
            text: root.isForGroup ? qsTr("Make a group in Telegram and turn on Topics in its settings. Then scan this with your phone's camera, and choose that group.") : qsTr("Scan this with your phone's camera, then tap Start in Telegram. It works once.")
            Layout.fillWidth: true
        }
        Hint {
            text: root.isForGroup ? qsTr("Everyone in the group can read what your agents say and run.") : root.setup.registerCommand === "" ? "" : qsTr("Or send this to @%1:").arg(root.setup.username)
            color: root.isForGroup ? Theme.warning : Theme.muted
            Layout.fillWidth: true
        }
        SelectableText {
            visible: !root.isForGroup && text !== ""
            text: root.setup.registerCommand
            font.family: Theme.monoFamily
            font.pixelSize: Theme.smallSize
            Layout.fillWidth: true
        }
        Flow {
            spacing: 6
            Layout.fillWidth: true

            PushButton {
                text: qsTr("Open in Telegram")
                onClicked: root.shell.openInBrowser(root.setup.link)
            }
            PushButton {
                visible: !root.canClose
                text: root.isForGroup ? qsTr("Use my private chat") : qsTr("Use a group")
                onClicked: root.kindChosen(root.isForGroup ? "private" : "group")
            }
            PushButton {
                visible: root.canClose
                text: qsTr("Hide the code")
                onClicked: root.kindChosen("")
            }
        }
    }
}
