import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences

    spacing: 8

    SettingRow {
        id: logIn

        label: qsTr("Start at log-in")
        help: qsTr("In the tray, with no window.")

        Toggle {
            text: logIn.label
            isOn: root.preferences.startsAtLogIn
            onClicked: logIn.problem = root.preferences.setStartsAtLogIn(!isOn)
        }
    }
    SwitchSetting {
        preferences: root.preferences
        name: "KEEP_AWAKE"
        label: qsTr("Keep awake")
        help: qsTr("On mains power, while an agent works or has just asked you something. The screen can still lock.")
    }
    SwitchSetting {
        preferences: root.preferences
        name: "REMOTE_PAUSED"
        label: qsTr("Pause remote control")
        help: qsTr("Phones can watch, but not act.")
    }
    ChoiceSetting {
        preferences: root.preferences
        name: "DESKTOP_THEME"
        label: qsTr("Theme")
        choices: [
            ["dark", qsTr("Dark")],
            ["light", qsTr("Light")],
            ["system", qsTr("Same as the system")]
        ]
    }
}
