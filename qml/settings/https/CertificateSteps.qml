import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences
    readonly property var steps: preferences.https.steps

    spacing: 8

    TextSetting {
        preferences: root.preferences
        name: "HTTPS_CERT"
        label: qsTr("Certificate file")
        help: qsTr("With its chain, from an authority that the phone trusts.")
        whenEmpty: qsTr("None")
    }
    TextSetting {
        preferences: root.preferences
        name: "HTTPS_KEY"
        label: qsTr("Key file")
        help: qsTr("Both are read again when they are renewed.")
        whenEmpty: qsTr("None")
    }
    StepPanel {
        step: root.steps.certificate
        title: qsTr("Certificate read")
    }
    TextSetting {
        preferences: root.preferences
        step: root.steps["https port"]
        name: "HTTPS_PORT"
        label: qsTr("Port for HTTPS")
        help: root.steps["https port"].fix
    }
}
