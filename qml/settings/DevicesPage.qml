pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences
    required property Shell shell
    required property Confirmation confirmation

    spacing: 8

    PlainText {
        text: root.preferences.devices.count > 0 ? qsTr("Each of these can make your agents run commands on this computer.") : qsTr("No device is paired.")
        color: Theme.muted
        Layout.fillWidth: true
    }
    Rows {
        model: root.preferences.devices

        DeviceRow {
            preferences: root.preferences
            confirmation: root.confirmation
        }
    }
    PushButton {
        text: qsTr("Pair a phone")
        iconName: "phone"
        kind: PushButton.Primary
        Layout.topMargin: 4
        onClicked: root.shell.open(Shell.PairingScreen)
    }
}
