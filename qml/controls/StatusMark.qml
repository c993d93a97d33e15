import QtQuick
import CursorRemote

// A state, by its shape and its colour. `name` is the tone.
Icon {
    color: ({
            "working": Theme.accent,
            "waiting": Theme.warning,
            "failed": Theme.bad,
            "idle": Theme.good,
            "done": Theme.good
        })[name] ?? Theme.muted
}
