import QtQuick
import QtQuick.Layouts
import CursorRemote

RowLayout {
    id: root

    required property var option
    required property Commands commands
    readonly property bool isChosen: option.isSelected ?? false
    readonly property bool isFreeform: option.isFreeform ?? false
    readonly property string storedAnswer: option.typed ?? ""
    readonly property bool isUnsent: isFreeform && answer.text.trim() !== storedAnswer.trim() && (isChosen || answer.text.trim() !== "")

    function choose() {
        if (isFreeform && answer.text.trim() === "")
            answer.forceActiveFocus();
        else
            commands.press(option.selectorPath, isFreeform ? answer.text : "");
    }

    spacing: 6

    DeliberateButton {
        text: root.option.label ?? ""
        iconName: root.isChosen ? "done" : "pending"
        kind: root.isChosen ? PushButton.Primary : PushButton.Normal
        textAlignment: Text.AlignLeft
        meaning: text
        isBusy: root.commands.underWay.includes(root.option.selectorPath)
        Layout.fillWidth: !root.isFreeform
        checkable: true
        checked: root.isChosen

        Accessible.onToggleAction: clicked()
        onToggled: checked = Qt.binding(() => root.isChosen)
        onChosen: root.choose()
    }
    Field {
        id: answer

        visible: root.isFreeform
        text: root.storedAnswer
        placeholderText: qsTr("Type an answer, then press Enter")
        Layout.fillWidth: true

        Accessible.name: qsTr("Your own answer")
        onAccepted: root.choose()
    }
}
