import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import CursorRemote

// Asks before something that cannot be taken back. The focus starts on Cancel.
T.Popup {
    id: root

    property string title
    property string text
    property string quoted
    property string yes
    property var action: null

    // `question` is {title, text, quoted, yes}; `action` runs on yes, with what it held when the user was asked.
    function ask(question, action) {
        root.title = question.title;
        root.text = question.text;
        root.quoted = question.quoted ?? "";
        root.yes = question.yes;
        root.action = action;
        open();
        cancel.forceActiveFocus(Qt.TabFocusReason);
    }

    function askToOpen(shell, link) {
        const address = shell.addressOf(link);
        if (address !== "")
            ask({
                    "title": qsTr("Open this link?"),
                    "text": qsTr("The agent wrote it. It leads to:"),
                    "quoted": address,
                    "yes": qsTr("Open in the browser")
                }, () => shell.openInBrowser(address));
    }

    anchors.centerIn: T.Overlay.overlay
    width: 420
    implicitHeight: contentHeight + topPadding + bottomPadding
    margins: 16
    padding: 20
    modal: true
    focus: true

    T.Overlay.modal: Rectangle {
        color: Theme.scrim
    }
    background: Card {
    }

    ColumnLayout {
        anchors.fill: parent
        spacing: 12

        Accessible.role: Accessible.Dialog
        Accessible.name: root.title
        Accessible.description: root.text

        Heading {
            text: root.title
            font.pixelSize: Theme.headingSize
            Layout.fillWidth: true
        }
        PlainText {
            text: root.text
            Layout.fillWidth: true
        }
        Scroller {
            visible: root.quoted !== ""
            padding: 0
            Layout.fillWidth: true
            Layout.fillHeight: true
            Layout.maximumHeight: 160

            SelectableText {
                content: root.quoted
                isCode: true
                Layout.fillWidth: true
            }
        }
        RowLayout {
            spacing: 8
            Layout.alignment: Qt.AlignRight

            PushButton {
                id: cancel

                text: qsTr("Cancel")
                onClicked: root.close()
            }
            DeliberateButton {
                text: root.yes
                kind: PushButton.Primary
                meaning: String(root.visible)
                onChosen: {
                    root.close();
                    root.action.call(null);
                }
            }
        }
    }
}
