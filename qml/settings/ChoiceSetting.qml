import QtQuick
import CursorRemote

StoredSetting {
    id: root

    property alias choices: select.choices

    Select {
        id: select

        value: root.value
        enabled: !root.isOverridden

        Accessible.name: root.label
        onChosen: value => root.store(value)
    }
}
