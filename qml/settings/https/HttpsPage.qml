import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences
    required property Shell shell
    required property Confirmation confirmation
    readonly property HttpsSetup setup: preferences.https
    property string way

    spacing: 8

    Component.onCompleted: {
        const fields = preferences.fields;
        way = fields.PUBLIC_URL.isSet ? "proxy" : fields.HTTPS_CERT.isSet && fields.TAILSCALE_SERVE.value !== "true" ? "certificate" : "tailscale";
    }
    Component.onDestruction: setup.watchesTailscale = false
    onWayChanged: setup.watchesTailscale = way === "tailscale"

    SettingRow {
        id: choice

        label: qsTr("Way to HTTPS")
        help: root.setup.isSecure ? qsTr("Phones open %1").arg(root.setup.url) : qsTr("Plain HTTP is not encrypted, and a phone can neither install the page nor be notified by it.")

        Select {
            value: root.way
            choices: [
                ["tailscale", qsTr("Tailscale (recommended)")],
                ["proxy", qsTr("My own proxy or tunnel")],
                ["certificate", qsTr("My own certificate")]
            ]

            Accessible.name: choice.label
            onChosen: value => root.way = value
        }
    }
    TailscaleSteps {
        visible: root.way === "tailscale"
        preferences: root.preferences
        shell: root.shell
        confirmation: root.confirmation
    }
    ProxySteps {
        visible: root.way === "proxy"
        preferences: root.preferences
    }
    CertificateSteps {
        visible: root.way === "certificate"
        preferences: root.preferences
    }
    StepPanel {
        step: root.setup.steps.visited
        title: qsTr("A phone has connected over HTTPS")
        fix: root.setup.isSecure && !step.isDone ? qsTr("On a paired phone, open the page and tap Move to HTTPS. Or pair a new one.") : ""

        controls: PushButton {
            visible: root.setup.isSecure && !root.setup.steps.visited.isDone
            text: qsTr("Pair a phone")
            onClicked: root.shell.open(Shell.PairingScreen)
        }
    }
    StepPanel {
        step: root.setup.steps.notified
        title: qsTr("Notifications on")
        fix: root.setup.steps.visited.isDone && !step.isDone ? qsTr("On the phone, open Alerts and tap Turn on notifications.") : ""
    }
    SwitchSetting {
        preferences: root.preferences
        name: "PLAIN_HTTP"
        label: qsTr("Allow plain HTTP")
        help: qsTr("It is for networks that you trust. Switch it off once every phone has moved.")
    }
    Hint {
        text: root.setup.steps.https.isBroken ? root.setup.steps.https.reason + " " + root.setup.steps.https.fix : ""
        color: Theme.bad
        Layout.fillWidth: true
        Accessible.role: Accessible.AlertMessage
    }
}
