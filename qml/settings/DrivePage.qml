import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences

    spacing: 8

    SwitchSetting {
        preferences: root.preferences
        name: "DRIVE_ENABLED"
        label: qsTr("Drive")
        help: qsTr("Tidies each prompt, suggests a mode, and shows you the result before it goes. Operators work without it.")
    }
    ChoiceSetting {
        preferences: root.preferences
        name: "DESKTOP_SPEECH"
        label: qsTr("Read aloud on this computer")
        help: qsTr("Answers, alerts, and what an agent asks to have said. Each phone has its own choice.")
        choices: [
            ["off", qsTr("Off")],
            ["terse", qsTr("Terse: two sentences")],
            ["normal", qsTr("Normal: a paragraph")],
            ["verbose", qsTr("Verbose: everything")]
        ]
    }
    TextSetting {
        preferences: root.preferences
        name: "DICTATION_GLOSSARY"
        label: qsTr("Glossary")
        help: qsTr("What dictation hears, and what you mean: cube control = kubectl; pie test = pytest")
        whenEmpty: qsTr("None")
    }
    TextSetting {
        preferences: root.preferences
        name: "CURSOR_PLANNING_MODELS"
        label: qsTr("Cursor's models for planning")
        help: qsTr("Parts of their names, the best first.")
    }
    TextSetting {
        preferences: root.preferences
        name: "CURSOR_EXECUTION_MODELS"
        label: qsTr("Cursor's models for other work")
    }
    TextSetting {
        preferences: root.preferences
        name: "OPERATOR_LIMIT"
        label: qsTr("Operators in a project")
    }
    TextSetting {
        preferences: root.preferences
        name: "NEWS_QUIET_S"
        label: qsTr("Seconds before background news")
        help: qsTr("Operators that finish within this time of each other make one alert.")
    }
    TextSetting {
        preferences: root.preferences
        name: "MCP_PORT"
        label: qsTr("MCP port")
        help: qsTr("On this computer only; 0 for none. After a change, install each project's hooks again.")
    }
}
