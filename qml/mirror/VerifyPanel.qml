import QtQuick
import QtQuick.Layouts
import CursorRemote

// The project's check command, and what it last said of this chat's work.
Panel {
    id: root

    required property string chatId
    required property var check
    required property Confirmation confirmation
    readonly property string stored: check.command ?? ""
    readonly property var verdict: check.verdict ?? ({})

    function store(chatId, words, isAutomatic, then) {
        caller.call("POST /api/verify/command", {
                "chatId": chatId,
                "command": words,
                "isAutomatic": isAutomatic
            }, then);
    }

    function verify(words) {
        const start = () => caller.call("POST /api/verify", {
                "chatId": root.chatId,
                "command": words
            });
        if (words === stored)
            start();
        else
            store(chatId, words, check.isAutomatic, start);
    }

    function askToAutomate() {
        const [chatId, words] = [root.chatId, command.text];
        confirmation.ask({
                "title": qsTr("Verify at each finish?"),
                "text": check.automaticWarning,
                "quoted": words,
                "yes": qsTr("Verify automatically")
            }, () => root?.store(chatId, words, true));
    }

    onStoredChanged: command.text = stored
    onChatIdChanged: caller.problem = ""

    Caller {
        id: caller
    }
    RowLayout {
        Field {
            id: command

            text: root.stored
            placeholderText: qsTr("The project's check command, such as npm test")
            Accessible.name: qsTr("Check command")
            Layout.fillWidth: true
        }
        PushButton {
            enabled: command.text.trim() !== "" && root.check.isRunning !== true
            text: root.check.isRunning ? qsTr("Verifying…") : qsTr("Verify now")
            kind: PushButton.Primary
            onClicked: root.verify(command.text.trim())
        }
        PushButton {
            visible: root.check.isRunning === true
            text: qsTr("Cancel the check")
            onClicked: caller.call("POST /api/verify/cancel", { "chatId": root.chatId })
        }
    }
    Entry {
        controls: Toggle {
            enabled: command.text.trim() !== ""
            isOn: root.check.isAutomatic === true
            Accessible.name: qsTr("Verify whenever an agent finishes")
            onClicked: isOn ? root.store(root.chatId, root.stored, false) : root.askToAutomate()
        }

        Hint {
            text: qsTr("Verify whenever an agent finishes")
            Layout.fillWidth: true
        }
    }
    Hint {
        text: caller.problem
        color: Theme.bad
        Layout.fillWidth: true
        Accessible.role: Accessible.AlertMessage
    }
    Entry {
        visible: root.verdict.summary !== undefined
        mark: root.verdict.isOutdated ? "" : ({ "PASS": "done", "FAIL": "failed" })[root.verdict.status] ?? ""

        controls: PushButton {
            visible: root.check.canSendEvidence === true
            text: qsTr("Send to the agent")
            onClicked: caller.call("POST /api/verify/evidence", { "chatId": root.chatId })
        }

        PlainText {
            text: root.verdict.summary ?? ""
            font.weight: Font.DemiBold
            Layout.fillWidth: true
        }
        Hint {
            text: qsTr("Checked %1. %2").arg(root.verdict.age ?? "").arg(root.verdict.note ?? "").trim()
            Layout.fillWidth: true
        }
    }
    SelectableText {
        visible: content !== ""
        content: root.verdict.output ?? ""
        isCode: true
        Layout.fillWidth: true
    }
}
