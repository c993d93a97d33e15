import QtQuick
import CursorRemote

StoredSetting {
    id: root

    Toggle {
        text: root.label
        isOn: root.value === "true"
        enabled: !root.isOverridden
        onClicked: root.store(String(!isOn))
    }
}
