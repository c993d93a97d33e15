// Qt 6.4 cannot load a bound component, and only with those can qmllint follow outer ids.
// qmllint disable unqualified
import QtQuick
import QtQuick.Layouts
import CursorRemote

AppWindow {
    id: root

    required property Mirror model
    readonly property var liveOperators: (driveQuery.result.operators ?? []).filter(one => one.isLive)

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
    Query {
        id: driveQuery

        operation: "GET /api/drive"
        topic: "drive:state"
    }
    Dictation {
        id: dictating

        mirror: root.model
    }
    RowLayout {
        anchors.fill: parent
        spacing: 0

        Sidebar {
            shell: root.shell
            mirror: root.model
            offersOperators: driveQuery.result.isOn === true || root.liveOperators.length > 0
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
                sourceComponent: ({
                        "chat": conversation,
                        "operators": operators,
                        "tasks": tasks,
                        "runs": runs
                    })[root.model.page] ?? inbox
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
            chat: root.model.baseChat
            operators: root.liveOperators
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
                mirror: root.model
                confirmation: question
                onFileRead: file => filePage.file = file
            }
            TaskFilePage {
                id: filePage

                anchors.fill: parent
                visible: Boolean(file.path)
                mirror: root.model
                shell: root.shell
                confirmation: question
            }
        }
    }
    Component {
        id: runs

        RunsPage {
            mirror: root.model
        }
    }
    Component {
        id: conversation

        ChatPage {
            dictation: dictating
            hasModel: driveQuery.result.hasModel === true
            shell: root.shell
            mirror: root.model
            confirmation: question
        }
    }
}
