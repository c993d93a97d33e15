import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences

    spacing: 8

    TextSetting {
        preferences: root.preferences
        name: "SERVER_PORT"
        label: qsTr("Port")
        help: qsTr("After a change, each phone must scan a new QR code.")
    }
    TextSetting {
        preferences: root.preferences
        name: "SERVER_HOST"
        label: qsTr("Listen on")
        help: qsTr("0.0.0.0 is every network, and 127.0.0.1 this computer alone.")
    }
    TextSetting {
        preferences: root.preferences
        name: "PUBLIC_URL"
        label: qsTr("Public address")
        help: qsTr("Your own proxy or tunnel, if you have one. It goes in the QR code.")
        whenEmpty: qsTr("None")
    }
}
