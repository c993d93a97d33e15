pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import CursorRemote

// One of `choices`, which are `[value, label]`. It shows `value`, and asks for another through `chosen`.
T.ComboBox {
    id: root

    property var choices: []
    property string value

    signal chosen(string value)

    function showValue() {
        currentIndex = choices.findIndex(choice => choice[0] === value);
    }

    implicitWidth: 220
    implicitHeight: 30
    leftPadding: 9
    rightPadding: 28
    opacity: enabled ? 1 : 0.6
    model: choices.map(choice => choice[1])

    contentItem: PlainText {
        text: root.displayText
        elide: Text.ElideRight
        verticalAlignment: Text.AlignVCenter
        Accessible.ignored: true
    }
    indicator: Icon {
        x: root.width - width - 8
        y: (root.height - height) / 2
        name: "chevron"
        color: Theme.muted
    }
    background: Rectangle {
        radius: Theme.radius
        color: Theme.sunken
        border.width: root.visualFocus ? 2 : 1
        border.color: root.visualFocus ? Theme.accent : Theme.border
    }
    delegate: NavButton {
        required property string modelData
        required property int index

        width: root.width - 8
        text: modelData
        isCurrent: root.highlightedIndex === index
    }
    popup: T.Popup {
        y: root.height + 4
        width: root.width
        implicitHeight: Math.min(implicitContentHeight + 8, 280)
        padding: 4
        margins: 8

        contentItem: ListView {
            implicitHeight: contentHeight
            clip: true
            model: root.delegateModel
            currentIndex: root.highlightedIndex
        }
        background: Card {
        }
    }

    Accessible.description: displayText
    onActivated: index => {
        root.chosen(root.choices[index][0]);
        root.showValue();
    }
    onValueChanged: showValue()
    onModelChanged: showValue()
    onCountChanged: showValue()
    Component.onCompleted: showValue()
}
