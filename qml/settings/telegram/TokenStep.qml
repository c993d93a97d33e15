import QtQuick
import QtQuick.Layouts
import CursorRemote

StepPanel {
    id: root

    required property BotSetup setup
    required property Confirmation confirmation
    required property bool isFromEnvironment
    readonly property bool needsToken: !isFromEnvironment && (!setup.hasToken || step.remedy !== "")

    function save() {
        if (field.text.trim() !== "")
            setup.storeToken(field.text);
        field.clear();
    }
    function forget() {
        const setup = root.setup;
        confirmation.ask({
                "title": qsTr("Forget the token?"),
                "text": qsTr("The bot stops until you paste one again."),
                "yes": qsTr("Forget it")
            }, () => setup.storeToken(""));
    }

    step: setup.steps.bot
    title: qsTr("Bot connected")
    reason: setup.hasToken || step.isBroken ? step.reason : qsTr("In Telegram, send /newbot to @BotFather and answer its two questions. Paste the token that it gives you.")
    fix: setup.hasToken || step.isBroken ? step.fix : ""

    controls: [
        PushButton {
            visible: text !== ""
            text: root.step.remedy
            onClicked: root.setup.tryAgain()
        },
        PushButton {
            visible: root.setup.hasToken && !root.isFromEnvironment
            text: qsTr("Forget the token")
            onClicked: root.forget()
        }
    ]

    RowLayout {
        visible: root.needsToken
        spacing: 6
        Layout.leftMargin: 29

        Field {
            id: field

            echoMode: TextInput.Password
            placeholderText: qsTr("The bot's token, which is kept in the keychain")
            isWrong: root.setup.tokenProblem !== ""
            Layout.fillWidth: true

            // Qt gives a password field no name, so a screen reader reads its placeholder.
            Accessible.passwordEdit: true
            onAccepted: root.save()
        }
        PushButton {
            text: qsTr("Save the token")
            kind: PushButton.Primary
            onClicked: root.save()
        }
    }
    Hint {
        text: root.setup.tokenProblem || (root.isFromEnvironment ? qsTr("The token is set by TELEGRAM_BOT_TOKEN, which outranks this window.") : "")
        color: root.setup.tokenProblem ? Theme.bad : Theme.warning
        Layout.leftMargin: 29
        Layout.fillWidth: true
        Accessible.role: Accessible.AlertMessage
    }
}
