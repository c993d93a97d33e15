pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

Scroller {
    id: root

    required property RunBoard board

    Entry {
        controls: [
            Select {
                visible: root.board.projects.length > 0
                implicitWidth: 180
                value: root.board.folder
                choices: root.board.projects
                Accessible.name: qsTr("Project")
                onChosen: value => root.board.choose(value)
            },
            PushButton {
                visible: root.board.projects.length > 0
                text: qsTr("New run")
                kind: PushButton.Primary
                onClicked: root.board.open("")
            }
        ]

        Heading {
            text: qsTr("Built-in agent")
        }
    }
    Hint {
        text: root.board.projects.length > 0 ? qsTr("It answers questions and makes changes in %1, with or without Cursor.").arg(root.board.folder) : qsTr("Open a project in Cursor once, or run cursor-remote-cli index in its folder.")
        Layout.fillWidth: true
    }
    Banner {
        visible: text !== ""
        text: root.board.problem
        isError: true
    }
    Rows {
        model: root.board.runs

        Panel {
            id: run

            required property var row

            Entry {
                mark: ({
                        "PASS": "done",
                        "RUNNING": "working",
                        "STOPPED": "absent"
                    })[run.row.status] ?? "failed"

                controls: PushButton {
                    text: qsTr("Open")
                    Accessible.name: qsTr("Open %1").arg(run.row.title)
                    onClicked: root.board.open(run.row.id)
                }

                PlainText {
                    text: run.row.title
                    font.weight: Font.Medium
                    Layout.fillWidth: true
                }
                Hint {
                    text: run.row.status + " · " + run.row.time
                    Layout.fillWidth: true
                }
            }
        }
    }
}
