import QtQuick
import QtQuick.Layouts
import CursorRemote

// Fills a page that has nothing to list. Its children go below the text.
ColumnLayout {
    id: root

    property string tone
    property string title
    property string text

    anchors.centerIn: parent
    width: Math.min(parent.width - 48, 400)
    spacing: 10

    StatusMark {
        name: root.tone
        size: 40
        Layout.alignment: Qt.AlignHCenter
    }
    Heading {
        text: root.title
        font.pixelSize: Theme.headingSize
        horizontalAlignment: Text.AlignHCenter
        Layout.fillWidth: true
    }
    PlainText {
        text: root.text
        color: Theme.muted
        horizontalAlignment: Text.AlignHCenter
        Layout.fillWidth: true
    }
}
