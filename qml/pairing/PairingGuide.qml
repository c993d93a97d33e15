import QtQuick
import QtQuick.Layouts
import CursorRemote

// What stands beside the QR code.
Scroller {
    id: root

    required property Pairing pairing
    required property Shell shell

    spacing: 4

    Heading {
        text: qsTr("Pair a phone")
    }
    PlainText {
        visible: root.pairing.code !== ""
        text: qsTr("Point your phone's camera at the QR code. Or open this address on it, and type the code.")
        color: Theme.muted
        Layout.fillWidth: true
        Layout.bottomMargin: 8
    }
    SelectableText {
        visible: root.pairing.code !== ""
        content: root.pairing.address
        isCode: true
        font.pixelSize: Theme.headingSize
        Layout.fillWidth: true
        Accessible.description: qsTr("Address")
    }
    SelectableText {
        visible: content !== ""
        content: root.pairing.code
        isCode: true
        font.pixelSize: 28
        font.letterSpacing: 2
        font.weight: Font.DemiBold
        Accessible.description: qsTr("Code")
    }
    Hint {
        text: root.pairing.code === "" ? "" : qsTr("It works once, and renews itself while this window is open.")
        Layout.fillWidth: true
    }
    Banner {
        visible: text !== ""
        text: root.pairing.obstacle
        isError: true
        Layout.topMargin: 8
    }
    PushButton {
        visible: root.pairing.obstacle !== ""
        text: qsTr("Settings")
        Layout.topMargin: 4
        onClicked: root.shell.open(Shell.SettingsScreen)
    }
    Banner {
        id: advice

        visible: root.pairing.isOverdue && root.pairing.obstacle === ""
        title: qsTr("No phone yet?")
        text: root.pairing.firewallNews || qsTr("It must be on the same network. Guest Wi-Fi keeps devices apart, and the firewall must let CursorRemote in on private networks.")
        Layout.topMargin: 8
    }
    PushButton {
        visible: advice.visible && root.pairing.canOpenFirewall
        text: qsTr("Allow through the firewall")
        Layout.topMargin: 4
        onClicked: root.pairing.openFirewall()
    }
    RowLayout {
        visible: root.pairing.adapters.length > 1
        spacing: 10
        Layout.topMargin: 10

        PlainText {
            text: qsTr("Network")
            Accessible.ignored: true
        }
        Select {
            choices: root.pairing.adapters
            value: root.pairing.adapter
            Layout.fillWidth: true

            Accessible.name: qsTr("Network")
            onChosen: name => root.pairing.chooseAdapter(name)
        }
    }
    Hint {
        text: root.pairing.isEncrypted ? "" : qsTr("Plain HTTP is for networks that you trust.")
        Layout.fillWidth: true
        Layout.topMargin: 10
    }
    PushButton {
        visible: !root.pairing.isEncrypted
        text: qsTr("Set up HTTPS")
        onClicked: root.shell.open(Shell.HttpsScreen)
    }
}
