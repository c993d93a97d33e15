pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

Scroller {
    id: root

    required property TaskBoard board
    required property Confirmation confirmation
    readonly property var team: board.team
    readonly property bool isOn: team.isOn === true
    readonly property var roles: team.roles ?? []

    Entry {
        controls: [
            Select {
                visible: root.board.teams.length > 1
                implicitWidth: 180
                value: root.team.id ?? ""
                choices: root.board.teams
                Accessible.name: qsTr("Project")
                onChosen: value => root.board.choose(value)
            }
        ]

        Heading {
            text: qsTr("Tasks")
        }
    }
    Hint {
        text: root.board.teams.length > 0 ? "" : qsTr("Patrol needs a project in Cursor with a folder on this computer or in WSL.")
        Layout.fillWidth: true
    }
    Panel {
        visible: root.board.teams.length > 0
        Layout.fillWidth: true

        Entry {
            controls: Toggle {
                isOn: root.isOn
                Accessible.name: qsTr("Patrol")
                onClicked: root.board.setOn(!root.isOn)
            }

            PlainText {
                text: qsTr("Patrol in %1").arg(root.team.project ?? "")
                font.weight: Font.Medium
                Layout.fillWidth: true
            }
            Hint {
                text: root.roles.map(member => member.title).join(" · ") || qsTr("Chats titled 01-PM, 02-DEV and so on hand each other work through files. Patrol wakes the one that a file is for.")
                Layout.fillWidth: true
            }
        }
    }
    Banner {
        visible: root.team.isDegraded === true
        title: qsTr("Degraded")
        text: qsTr("Patrol goes by OCR, which is slower and works only while nobody uses this computer.")
    }
    PlainText {
        visible: text !== ""
        text: root.board.outcome
        Layout.fillWidth: true
        Accessible.role: Accessible.AlertMessage
    }
    TeamForm {
        visible: root.board.teams.length > 0 && root.team.windowId !== "" && root.roles.every(member => member.chatId === "")
        board: root.board
        confirmation: root.confirmation
    }
    TaskForm {
        visible: root.roles.length > 0
        board: root.board
    }
    Rows {
        model: root.board.files

        TaskCard {
            board: root.board
        }
    }
    PatrolReport {
        visible: root.isOn
        board: root.board
    }
}
