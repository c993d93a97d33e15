import QtQuick
import CursorRemote

// What every window has: the theme, the shell, and the keys that work everywhere.
Window {
    id: root

    required property Shell shell

    color: Theme.background

    Binding {
        target: Theme
        property: "isDark"
        value: root.shell.isDark
        restoreMode: Binding.RestoreNone
    }
    Shortcut {
        sequence: "Ctrl+W"
        onActivated: root.close()
    }
    Shortcut {
        sequence: "Ctrl+,"
        onActivated: root.shell.open(Shell.SettingsScreen)
    }
}
