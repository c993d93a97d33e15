import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import CursorRemote

// A column that scrolls when it must, and keeps the keyboard's focus in view.
Flickable {
    id: root

    default property alias items: column.data
    property int padding: 24
    property int verticalPadding: padding
    property int widest: Theme.columnWidth
    property alias spacing: column.spacing
    readonly property Item focused: Window.activeFocusItem
    readonly property bool holdsFocus: holds(focused)

    function scrollBy(distance) {
        contentY = Math.max(0, Math.min(contentY + distance, contentHeight - height));
    }

    // If the item is in view with its start cut off.
    function showStartOf(item) {
        const top = item.mapToItem(root, 0, 0).y;
        if (top < 0 && top + item.height > 0)
            scrollBy(top - verticalPadding);
    }

    function holds(item) {
        return item !== null && (item === column || holds(item.parent));
    }

    implicitHeight: contentHeight
    contentHeight: column.implicitHeight + 2 * verticalPadding
    boundsBehavior: Flickable.StopAtBounds
    clip: true

    T.ScrollBar.vertical: ThinScrollBar {
    }
    Keys.onUpPressed: scrollBy(-40)
    Keys.onDownPressed: scrollBy(40)
    Keys.onPressed: event => {
        event.accepted = event.key === Qt.Key_PageUp || event.key === Qt.Key_PageDown;
        if (event.accepted)
            root.scrollBy((event.key === Qt.Key_PageUp ? -0.8 : 0.8) * root.height);
    }
    onFocusedChanged: {
        if (!holds(focused) || focused.height > height - 24)
            return;
        const top = focused.mapToItem(root, 0, 0).y;
        scrollBy(Math.min(top - 12, 0) + Math.max(top + focused.height + 12 - height, 0));
    }

    ColumnLayout {
        id: column

        x: Math.round((root.width - width) / 2)
        y: root.verticalPadding
        width: Math.min(root.width - 2 * root.padding, root.widest)
        spacing: 12
    }
}
