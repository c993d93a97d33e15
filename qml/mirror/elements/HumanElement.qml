import QtQuick
import CursorRemote

Item {
    id: root

    required property var row
    readonly property var attached: (row.mentions ?? []).map(mention => "@" + mention.name).concat(row.images ? [qsTr("Images: %1").arg(row.images)] : [])

    implicitHeight: bubble.height

    // Measured apart, since the width that wrapped text would like depends on the width that it has.
    PlainText {
        id: ruler

        visible: false
        wrapMode: Text.NoWrap
        text: words.content.slice(0, 2000) + "\n" + badges.text
    }
    Rectangle {
        id: bubble

        anchors.right: parent.right
        width: Math.min(Math.ceil(ruler.contentWidth) + 28, root.width * 0.85)
        height: column.height + 18
        radius: 12
        color: Theme.control

        Column {
            id: column

            x: 12
            y: 9
            width: bubble.width - 24
            spacing: 4

            SelectableText {
                id: words

                width: column.width
                content: root.row.text ?? ""
                Accessible.description: qsTr("You")
            }
            Hint {
                id: badges

                width: column.width
                text: root.attached.join("  ")
                color: Theme.accent
            }
        }
    }
}
