import QtQuick
import QtQuick.Layouts

// One item for each row of `model`, each as wide as this. A Repeater must not stand directly in a layout:
// Qt 6.4 crashes if the layout is resized just as a row goes.
Column {
    id: root

    default property Component delegate
    property alias model: repeater.model

    visible: repeater.count > 0
    spacing: 8
    Layout.fillWidth: true
    Layout.preferredWidth: 1

    children: Repeater {
        id: repeater

        delegate: root.delegate
        // A column skips an item with no width, and a layout with no height never gives it one.
        onItemAdded: (index, item) => item.width = Qt.binding(() => Math.max(1, root.width))
    }
}
