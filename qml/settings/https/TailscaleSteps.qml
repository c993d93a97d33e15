import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences
    required property Shell shell
    required property Confirmation confirmation
    readonly property var steps: preferences.https.steps
    readonly property var fields: preferences.fields
    readonly property var consent: fields.TAILSCALE_SERVE
    readonly property bool isOn: consent.value === "true"
    property string problem

    function ask() {
        const question = isOn ? {
            "title": qsTr("Stop serving through Tailscale?"),
            "text": qsTr("Phones that use that address lose their connection. Whatever else Tailscale serves is left alone."),
            "yes": qsTr("Yes, stop")
        } : {
            "title": qsTr("Serve through Tailscale?"),
            "text": qsTr("We run tailscale serve on a port of our own, for your tailnet only, and leave whatever else it serves alone. This computer's name in the tailnet will appear in public certificate logs."),
            "yes": qsTr("Yes, serve it")
        };
        const wanted = String(!isOn);
        confirmation.ask(question, () => root.problem = root.preferences.set("TAILSCALE_SERVE", wanted));
    }

    spacing: 8

    StepPanel {
        step: root.steps["tailscale installed"]
        title: qsTr("Tailscale installed")
        reason: ""

        controls: PushButton {
            visible: root.steps["tailscale installed"].fix !== ""
            text: qsTr("Get Tailscale")
            onClicked: root.shell.openInBrowser("https://tailscale.com/download")
        }
    }
    StepPanel {
        step: root.steps["tailscale connected"]
        title: qsTr("Signed in")
        reason: ""
    }
    StepPanel {
        step: root.steps["tailscale certificates"]
        title: qsTr("HTTPS enabled in your tailnet")
        reason: ""

        controls: PushButton {
            visible: root.steps["tailscale certificates"].fix !== ""
            text: qsTr("Open that page")
            onClicked: root.shell.openInBrowser("https://login.tailscale.com/admin/dns")
        }
    }
    StepPanel {
        step: root.steps["tailscale serving"]
        title: qsTr("Served through Tailscale")
        fix: root.problem || step.fix || (root.consent.isOverridden ? qsTr("Set by the environment variable TAILSCALE_SERVE, which outranks this window.") : root.isOn && root.fields.PUBLIC_URL.isSet ? qsTr("The QR code holds PUBLIC_URL for as long as that is set.") : "")

        controls: PushButton {
            visible: !root.consent.isOverridden && (root.isOn || root.steps["tailscale certificates"].isDone)
            text: root.isOn ? qsTr("Stop serving") : qsTr("Serve it")
            kind: root.isOn ? PushButton.Normal : PushButton.Primary
            onClicked: root.ask()
        }
    }
}
