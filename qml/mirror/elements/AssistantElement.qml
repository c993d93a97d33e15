// Qt 6.4 cannot load a bound component, and only with those can qmllint follow outer ids.
// qmllint disable unqualified
import QtQuick
import CursorRemote

Column {
    id: root

    required property var parts
    required property Shell shell

    signal linkActivated(string link)

    spacing: 8

    // Counted, so that streaming lays out only the part that has grown.
    Repeater {
        model: root.parts.length

        Loader {
            id: slot

            required property int index
            readonly property var part: root.parts[index] ?? ({})

            width: root.width
            sourceComponent: part.block ? code : prose

            Component {
                id: prose

                // The only rich text that an agent's words reach. They are sanitised: no images, no styles.
                SelectableText {
                    id: words

                    textFormat: TextEdit.RichText
                    content: Theme.proseStyle + (slot.part.html ?? "")

                    Accessible.name: slot.part.text ?? ""
                    onLinkActivated: link => root.linkActivated(link)

                    HoverHandler {
                        cursorShape: words.hoveredLink === "" ? Qt.IBeamCursor : Qt.PointingHandCursor
                    }
                }
            }
            Component {
                id: code

                CodeCard {
                    block: slot.part.block ?? ({})
                    shell: root.shell
                }
            }
        }
    }
}
