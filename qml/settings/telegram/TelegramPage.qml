pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences
    required property Shell shell
    required property Confirmation confirmation
    readonly property BotSetup setup: preferences.bot
    readonly property var fields: preferences.fields
    readonly property bool isConnected: setup.username !== ""
    // The QR code that was asked for. The first user is shown one unasked.
    property string wanted
    readonly property string invitation: !isConnected ? "" : wanted !== "" ? wanted : setup.steps.users.isDone ? "" : "private"

    spacing: 8

    Component.onDestruction: setup.invitation = ""

    Binding {
        target: root.setup
        property: "invitation"
        value: root.invitation
        restoreMode: Binding.RestoreNone
    }
    Connections {
        function onInvitationTaken() {
            root.wanted = "";
        }

        target: root.setup
    }
    SwitchSetting {
        id: power

        preferences: root.preferences
        name: "TELEGRAM_ENABLED"
        label: qsTr("Telegram bot")
        help: qsTr("Approve, answer, stop and prompt from anywhere. What the bot posts is stored by Telegram, without end-to-end encryption.")
    }
    TokenStep {
        visible: power.value === "true"
        setup: root.setup
        confirmation: root.confirmation
        isFromEnvironment: root.fields.TELEGRAM_BOT_TOKEN.isSet
    }
    StepPanel {
        visible: power.value === "true"
        step: root.setup.steps.users
        title: qsTr("User registered")
        reason: step.isDone ? qsTr("Each of these can make your agents run commands on this computer.") : ""
        fix: ""

        controls: PushButton {
            visible: root.setup.steps.users.isDone && !root.setup.usersAreFixed && root.invitation === ""
            text: qsTr("Add a user")
            onClicked: root.wanted = "private"
        }

        Rows {
            model: root.setup.users

            BotUserRow {
                setup: root.setup
                confirmation: root.confirmation
            }
        }
        Invitation {
            visible: root.invitation !== ""
            setup: root.setup
            shell: root.shell
            canClose: root.setup.steps.users.isDone
            onKindChosen: kind => root.wanted = kind
        }
    }
    StepPanel {
        visible: power.value === "true"
        step: root.setup.steps.chat
        title: qsTr("Chat linked")
        reason: root.setup.steps.users.isDone ? step.reason : ""
        fix: root.setup.steps.users.isDone ? step.fix : ""

        controls: PushButton {
            visible: root.setup.steps.users.isDone && root.invitation === ""
            text: qsTr("Use a group")
            onClicked: root.wanted = "group"
        }
    }
    ChoiceSetting {
        visible: power.value === "true"
        preferences: root.preferences
        name: "TELEGRAM_CONTENT"
        label: qsTr("What to send")
        help: qsTr("Only a request, a question, a finish or a failure makes a sound.")
        choices: [
            ["everything", qsTr("Everything")],
            ["answers", qsTr("Answers only")],
            ["alerts", qsTr("Alerts only")]
        ]
    }
}
