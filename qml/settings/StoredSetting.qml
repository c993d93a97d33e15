import QtQuick
import CursorRemote

// A row for one of the settings that the environment can override.
SettingRow {
    required property Preferences preferences
    required property string name
    readonly property string value: preferences.fields[name].value
    readonly property string written: preferences.fields[name].written
    readonly property bool isOverridden: preferences.fields[name].isOverridden

    function store(text) {
        problem = preferences.set(name, text);
    }

    note: isOverridden ? qsTr("Set by the environment variable %1, which outranks this window.").arg(name) : ""
}
