pragma ComponentBehavior: Bound
import QtQuick
import CursorRemote

// A block of code or a diff. A long one shows its start, and more on request.
Card {
    id: root

    required property var block
    required property Shell shell
    property int maxLines: 14
    readonly property var diffLines: block.diffLines ?? []
    readonly property var lines: diffLines.length > 0 ? diffLines : (block.code ?? "").replace(/\n$/, "").split("\n")

    implicitHeight: column.height + 10
    color: Theme.sunken

    Column {
        id: column

        x: 1
        width: root.width - 2

        Item {
            width: column.width
            height: 32

            Hint {
                anchors.fill: parent
                leftPadding: 11
                rightPadding: 40
                verticalAlignment: Text.AlignVCenter
                text: root.block.filename ?? root.block.language ?? qsTr("Code")
                elide: Text.ElideMiddle
            }
            PushButton {
                anchors.right: parent.right
                y: 2
                text: qsTr("Copy the code")
                iconName: "copy"
                showsText: false
                kind: PushButton.Quiet
                onClicked: root.shell.copy(root.block.code)
            }
        }
        SelectableText {
            width: column.width
            leftPadding: 11
            rightPadding: 11
            visible: root.diffLines.length === 0
            content: visible ? root.lines.slice(0, root.maxLines).join("\n") : ""
            isCode: true
        }
        Repeater {
            model: Math.min(root.diffLines.length, root.maxLines)

            Rectangle {
                id: line

                required property int index
                readonly property string kind: root.diffLines[index]?.kind ?? ""

                width: column.width
                height: words.height
                color: kind === "add" ? Theme.goodSurface : kind === "rem" ? Theme.badSurface : "transparent"

                PlainText {
                    id: words

                    width: line.width
                    leftPadding: 11
                    rightPadding: 11
                    topPadding: 1
                    bottomPadding: 1
                    text: (line.kind === "add" ? "+ " : line.kind === "rem" ? "- " : "  ") + (root.diffLines[line.index]?.text ?? "")
                    color: line.kind === "hunk" || line.kind === "meta" ? Theme.muted : Theme.text
                    wrapMode: Text.WrapAnywhere
                    font.family: Theme.monoFamily
                    font.pixelSize: Theme.smallSize
                }
            }
        }
        PushButton {
            visible: root.lines.length > root.maxLines
            text: qsTr("Show more (%1 lines in all)").arg(root.lines.length)
            kind: PushButton.Quiet
            onClicked: root.maxLines += 300
        }
    }
}
