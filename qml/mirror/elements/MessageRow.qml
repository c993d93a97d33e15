// Qt 6.4 cannot load a bound component, and only with those can qmllint follow outer ids.
// qmllint disable unqualified
import QtQuick
import CursorRemote

// One element of a conversation, drawn by its type.
Item {
    id: root

    required property var row
    required property Shell shell
    required property Commands commands
    readonly property string type: row.type

    signal linkActivated(string link)

    height: Math.ceil(loader.implicitHeight) + 2 * loader.y

    Accessible.role: Accessible.ListItem

    Loader {
        id: loader

        x: Math.round((root.width - width) / 2)
        y: root.type === "human" ? 10 : 4
        width: Math.min(root.width - 32, Theme.columnWidth)
        sourceComponent: ({
                "human": human,
                "assistant": assistant,
                "plan": plan
            })[root.type] ?? step
    }
    Component {
        id: human

        HumanElement {
            row: root.row
        }
    }
    Component {
        id: assistant

        AssistantElement {
            parts: root.row.parts ?? []
            shell: root.shell
            onLinkActivated: link => root.linkActivated(link)
        }
    }
    Component {
        id: plan

        PlanElement {
            row: root.row
            commands: root.commands
        }
    }
    Component {
        id: step

        StepElement {
            row: root.row
            shell: root.shell
            commands: root.commands
        }
    }
}
