import QtQuick
import QtQuick.Layouts
import CursorRemote

// What the pipeline proposes for the draft.
ColumnLayout {
    id: root

    required property Mirror mirror
    readonly property PromptPreview preview: mirror.preview

    visible: preview.words !== ""
    spacing: 6

    PlainText {
        text: root.preview.words
        maximumLineCount: 4
        elide: Text.ElideRight
        Layout.fillWidth: true
        Layout.topMargin: 6
        Accessible.role: Accessible.AlertMessage
    }
    Flow {
        visible: root.preview.isOpen
        spacing: 6
        Layout.fillWidth: true

        PushButton {
            visible: root.preview.isOrder
            enabled: !root.preview.isBusy
            text: qsTr("Do it")
            kind: PushButton.Primary
            onClicked: root.preview.carryOut()
        }
        PushButton {
            visible: root.preview.isOrder
            enabled: !root.preview.isBusy
            text: qsTr("Send as a prompt")
            onClicked: root.mirror.sendDraftAsItIs()
        }
        PushButton {
            visible: !root.preview.isOrder
            text: qsTr("Undo")
            onClicked: root.preview.undo()
        }
        PushButton {
            visible: root.preview.canRewrite
            enabled: !root.preview.isBusy
            text: qsTr("Rewrite")
            onClicked: root.preview.rewrite(root.mirror.draft)
        }
        PushButton {
            visible: root.preview.mode !== ""
            enabled: !root.preview.isBusy
            text: qsTr("Use %1 mode and its model").arg(root.preview.mode)
            onClicked: root.preview.applyMode()
        }
    }
}
