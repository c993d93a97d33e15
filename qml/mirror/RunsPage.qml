pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

Scroller {
    id: root

    required property Mirror mirror
    readonly property var projects: agent.result.projects ?? []
    property string folder: projects[0]?.folder ?? ""

    function open(runId) {
        caller.call("POST /api/agent/open", {
                "folder": folder,
                "runId": runId
            }, opened => root.mirror.show(opened.chatId));
    }

    Caller {
        id: caller
    }
    Query {
        id: agent

        operation: "GET /api/agent"
    }
    Query {
        id: runs

        operation: "GET /api/agent/runs"
        args: ({ "folder": root.folder })
    }
    Entry {
        controls: [
            Select {
                visible: root.projects.length > 0
                implicitWidth: 180
                value: root.folder
                choices: root.projects.map(project => [project.folder, project.name])
                Accessible.name: qsTr("Project")
                onChosen: value => root.folder = value
            },
            PushButton {
                visible: root.projects.length > 0
                text: qsTr("New run")
                kind: PushButton.Primary
                onClicked: root.open(undefined)
            }
        ]

        Heading {
            text: qsTr("Built-in agent")
        }
    }
    Hint {
        text: root.projects.length > 0 ? qsTr("It answers questions and makes changes in %1, with or without Cursor.").arg(root.folder) : qsTr("Open a project in Cursor once, or run cursor-remote-cli index in its folder.")
        Layout.fillWidth: true
    }
    Banner {
        visible: text !== ""
        text: caller.problem || (root.folder === "" ? "" : runs.problem)
        isError: true
    }
    Rows {
        model: runs.result.runs ?? []

        Panel {
            id: run

            required property var modelData

            Entry {
                mark: ({
                        "PASS": "done",
                        "RUNNING": "working",
                        "STOPPED": "absent"
                    })[run.modelData.status] ?? "failed"

                controls: PushButton {
                    text: qsTr("Open")
                    Accessible.name: qsTr("Open %1").arg(run.modelData.title)
                    onClicked: root.open(run.modelData.id)
                }

                PlainText {
                    text: run.modelData.title
                    font.weight: Font.Medium
                    Layout.fillWidth: true
                }
                Hint {
                    text: run.modelData.status + " · " + new Date(run.modelData.updatedAt).toLocaleString(Qt.locale(), Locale.ShortFormat)
                    Layout.fillWidth: true
                }
            }
        }
    }
}
