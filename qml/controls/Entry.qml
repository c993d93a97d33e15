import QtQuick
import QtQuick.Layouts
import CursorRemote

// Text that may wrap, with a mark before it and controls after it. Nested layouts would do, but Qt 6.4 leaves
// them misplaced when such text changes its height.
Item {
    id: root

    default property alias lines: column.data
    property alias controls: end.data
    property alias mark: icon.name
    property alias markSize: icon.size

    implicitHeight: Math.max(icon.visible ? icon.height : 0, column.implicitHeight, end.height)
    Layout.fillWidth: true

    StatusMark {
        id: icon

        y: Math.round((root.height - height) / 2)
        visible: name !== ""
    }
    ColumnLayout {
        id: column

        x: icon.name === "" ? 0 : icon.width + 9
        y: Math.round((root.height - implicitHeight) / 2)
        width: Math.max(1, root.width - x - (end.width > 0 ? end.width + 12 : 0))
        spacing: 2
    }
    Row {
        id: end

        x: root.width - width
        y: Math.round((root.height - height) / 2)
        spacing: 6
    }
}
