import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import CursorRemote

// A field of several lines, as tall as its text.
T.TextArea {
    id: root

    implicitHeight: Math.max(64, contentHeight + 18)
    padding: 9
    textFormat: TextEdit.PlainText
    wrapMode: TextEdit.Wrap
    color: Theme.text
    selectByMouse: true
    font.pixelSize: Theme.bodySize
    Layout.fillWidth: true

    background: Card {
        color: Theme.sunken
        border.color: root.activeFocus ? Theme.accent : Theme.border
    }

    Keys.onTabPressed: nextItemInFocusChain(true).forceActiveFocus(Qt.TabFocusReason)
    Keys.onBacktabPressed: nextItemInFocusChain(false).forceActiveFocus(Qt.BacktabFocusReason)
}
