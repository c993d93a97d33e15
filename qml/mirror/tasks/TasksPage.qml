pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

Scroller {
    id: root

    required property Mirror mirror
    required property Confirmation confirmation
    readonly property var teams: patrol.result.teams ?? []
    property string chosenId
    readonly property var team: teams.find(one => one.id === chosenId) ?? teams[0] ?? ({})
    property string outcome
    readonly property bool isOn: team.isOn === true
    readonly property var roles: team.roles ?? []
    readonly property var archive: team.archive ?? []
    property bool showsArchive

    signal fileRead(var file)

    // Calls an operation for the chosen team.
    function call(operation, args, succeeded) {
        outcome = "";
        caller.call(operation, Object.assign({ "teamId": team.id }, args), succeeded);
    }

    function workInCursor(operation, args) {
        call(operation, args, done => root.outcome = done.message);
        if (caller.isBusy)
            outcome = qsTr("Working in Cursor…");
    }

    function rowsOf(files) {
        return files.map(file => Object.assign({}, file, {
                    "taskId": file.id,
                    "id": file.path
                }));
    }

    function read(path) {
        call("GET /api/patrol/file", { "path": path }, file => root.fileRead(Object.assign(file, { "path": path })));
    }

    Caller {
        id: caller
    }
    Query {
        id: patrol

        operation: "GET /api/patrol"
        topic: "patrol:changed"
    }
    Connections {
        function onOverviewChanged() {
            patrol.reload();
        }

        target: root.mirror
    }
    Entry {
        controls: [
            Select {
                visible: root.teams.length > 1
                implicitWidth: 180
                value: root.team.id ?? ""
                choices: root.teams.map(one => [one.id, one.project])
                Accessible.name: qsTr("Project")
                onChosen: value => root.chosenId = value
            }
        ]

        Heading {
            text: qsTr("Tasks")
        }
    }
    Hint {
        text: root.teams.length > 0 ? "" : qsTr("Patrol needs a project in Cursor with a folder on this computer or in WSL.")
        Layout.fillWidth: true
    }
    Panel {
        visible: root.teams.length > 0
        Layout.fillWidth: true

        Entry {
            controls: Toggle {
                isOn: root.isOn
                Accessible.name: qsTr("Patrol")
                onClicked: root.call("POST /api/patrol", { "enabled": !root.isOn })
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
        text: caller.problem || root.outcome
        Layout.fillWidth: true
        Accessible.role: Accessible.AlertMessage
    }
    TeamForm {
        visible: root.teams.length > 0 && root.team.windowId !== "" && root.roles.every(member => member.chatId === "")
        presets: patrol.result.presets ?? []
        isBusy: caller.isBusy
        confirmation: root.confirmation
        onChosen: preset => root.workInCursor("POST /api/patrol/team", { "preset": preset })
    }
    TaskForm {
        id: form

        visible: root.roles.length > 0
        team: root.team
        isBusy: caller.isBusy
        onWritten: task => root.call("POST /api/patrol/task", task, file => {
                root.outcome = qsTr("Wrote %1.").arg(file.path);
                form.clearIfStill(task.text);
            })
    }
    Rows {
        model: RowModel {
            rows: root.rowsOf((root.team.tasks ?? []).concat(root.team.otherFiles ?? []))
        }

        TaskCard {
            onOpened: path => root.read(path)
        }
    }
    PushButton {
        visible: root.archive.length > 0
        text: root.showsArchive ? qsTr("Hide the archive") : qsTr("Archive")
        onClicked: root.showsArchive = !root.showsArchive
    }
    Rows {
        model: RowModel {
            rows: root.rowsOf(root.showsArchive ? root.archive : [])
        }

        TaskCard {
            onOpened: path => root.read(path)
        }
    }
    PatrolReport {
        visible: root.isOn
        team: root.team
        isBusy: caller.isBusy
        onTestWanted: root.workInCursor("POST /api/patrol/test", {})
    }
}
