import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences
    required property Confirmation confirmation
    readonly property AlertSetup setup: preferences.alerts
    readonly property bool isOn: power.value === "true"

    function renewTopic() {
        confirmation.ask({
                "title": qsTr("Make a new topic?"),
                "text": qsTr("Each phone gets nothing more until it subscribes to the new one."),
                "yes": qsTr("Yes, make one")
            }, () => caller.call("alerts-new-topic"));
    }

    spacing: 8

    Caller {
        id: caller
    }
    SwitchSetting {
        id: power

        preferences: root.preferences
        name: "NTFY_ENABLED"
        label: qsTr("Notify through ntfy")
        help: qsTr("A phone app that needs no HTTPS. Its server can read the names of projects and chats.")
    }
    Panel {
        visible: root.isOn
        Layout.fillWidth: true

        Entry {
            controls: Card {
                visible: root.setup.ntfyUrl !== ""
                width: 132
                height: width
                color: "white"

                QrView {
                    anchors.fill: parent
                    anchors.margins: 2
                    content: root.setup.ntfyUrl

                    Accessible.role: Accessible.Graphic
                    Accessible.name: qsTr("QR code for ntfy")
                }
            }

            ColumnLayout {
                spacing: 8

                PlainText {
                    text: qsTr("Subscribe to this topic in the ntfy app. A paired phone also has it under Alerts. Whoever knows it can read your alerts.")
                    Layout.fillWidth: true
                }
                Hint {
                    text: root.setup.ntfyProblem
                    color: Theme.bad
                    Layout.fillWidth: true
                    Accessible.role: Accessible.AlertMessage
                }
                PushButton {
                    text: qsTr("New topic")
                    onClicked: root.renewTopic()
                }
            }
        }
        SelectableText {
            text: root.setup.ntfyUrl
            wrapMode: TextEdit.WrapAnywhere
            font.family: Theme.monoFamily
            font.pixelSize: Theme.smallSize
            Layout.fillWidth: true
        }
    }
    TextSetting {
        visible: root.isOn
        preferences: root.preferences
        name: "NTFY_URL"
        label: qsTr("ntfy server")
    }
    SwitchSetting {
        visible: root.isOn
        preferences: root.preferences
        name: "NTFY_COMMANDS"
        label: qsTr("Send commands to ntfy")
        help: qsTr("They can hold secrets, and the server can read them.")
    }
}
