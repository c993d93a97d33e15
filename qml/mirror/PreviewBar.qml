import QtQuick
import QtQuick.Layouts
import CursorRemote

// What the pipeline proposes for the draft.
ColumnLayout {
    id: root

    required property Mirror mirror
    required property Dictation dictation
    required property bool hasModel
    readonly property bool isOrder: Boolean(dictation.preview?.action)
    readonly property bool isBusy: dictation.busyWith !== ""
    readonly property string mode: dictation.preview?.mode ?? ""

    visible: dictation.message !== ""
    spacing: 6

    PlainText {
        text: root.dictation.message
        maximumLineCount: 4
        elide: Text.ElideRight
        Layout.fillWidth: true
        Layout.topMargin: 6
        Accessible.role: Accessible.AlertMessage
    }
    Flow {
        visible: root.dictation.preview !== undefined
        spacing: 6
        Layout.fillWidth: true

        PushButton {
            visible: root.isOrder
            enabled: !root.isBusy
            text: qsTr("Do it")
            kind: PushButton.Primary
            onClicked: root.dictation.controller.carryOut()
        }
        PushButton {
            visible: root.isOrder
            enabled: !root.isBusy
            text: qsTr("Send as a prompt")
            onClicked: root.mirror.sendDraft()
        }
        PushButton {
            visible: !root.isOrder
            text: qsTr("Undo")
            onClicked: root.dictation.controller.undo()
        }
        PushButton {
            visible: root.hasModel && !root.isOrder
            enabled: !root.isBusy
            text: qsTr("Rewrite")
            onClicked: root.dictation.controller.rewrite()
        }
        PushButton {
            visible: root.mode !== ""
            enabled: !root.isBusy
            text: qsTr("Use %1 mode and its model").arg(root.mode)
            onClicked: root.dictation.controller.applyMode()
        }
    }
}
