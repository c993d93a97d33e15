import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import CursorRemote

Panel {
    id: root

    required property Mirror mirror
    required property Dictation dictation
    required property bool hasModel

    function send() {
        if (mirror.draft.trim() !== "")
            dictation.controller.submit();
    }

    function sendOnEnter(event) {
        event.accepted = !(event.modifiers & Qt.ShiftModifier) && !input.inputMethodComposing;
        if (event.accepted)
            send();
    }

    padding: 10
    spacing: 2
    border.color: input.activeFocus ? Theme.accent : Theme.border

    Flickable {
        implicitHeight: Math.min(input.implicitHeight, 140)
        boundsBehavior: Flickable.StopAtBounds
        Layout.fillWidth: true

        T.ScrollBar.vertical: ThinScrollBar {
        }
        T.TextArea.flickable: T.TextArea {
            id: input

            implicitHeight: contentHeight + 4
            padding: 2
            text: root.mirror.draft
            textFormat: TextEdit.PlainText
            wrapMode: TextEdit.Wrap
            color: Theme.text
            selectByMouse: true
            selectionColor: Theme.accent
            selectedTextColor: Theme.accentText
            font.pixelSize: Theme.bodySize

            Accessible.name: qsTr("Prompt")
            Keys.onReturnPressed: event => root.sendOnEnter(event)
            Keys.onEnterPressed: event => root.sendOnEnter(event)
            Keys.onTabPressed: nextItemInFocusChain(true).forceActiveFocus(Qt.TabFocusReason)
            Keys.onBacktabPressed: nextItemInFocusChain(false).forceActiveFocus(Qt.BacktabFocusReason)
            onTextChanged: root.mirror.draft = text
            Component.onCompleted: forceActiveFocus()

            PlainText {
                x: 2
                y: 2
                visible: input.length === 0 && input.preeditText === ""
                text: qsTr("Send a prompt. Shift+Enter starts a new line.")
                color: Theme.muted
                Accessible.ignored: true
            }
        }
    }
    Hint {
        text: root.mirror.draftWarning
        color: Theme.warning
        Layout.fillWidth: true
        Accessible.role: Accessible.AlertMessage
    }
    PreviewBar {
        mirror: root.mirror
        dictation: root.dictation
        hasModel: root.hasModel
        Layout.fillWidth: true
    }
    RowLayout {
        PlainText {
            text: [root.mirror.chat.mode, root.mirror.chat.model].filter(Boolean).join(" · ")
            color: Theme.muted
            font.pixelSize: Theme.smallSize
            elide: Text.ElideRight
            Layout.fillWidth: true
            Layout.leftMargin: 2
        }
        PushButton {
            enabled: input.text.trim() !== ""
            text: qsTr("Send")
            iconName: "send"
            showsText: false
            kind: PushButton.Primary
            onClicked: root.send()
        }
    }
}
