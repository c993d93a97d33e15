// Qt 6.4 cannot load a bound component, and only with those can qmllint follow outer ids.
// qmllint disable unqualified
import QtQuick
import QtQuick.Layouts
import CursorRemote

AppWindow {
    id: root

    required property Mirror model

    title: qsTr("CursorRemote")
    width: 1000
    height: 680
    minimumWidth: 680
    minimumHeight: 500

    Shortcut {
        sequence: "Ctrl+I"
        onActivated: root.model.show("")
    }
    Confirmation {
        id: question
    }
    RowLayout {
        anchors.fill: parent
        spacing: 0

        Sidebar {
            shell: root.shell
            mirror: root.model
            Layout.fillHeight: true
            Layout.preferredWidth: root.width < 800 ? 224 : 250
        }
        Rectangle {
            color: Theme.border
            implicitWidth: 1
            Layout.fillHeight: true
        }
        ColumnLayout {
            spacing: 0

            Notices {
                shell: root.shell
                Layout.fillWidth: true
                Layout.maximumHeight: root.height / 3
            }
            Loader {
                sourceComponent: root.model.runs.isShown ? runs : root.model.tasks.isShown ? tasks : root.model.board.isShown ? operators : root.model.chatId === "" ? inbox : conversation
                Layout.fillWidth: true
                Layout.fillHeight: true
            }
        }
    }
    Component {
        id: inbox

        InboxPage {
            shell: root.shell
            mirror: root.model
            confirmation: question
        }
    }
    Component {
        id: operators

        OperatorsPage {
            board: root.model.board
            confirmation: question
        }
    }
    Component {
        id: tasks

        // The list stays behind a file, with its place and a task that is half written.
        Item {
            TasksPage {
                anchors.fill: parent
                visible: !filePage.visible
                board: root.model.tasks
                confirmation: question
            }
            TaskFilePage {
                id: filePage

                anchors.fill: parent
                visible: Boolean(file.path)
                board: root.model.tasks
                shell: root.shell
                confirmation: question
            }
        }
    }
    Component {
        id: runs

        RunsPage {
            board: root.model.runs
        }
    }
    Component {
        id: conversation

        ChatPage {
            shell: root.shell
            mirror: root.model
            confirmation: question
        }
    }
}
