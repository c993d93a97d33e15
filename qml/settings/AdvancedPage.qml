import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences
    required property Shell shell

    spacing: 8

    SettingRow {
        label: qsTr("Diagnostics")
        help: qsTr("Safe to post: no secrets, chat text, names, paths or addresses.")

        PushButton {
            text: copied.running ? qsTr("Copied") : qsTr("Copy diagnostics")
            iconName: copied.running ? "idle" : "copy"
            onClicked: {
                root.shell.copy(root.preferences.diagnostics());
                copied.restart();
            }

            Timer {
                id: copied

                interval: 2500
            }
        }
    }
    SettingRow {
        label: qsTr("Logs")
        help: qsTr("Kept with the settings and the database, in %1").arg(root.preferences.dataFolder)

        PushButton {
            text: qsTr("Open the log folder")
            onClicked: root.preferences.openLogFolder()
        }
    }
    ChoiceSetting {
        preferences: root.preferences
        name: "LOG_LEVEL"
        label: qsTr("What is logged")
        choices: [
            ["debug", qsTr("Everything")],
            ["info", qsTr("Events")],
            ["warn", qsTr("Warnings")],
            ["error", qsTr("Errors")]
        ]
    }
    TextSetting {
        preferences: root.preferences
        name: "SELECTORS_PATH"
        label: qsTr("Selectors file")
        help: qsTr("Your own corrections, for when Cursor changes its markup.")
    }
    TextSetting {
        preferences: root.preferences
        name: "POLL_INTERVAL_MS"
        label: qsTr("Check each window every")
        help: qsTr("Milliseconds. Changes themselves arrive at once.")
    }
    TextSetting {
        preferences: root.preferences
        name: "DEBOUNCE_MS"
        label: qsTr("Update other clients at most every")
        help: qsTr("Milliseconds. The phone page is not held back.")
    }
}
