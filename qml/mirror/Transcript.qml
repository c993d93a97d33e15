// Qt 6.4 cannot load a bound component, and only with those can qmllint follow outer ids.
// qmllint disable unqualified
import QtQuick
import QtQuick.Templates as T
import CursorRemote

// The conversation. It follows its end until the user scrolls away, and then stays where they left it.
Item {
    id: root

    required property Shell shell
    required property Mirror mirror
    required property Confirmation confirmation
    property bool takesPageKeys: true
    property bool isFollowing: true
    readonly property string chatId: mirror.chatId

    function follow() {
        if (isFollowing && !list.moving && !scrollBar.pressed)
            list.positionViewAtEnd();
    }

    function jumpToEnd() {
        isFollowing = true;
        list.cancelFlick();
        follow();
    }

    function scrollBy(distance) {
        const lowest = list.originY + Math.max(0, list.contentHeight - list.height);
        list.contentY = Math.max(list.originY, Math.min(list.contentY + distance, lowest));
        isFollowing = list.contentY >= lowest - 1;
    }

    activeFocusOnTab: true

    Accessible.role: Accessible.List
    Accessible.name: qsTr("Conversation")
    Keys.onUpPressed: scrollBy(-40)
    Keys.onDownPressed: scrollBy(40)
    Keys.onPressed: event => {
        if (event.key === Qt.Key_End)
            root.jumpToEnd();
        if (event.key === Qt.Key_Home) {
            root.isFollowing = false;
            list.positionViewAtBeginning();
        }
    }
    onChatIdChanged: jumpToEnd()

    Timer {
        id: afterLayout

        interval: 0
        onTriggered: root.follow()
    }
    Shortcut {
        sequence: "PgUp"
        enabled: root.takesPageKeys
        onActivated: root.scrollBy(-0.8 * list.height)
    }
    Shortcut {
        sequence: "PgDown"
        enabled: root.takesPageKeys
        onActivated: root.scrollBy(0.8 * list.height)
    }
    ListView {
        id: list

        anchors.fill: parent
        model: root.mirror.messages
        currentIndex: -1
        keyNavigationEnabled: false
        boundsBehavior: Flickable.StopAtBounds
        pixelAligned: true
        clip: true

        header: Item {
            width: list.width
            height: 46

            PushButton {
                anchors.centerIn: parent
                visible: list.count > 0 && root.mirror.chat.hasHistory
                enabled: !root.mirror.commands.underWay.includes("older")
                text: qsTr("Load older messages")
                kind: PushButton.Quiet
                onClicked: root.mirror.commands.loadOlder(root.chatId)
            }
        }
        footer: Item {
            height: 10
        }
        delegate: MessageRow {
            width: list.width
            shell: root.shell
            commands: root.mirror.commands
            onLinkActivated: link => root.confirmation.askToOpen(root.shell, link)
        }

        T.ScrollBar.vertical: ThinScrollBar {
            id: scrollBar

            onPressedChanged: root.isFollowing = !pressed && list.atYEnd
        }
        onMovementStarted: root.isFollowing = false
        onMovementEnded: root.isFollowing = root.isFollowing || atYEnd
        onContentHeightChanged: afterLayout.start()
        onCountChanged: afterLayout.start()
        onHeightChanged: afterLayout.start()
    }
    EmptyState {
        visible: list.count === 0
        tone: "inbox"
        title: qsTr("No messages")
        text: root.mirror.chat.problem === "" ? qsTr("Send a prompt to begin.") : qsTr("None has been read from this chat.")
    }
    PushButton {
        anchors.horizontalCenter: parent.horizontalCenter
        anchors.bottom: parent.bottom
        anchors.bottomMargin: 10
        visible: !root.isFollowing && !list.atYEnd
        text: qsTr("Latest")
        iconName: "chevron"
        onClicked: root.jumpToEnd()
    }
    FocusRing {
        anchors.margins: 2
        visible: root.activeFocus
    }
}
