// Qt 6.4 cannot load a bound component, and only with those can qmllint follow outer ids.
// qmllint disable unqualified
import QtQuick
import QtQuick.Layouts
import CursorRemote

// To add a page, list it in `pages` and give it a component below.
AppWindow {
    id: root

    required property Preferences model
    property string page: "general"
    readonly property var pages: ({
            "general": [qsTr("General"), general],
            "cursor": [qsTr("Cursor"), cursor],
            "network": [qsTr("Network"), network],
            "https": [qsTr("HTTPS"), https],
            "devices": [qsTr("Devices"), devices],
            "alerts": [qsTr("Alerts"), alerts],
            "guard": [qsTr("Guard"), guard],
            "drive": [qsTr("Drive"), drive],
            "patrol": [qsTr("Patrol"), patrol],
            "model": [qsTr("Model"), languageModel],
            "telegram": [qsTr("Telegram"), telegram],
            "advanced": [qsTr("Advanced"), advanced]
        })

    // A field stores its text when it loses the focus.
    function finishEditing() {
        sidebar.forceActiveFocus();
    }

    title: qsTr("Settings")
    width: 820
    height: 580
    minimumWidth: 700
    minimumHeight: 420

    onClosing: finishEditing()

    Confirmation {
        id: question
    }
    RowLayout {
        anchors.fill: parent
        spacing: 0

        Rectangle {
            id: sidebar

            color: Theme.sunken
            implicitWidth: 170
            Layout.fillHeight: true

            Column {
                anchors.fill: parent
                anchors.margins: 8
                anchors.topMargin: 20
                spacing: 2

                Repeater {
                    model: Object.keys(root.pages)

                    NavButton {
                        required property string modelData

                        width: sidebar.width - 16
                        text: root.pages[modelData][0]
                        isCurrent: root.page === modelData
                        onClicked: {
                            if (!activeFocus)
                                root.finishEditing();
                            root.page = modelData;
                        }
                    }
                }
            }
        }
        Rectangle {
            color: Theme.border
            implicitWidth: 1
            Layout.fillHeight: true
        }
        Scroller {
            Layout.fillWidth: true
            Layout.fillHeight: true

            Heading {
                text: root.pages[root.page][0]
            }
            Loader {
                sourceComponent: root.pages[root.page][1]
                Layout.fillWidth: true
            }
        }
    }
    Component {
        id: general

        GeneralPage {
            preferences: root.model
        }
    }
    Component {
        id: cursor

        CursorPage {
            preferences: root.model
        }
    }
    Component {
        id: network

        NetworkPage {
            preferences: root.model
        }
    }
    Component {
        id: https

        HttpsPage {
            preferences: root.model
            shell: root.shell
            confirmation: question
        }
    }
    Component {
        id: alerts

        AlertsPage {
            preferences: root.model
            shell: root.shell
            confirmation: question
        }
    }
    Component {
        id: guard

        GuardPage {
            setup: root.model.guard
            confirmation: question
        }
    }
    Component {
        id: drive

        DrivePage {
            preferences: root.model
        }
    }
    Component {
        id: patrol

        PatrolPage {
            preferences: root.model
        }
    }
    Component {
        id: languageModel

        ModelPage {
            preferences: root.model
        }
    }
    Component {
        id: devices

        DevicesPage {
            preferences: root.model
            shell: root.shell
            confirmation: question
        }
    }
    Component {
        id: telegram

        TelegramPage {
            preferences: root.model
            shell: root.shell
            confirmation: question
        }
    }
    Component {
        id: advanced

        AdvancedPage {
            preferences: root.model
            shell: root.shell
        }
    }
}
