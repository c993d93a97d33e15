pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

Rectangle {
    id: root

    required property Shell shell
    required property Mirror mirror
    required property bool offersOperators

    color: Theme.sunken

    ColumnLayout {
        anchors.fill: parent
        anchors.margins: 8
        spacing: 2

        RowLayout {
            spacing: 10
            Layout.margins: 8

            Logo {
                size: 32
            }
            ColumnLayout {
                spacing: 1

                PlainText {
                    text: qsTr("CursorRemote")
                    font.weight: Font.DemiBold
                }
                Hint {
                    text: root.shell.headline
                    elide: Text.ElideRight
                    Layout.fillWidth: true
                }
            }
        }
        NavButton {
            text: qsTr("Inbox")
            iconName: "inbox"
            count: root.mirror.waiting
            isCurrent: root.mirror.page === "inbox"
            Layout.fillWidth: true
            onClicked: root.mirror.show("")
        }
        NavButton {
            visible: root.offersOperators || isCurrent
            text: qsTr("Operators")
            iconName: "branch"
            isCurrent: root.mirror.page === "operators"
            Layout.fillWidth: true
            onClicked: root.mirror.showPage("operators")
        }
        NavButton {
            text: qsTr("Tasks")
            iconName: "tasks"
            isCurrent: root.mirror.page === "tasks"
            Layout.fillWidth: true
            onClicked: root.mirror.showPage("tasks")
        }
        NavButton {
            text: qsTr("Built-in agent")
            iconName: "prompt"
            isCurrent: root.mirror.page === "runs"
            Layout.fillWidth: true
            onClicked: root.mirror.showPage("runs")
        }
        Hint {
            text: root.mirror.agents.count > 0 ? qsTr("Agents") : qsTr("No agents yet")
            Layout.leftMargin: 10
            Layout.topMargin: 12
            Layout.bottomMargin: 2
        }
        Scroller {
            padding: 0
            Layout.fillWidth: true
            Layout.fillHeight: true

            Rows {
                model: root.mirror.agents
                spacing: 2

                NavButton {
                    required property var row

                    text: row.title
                    subtitle: [row.project, row.status].filter(Boolean).join(" · ")
                    iconName: row.tone
                    count: row.waiting
                    isCurrent: row.id === root.mirror.chatId
                    onClicked: root.mirror.show(row.id)
                }
            }
        }
        NavButton {
            text: qsTr("Pair a phone")
            iconName: "phone"
            Layout.fillWidth: true
            onClicked: root.shell.open(Shell.PairingScreen)
        }
        NavButton {
            text: root.shell.isPaused ? qsTr("Resume remote control") : qsTr("Pause remote control")
            iconName: "pause"
            visible: root.shell.canPause
            Layout.fillWidth: true
            onClicked: root.shell.setPaused(!root.shell.isPaused)
        }
        NavButton {
            text: qsTr("Set-up")
            iconName: "checklist"
            Layout.fillWidth: true
            onClicked: root.shell.open(Shell.SetupScreen)
        }
        NavButton {
            text: qsTr("Settings")
            iconName: "settings"
            Layout.fillWidth: true
            onClicked: root.shell.open(Shell.SettingsScreen)
        }
    }
}
