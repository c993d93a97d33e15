import QtQuick
import CursorRemote

// All text goes through this or SelectableText. A bare Text would take an agent's words for markup.
Text {
    textFormat: Text.PlainText
    color: Theme.text
    font.pixelSize: Theme.bodySize
    wrapMode: elide === Text.ElideNone ? Text.Wrap : Text.NoWrap

    Accessible.role: Accessible.StaticText
    Accessible.name: text
}
