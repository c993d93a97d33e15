import QtQuick
import CursorRemote

TextEdit {
    // Unlike `text`, this is laid out again only when it differs, so a selection survives other changes.
    property string content
    property bool isCode: false

    text: content
    textFormat: TextEdit.PlainText
    readOnly: true
    selectByMouse: true
    wrapMode: TextEdit.Wrap
    color: Theme.text
    selectionColor: Theme.accent
    selectedTextColor: Theme.accentText
    font.family: isCode ? Theme.monoFamily : Theme.textFamily
    font.pixelSize: isCode ? Theme.smallSize : Theme.bodySize

    Accessible.role: Accessible.StaticText
    Accessible.name: content
}
