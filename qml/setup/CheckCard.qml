import QtQuick
import QtQuick.Layouts
import CursorRemote

// One check: whether it passes, why not, and the button that mends it.
Panel {
    id: root

    required property var row
    required property Shell shell
    required property Setup setup
    required property Confirmation confirmation
    property bool isStep: true

    function mend() {
        const [setup, name, label] = [root.setup, row.name, row.remedy];
        if (row.consent === "")
            setup.applyRemedy(name, label);
        else
            confirmation.ask({
                    "title": qsTr("%1?").arg(label),
                    "text": row.consent,
                    "yes": qsTr("Yes, go ahead")
                }, () => setup.applyRemedy(name, label));
    }

    Accessible.role: isStep ? Accessible.CheckBox : Accessible.Grouping
    Accessible.name: row.title
    Accessible.checkable: isStep
    Accessible.checked: row.isDone
    Accessible.readOnly: true

    Entry {
        mark: root.row.isDone ? "done" : root.row.isBroken ? "waiting" : root.isStep ? "pending" : "info"
        markSize: 20

        controls: [
            DeliberateButton {
                visible: text !== ""
                text: root.row.remedy
                kind: root.isStep ? PushButton.Primary : PushButton.Normal
                meaning: text
                onChosen: root.mend()
            },
            PushButton {
                visible: root.row.name === "devices" && !root.row.isDone
                text: qsTr("Pair a phone")
                kind: PushButton.Primary
                onClicked: root.shell.open(Shell.PairingScreen)
            }
        ]

        PlainText {
            text: root.row.title
            font.weight: root.isStep ? Font.DemiBold : Font.Normal
            Layout.fillWidth: true
            Accessible.ignored: true
        }
        PlainText {
            visible: text !== ""
            text: root.row.reason
            Layout.fillWidth: true
        }
        Hint {
            text: root.row.fix
            Layout.fillWidth: true
        }
        Hint {
            text: root.row.failure
            color: Theme.bad
            Layout.fillWidth: true
        }
    }
}
