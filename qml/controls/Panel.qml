import QtQuick
import QtQuick.Layouts
import CursorRemote

// A card as tall as the column of items that it holds.
Card {
    id: root

    default property alias items: column.data
    property int padding: 12
    property alias spacing: column.spacing

    implicitHeight: column.implicitHeight + 2 * padding

    ColumnLayout {
        id: column

        x: root.padding
        y: root.padding
        width: root.width - 2 * root.padding
        spacing: 8
    }
}
