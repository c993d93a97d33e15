pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

AppWindow {
    id: root

    required property Setup model

    title: qsTr("Set-up")
    width: 600
    height: 660
    minimumWidth: 460
    minimumHeight: 380

    Confirmation {
        id: question
    }
    ColumnLayout {
        anchors.fill: parent
        spacing: 0

        Scroller {
            spacing: 8
            Layout.fillWidth: true
            Layout.fillHeight: true

            RowLayout {
                spacing: 14
                Layout.bottomMargin: 10

                Logo {
                }
                ColumnLayout {
                    spacing: 2

                    Heading {
                        text: root.model.isComplete ? qsTr("You are all set") : qsTr("Set up CursorRemote")
                        Layout.fillWidth: true
                    }
                    PlainText {
                        text: root.model.isComplete ? qsTr("Leave your agents running. Your phone shows when one needs you.") : qsTr("Follow Cursor's agents from your phone. Each step ticks itself.")
                        color: Theme.muted
                        Layout.fillWidth: true
                    }
                }
            }
            Rows {
                model: root.model.steps

                CheckCard {
                    shell: root.shell
                    setup: root.model
                    confirmation: question
                }
            }
            Hint {
                visible: root.model.others.count > 0
                text: qsTr("Also worth a look")
                Layout.topMargin: 10
            }
            Rows {
                model: root.model.others

                CheckCard {
                    shell: root.shell
                    setup: root.model
                    confirmation: question
                    isStep: false
                }
            }
        }
        Rectangle {
            color: Theme.border
            implicitHeight: 1
            Layout.fillWidth: true
        }
        RowLayout {
            spacing: 8
            Layout.alignment: Qt.AlignRight
            Layout.margins: 12
            Layout.rightMargin: 24

            PushButton {
                text: qsTr("Settings")
                kind: PushButton.Quiet
                onClicked: root.shell.open(Shell.SettingsScreen)
            }
            PushButton {
                text: qsTr("Go to your agents")
                kind: root.model.isComplete ? PushButton.Primary : PushButton.Normal
                onClicked: {
                    root.shell.open(Shell.MirrorScreen);
                    root.close();
                }
            }
        }
    }
}
