import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences

    spacing: 8

    TextSetting {
        preferences: root.preferences
        name: "CURSOR_PATH"
        label: qsTr("Cursor's program")
        help: qsTr("Needed only if it is in an unusual place, as an AppImage is.")
        whenEmpty: qsTr("Found automatically")
    }
    TextSetting {
        preferences: root.preferences
        name: "CDP_URL"
        label: qsTr("Debugging address")
        help: qsTr("Optional, and only up to Cursor 3.31. Any program on this computer can control Cursor through it.")
    }
    TextSetting {
        preferences: root.preferences
        name: "AUTO_REVEAL_AFTER_S"
        label: qsTr("Open waiting chats after")
        help: qsTr("Seconds without input, after which a chat that needs you is brought on screen. 0 is never.")
    }
    ChoiceSetting {
        preferences: root.preferences
        name: "AWAY"
        label: qsTr("You are away")
        help: qsTr("Commands then wait for your phone. Automatic is a locked screen, or two minutes without input.")
        choices: [
            ["auto", qsTr("Automatic")],
            ["on", qsTr("Always")],
            ["off", qsTr("Never")]
        ]
    }
    ChoiceSetting {
        preferences: root.preferences
        name: "HOOK_ASKS"
        label: qsTr("Ask about")
        help: qsTr("Which of an agent's commands need your answer, unless a rule allows them.")
        choices: [
            ["risky", qsTr("Risky commands")],
            ["all", qsTr("All commands")]
        ]
    }
    TextSetting {
        preferences: root.preferences
        name: "CURSOR_DB_PATH"
        label: qsTr("Cursor's database")
        help: qsTr("Read for older messages and for chats that are not on screen.")
        whenEmpty: qsTr("Found automatically")
    }
}
