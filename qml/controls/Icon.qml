import QtQuick
import CursorRemote

// Our line icons, on a square of 16 units.
LineDrawing {
    property string name
    property real size: 16

    readonly property string circle: "M1.75 8a6.25 6.25 0 1 0 12.5 0a6.25 6.25 0 1 0-12.5 0"
    readonly property var paths: ({
            "absent": circle + "M3.7 12.3l8.6-8.6",
            "branch": "M4 2v12M4 10c0-3 8-1.5 8-5.5M10 5.5l2-2 2 2",
            "checklist": "M2 4.2l1.3 1.3 2.2-2.5M2 11.2l1.3 1.3 2.2-2.5M8.5 4.5H14M8.5 11.5H14",
            "chevron": "M4 6.2l4 4 4-4",
            "close": "M4 4l8 8M12 4l-8 8",
            "copy": "M5.75 5.75h8v8h-8zM10.25 3.5V2.25h-8v8H3.5",
            "done": circle + "M5.2 8.2l2 2 3.6-4",
            "dot": "M7.25 8a.75.75 0 1 0 1.5 0a.75.75 0 1 0-1.5 0",
            "failed": "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
            "idle": "M3.5 8.5l3 3 6-7",
            "inbox": "M2 9.5l2-6.5h8l2 6.5V13H2zM2 9.5h3.5l1 1.5h3l1-1.5H14",
            "info": circle + "M8 7.5V11M8 5v.1",
            "pause": "M5.5 3v10M10.5 3v10",
            "pending": circle,
            "phone": "M4.5 1.75h7v12.5h-7zM7.5 11.75h1",
            "prompt": "M3.5 7.25l2.75 2.5-2.75 2.5M8 12.25h2.75",
            "send": "M8 13V3M3.5 7.5L8 3l4.5 4.5",
            "settings": "M2 4.5h7M12 4.5h2M2 11.5h2M7 11.5h7M10.5 2.5v4M5.5 9.5v4",
            "stop": "M4 4h8v8H4z",
            "tasks": "M3.5 1.75h6l3 3v9.5h-9zM6 8h4M6 11h4",
            "unknown": circle + "M6.2 6.4a1.8 1.8 0 1 1 2.6 1.6c-.6.3-.8.6-.8 1.2M8 11.4v.1",
            "waiting": "M2 2.5h12V11H7.5L4.5 14v-3H2zM8 4.8v2.2M8 8.8v.1",
            "waves": "M8.25 6a2 2 0 0 1 2 2M8.25 3.25A4.75 4.75 0 0 1 13 8",
            "working": circle + "M5 8h.1M8 8h.1M11 8h.1"
        })

    implicitWidth: size
    implicitHeight: size
    path: paths[name] ?? ""
    color: Theme.text
}
