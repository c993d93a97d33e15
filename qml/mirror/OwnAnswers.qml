pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

// The answers to an agent's own question: its options, and a field for any other.
ColumnLayout {
    id: root

    required property Commands commands
    property var actions: []
    readonly property var options: actions.filter(action => !action.takesText)
    readonly property string replyHandle: actions.find(action => action.takesText)?.selectorPath ?? ""

    visible: actions.length > 0

    Flow {
        spacing: 8
        Layout.fillWidth: true

        Repeater {
            model: root.options.length

            DeliberateButton {
                required property int index

                text: root.options[index]?.label ?? ""
                meaning: root.options[index]?.selectorPath ?? ""
                onChosen: root.commands.press(meaning)
            }
        }
    }
    Field {
        visible: root.replyHandle !== ""
        placeholderText: qsTr("Write an answer, and press Enter")
        Layout.fillWidth: true

        Accessible.name: qsTr("Your answer")
        onAccepted: root.commands.press(root.replyHandle, text)
    }
}
