pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property GuardSetup setup
    required property Confirmation confirmation

    spacing: 8

    Caller {
        id: caller
    }
    PlainText {
        text: qsTr("Each command is shown with its risk, and a disastrous one can only be skipped. This is a guard rail, not a sandbox.")
        color: Theme.muted
        Layout.fillWidth: true
    }
    Rows {
        model: root.setup.projects

        ProjectGuard {
            setup: root.setup
            confirmation: root.confirmation
        }
    }
    Hint {
        text: root.setup.chats.count > 0 ? qsTr("A chat's preset binds Cursor only where it asks you, or calls our hook.") : ""
        Layout.topMargin: 8
        Layout.fillWidth: true
    }
    Rows {
        model: root.setup.chats

        SettingRow {
            id: chat

            required property var row

            label: row.name

            Select {
                value: chat.row.preset
                choices: [
                    ["readonly", qsTr("Read-only: block writes")],
                    ["standard", qsTr("Standard")],
                    ["full", qsTr("Full: do not log network use")]
                ]

                Accessible.name: qsTr("Preset of %1").arg(chat.label)
                onChosen: value => caller.call("POST /api/guard", {
                        "chatId": chat.row.id,
                        "preset": value
                    }, () => chat.problem = "", reason => chat.problem = reason)
            }
        }
    }
    SettingRow {
        label: qsTr("Your own patterns")
        help: qsTr("One to a line in %1: block, ask or log, and then a regular expression.").arg(root.setup.patternsPath)
        problem: root.setup.patternsProblem
        Layout.topMargin: 8
    }
}
