pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

// A plan, or a list of to-dos.
Panel {
    id: root

    required property var row
    required property Commands commands
    readonly property var todos: row.todos ?? []
    readonly property int total: row.todosTotal ?? 0
    readonly property int completed: row.todosCompleted ?? 0

    spacing: 6

    Hint {
        text: root.row.label ?? ""
        elide: Text.ElideMiddle
        Layout.fillWidth: true
    }
    Heading {
        visible: text !== ""
        text: root.row.title ?? ""
        font.pixelSize: Theme.headingSize
        Layout.fillWidth: true
    }
    SelectableText {
        visible: content !== ""
        content: root.row.description ?? ""
        Layout.fillWidth: true
    }
    Rows {
        model: root.todos.length
        spacing: 6

        Entry {
            id: todo

            required property int index
            readonly property string status: root.todos[index]?.status ?? ""

            mark: ({
                    "completed": "done",
                    "in_progress": "working",
                    "cancelled": "absent"
                })[status] ?? "pending"
            markSize: 14

            PlainText {
                text: (root.todos[todo.index]?.text ?? "").slice(0, 2000)
                color: todo.status === "completed" || todo.status === "cancelled" ? Theme.muted : Theme.text
                font.strikeout: todo.status === "cancelled"
                Layout.fillWidth: true

                Accessible.description: ({
                        "completed": qsTr("Done"),
                        "in_progress": qsTr("In progress"),
                        "cancelled": qsTr("Cancelled")
                    })[todo.status] ?? qsTr("To do")
            }
        }
    }
    RowLayout {
        spacing: 8

        Rectangle {
            opacity: root.total > 0 ? 1 : 0
            implicitHeight: 4
            radius: 2
            color: Theme.control
            Layout.fillWidth: true

            Rectangle {
                width: parent.width * Math.min(1, root.completed / Math.max(1, root.total))
                height: 4
                radius: 2
                color: Theme.good
            }
        }
        Hint {
            text: [root.total > 0 ? qsTr("%1 of %2 done").arg(root.completed).arg(root.total) : "", root.row.model].filter(Boolean).join(" · ")
        }
        ActionButtons {
            commands: root.commands
            actions: root.row.actions ?? []
        }
    }
}
