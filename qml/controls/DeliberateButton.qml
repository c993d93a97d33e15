import QtQuick
import CursorRemote

// A button that ignores clicks for a moment after it appears, moves or changes its meaning, since such a click
// was aimed at something else. It stays enabled, so that it keeps the keyboard's focus.
PushButton {
    id: root

    property string meaning
    property bool isBusy: false
    // A press counts only if the button was ready, and stayed the same, from its start to its end.
    property bool pressIsSpoilt: false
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

    function unsettle() {
        settling.restart();
        pressIsSpoilt = pressIsSpoilt || down;
    }

    isDimmed: !enabled || isBusy || settling.running

    Accessible.description: !enabled ? qsTr("Not available") : isBusy ? qsTr("Waiting for Cursor") : settling.running ? qsTr("Not ready yet") : ""
    onMeaningChanged: unsettle()
    onPlaceChanged: unsettle()
    onVisibleChanged: unsettle()
    onPressed: pressIsSpoilt = isDimmed
    onCanceled: pressIsSpoilt = false
    onClicked: {
        const counts = !isDimmed && !pressIsSpoilt;
        pressIsSpoilt = false;
        if (counts)
            chosen();
    }

    Timer {
        id: settling

        interval: 500
        running: true
    }
}
