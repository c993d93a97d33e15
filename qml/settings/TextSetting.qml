import QtQuick
import CursorRemote

// Checked at each keystroke, and stored on Enter or on leaving it. Empty means the default.
StoredSetting {
    id: root

    property string whenEmpty: written === "" ? value : qsTr("Default")

    // Messages name a setting as the environment does.
    variable: name

    Field {
        text: root.written
        placeholderText: root.whenEmpty
        readOnly: root.isOverridden
        isWrong: root.problem !== ""

        Accessible.name: root.label
        onTextEdited: root.problem = root.preferences.problemWith(root.name, text)
        onEditingFinished: {
            if (text.trim() !== root.written)
                root.store(text);
        }
    }
}
