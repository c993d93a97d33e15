import QtQuick
import CursorRemote

// A button that ignores clicks for a moment after it appears, moves or changes its meaning, since such a click
// was aimed at something else. It stays enabled, so that it keeps the keyboard's focus.
PushButton {
    id: root

    property string meaning
    property bool isBusy: false
    readonly property string place: {
        let x = 0;
        let y = 0;
        for (let item = root; item; item = item.parent) {
            x += item.x;
            y += item.y;
        }
        return Math.round(x) + "," + Math.round(y);
    }

    signal chosen

    isDimmed: !enabled || isBusy || settling.running

    Accessible.description: !enabled ? qsTr("Not available") : isBusy ? qsTr("Waiting for Cursor") : settling.running ? qsTr("Not ready yet") : ""
    onMeaningChanged: settling.restart()
    onPlaceChanged: settling.restart()
    onVisibleChanged: settling.restart()
    onClicked: {
        if (!isDimmed)
            chosen();
    }

    Timer {
        id: settling

        interval: 500
        running: true
    }
}
