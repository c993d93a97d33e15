import QtQuick
import CursorRemote

TextEdit {
    // Unlike `text`, this is laid out again only when it differs, so a selection survives other changes.
    property string content
    property bool isCode: false

    textFormat: TextEdit.PlainText
    readOnly: true
    selectByMouse: true
    color: Theme.text
    selectionColor: Theme.accent
    selectedTextColor: Theme.accentText
    font.family: isCode ? Theme.monoFamily : Theme.textFamily
    font.pixelSize: isCode ? Theme.smallSize : Theme.bodySize

    Accessible.role: Accessible.StaticText
    Accessible.name: content
    // Wrapping at words takes quadratic time on a run without spaces, so the mode is chosen before the text is set.
    onContentChanged: {
        wrapMode = /(^|\s)\S{1000}/.test(content) ? TextEdit.WrapAnywhere : TextEdit.Wrap;
        text = content;
    }
}
