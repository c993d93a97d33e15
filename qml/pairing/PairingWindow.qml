import QtQuick
import QtQuick.Layouts
import CursorRemote

AppWindow {
    id: root

    required property Pairing model
    readonly property bool hasArrived: model.pairedName !== ""

    title: qsTr("Pair a phone")
    width: 780
    height: 460
    minimumWidth: 640
    minimumHeight: 400

    Binding {
        target: root.model
        property: "isShown"
        value: root.visible && root.visibility !== Window.Minimized
        restoreMode: Binding.RestoreNone
    }
    RowLayout {
        anchors.fill: parent
        visible: !root.hasArrived
        spacing: 0

        Item {
            Layout.fillHeight: true
            Layout.preferredWidth: Math.min(root.height, root.width / 2) - 24
            Layout.leftMargin: 24

            Card {
                anchors.centerIn: parent
                width: parent.width
                height: width
                radius: 14
                color: code.visible ? "white" : Theme.sunken

                QrView {
                    id: code

                    anchors.fill: parent
                    anchors.margins: 6
                    visible: content !== ""
                    content: root.model.url

                    Accessible.role: Accessible.Graphic
                    Accessible.name: qsTr("QR code for pairing")
                }
                StatusMark {
                    anchors.centerIn: parent
                    visible: !code.visible
                    name: "absent"
                    size: 48
                }
            }
        }
        PairingGuide {
            pairing: root.model
            shell: root.shell
            Layout.fillWidth: true
            Layout.maximumHeight: root.height
        }
    }
    EmptyState {
        visible: root.hasArrived
        tone: "done"
        title: qsTr("%1 is paired").arg(root.model.pairedName)
        text: qsTr("It can now follow and control your agents.")

        RowLayout {
            spacing: 8
            Layout.alignment: Qt.AlignHCenter
            Layout.topMargin: 8

            PushButton {
                text: qsTr("Devices")
                onClicked: root.shell.open(Shell.DevicesScreen)
            }
            PushButton {
                text: qsTr("Pair another")
                onClicked: root.model.pairAnother()
            }
            PushButton {
                text: qsTr("Done")
                kind: PushButton.Primary
                onClicked: root.close()
            }
        }
    }
}
