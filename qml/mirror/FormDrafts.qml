pragma Singleton
import QtQuick

// What has been entered in the mirror's forms. It outlasts their pages and the window.
QtObject {
    property string taskText
    property string taskRecipient
    property string taskPriority: "P1"
    property string operatorTask
    property string operatorPreset: "standard"
}
