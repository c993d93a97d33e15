import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences

    spacing: 8

    TextSetting {
        preferences: root.preferences
        name: "PATROL_ROOT"
        label: qsTr("The teams' folder")
        help: qsTr("Inside each project. Patrol is switched on for a project on the mirror's Tasks page.")
    }
    TextSetting {
        preferences: root.preferences
        name: "PATROL_STUCK_MIN"
        label: qsTr("Minutes before a reminder")
        help: qsTr("Since the agent's last activity. After three reminders you are told.")
    }
    TextSetting {
        preferences: root.preferences
        name: "PATROL_NUDGES_PER_HOUR"
        label: qsTr("Nudges an hour")
        help: qsTr("For each team. Every nudge is a prompt that you pay for.")
    }
    SwitchSetting {
        preferences: root.preferences
        name: "PATROL_OCR"
        label: qsTr("Fall back to OCR")
        help: qsTr("When Cursor cannot be reached, read its window and use the real pointer and keyboard. Needs Tesseract and an unlocked desktop.")
    }
    TextSetting {
        preferences: root.preferences
        name: "PATROL_OCR_IDLE_S"
        label: qsTr("Seconds away before OCR acts")
    }
    TextSetting {
        preferences: root.preferences
        name: "TESSERACT_PATH"
        label: qsTr("Tesseract's program")
        whenEmpty: qsTr("Its usual places")
    }
}
