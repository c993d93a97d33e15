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

                Prose {
                    part: slot.part
                    onLinkActivated: link => root.linkActivated(link)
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
