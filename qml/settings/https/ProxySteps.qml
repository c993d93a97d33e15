import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences
    readonly property var fields: preferences.fields

    spacing: 8

    TextSetting {
        preferences: root.preferences
        step: root.preferences.https.steps.publicUrl
        name: "PUBLIC_URL"
        label: qsTr("Its HTTPS address")
        help: qsTr("It must pass requests and WebSockets to port %1 of this computer.").arg(root.fields.SERVER_PORT.value)
        whenEmpty: qsTr("None")
    }
    TextSetting {
        preferences: root.preferences
        step: root.preferences.https.steps.proxies
        name: "TRUSTED_PROXIES"
        label: qsTr("Where it connects from")
        help: qsTr("127.0.0.1 if it runs here. Only then are its X-Forwarded headers believed.")
        whenEmpty: qsTr("None")
    }
}
