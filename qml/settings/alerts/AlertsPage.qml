pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences
    required property Shell shell
    required property Confirmation confirmation
    readonly property AlertSetup setup: preferences.alerts

    spacing: 8

    Caller {
        id: caller
    }
    SettingRow {
        label: qsTr("When an agent needs you, finishes or fails")
        help: qsTr("Or when Cursor is lost while one works. A test goes every way that is set up, Telegram too.")

        PushButton {
            text: qsTr("Send a test alert")
            onClicked: caller.call("POST /api/alerts/test")
        }
    }
    SwitchSetting {
        preferences: root.preferences
        name: "DESKTOP_NOTIFICATIONS"
        label: qsTr("Notify me on this computer")
        help: qsTr("A new device is always announced.")
    }
    StepPanel {
        step: root.setup.push
        title: qsTr("Notifications on phones")

        controls: PushButton {
            visible: !root.preferences.https.isSecure
            text: qsTr("Set up HTTPS")
            onClicked: root.shell.open(Shell.HttpsScreen)
        }
    }
    SwitchSetting {
        preferences: root.preferences
        name: "PUSH_COMMANDS"
        label: qsTr("Show commands in phones' notifications")
        help: qsTr("They may show on the lock screen. Passwords and tokens in them are hidden.")
    }
    NtfySettings {
        preferences: root.preferences
        confirmation: root.confirmation
    }
    TextSetting {
        preferences: root.preferences
        name: "QUIET_HOURS"
        label: qsTr("Quiet hours")
        help: qsTr("Such as 22:00-07:00. What still waits at their end is told then.")
        whenEmpty: qsTr("None")
    }
    TextSetting {
        preferences: root.preferences
        name: "REMIND_AFTER_MIN"
        label: qsTr("Remind me once")
        help: qsTr("After this many minutes without an answer.")
        whenEmpty: qsTr("Never")
    }
    Rows {
        model: root.setup.projects

        SettingRow {
            id: project

            required property var row

            label: qsTr("Alerts for %1").arg(row.id)

            Toggle {
                text: project.label
                isOn: !project.row.isMuted
                onClicked: caller.call("POST /api/alerts/settings", {
                        "name": isOn ? "mute" : "unmute",
                        "value": project.row.id
                    }, () => project.problem = "", reason => project.problem = reason)
            }
        }
    }
}
