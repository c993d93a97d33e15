pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

// Something that needs the user. Its buttons come after all of its text, which is never cut.
Panel {
    id: root

    required property var row
    required property Mirror mirror
    required property Confirmation confirmation
    required property Scroller scroller
    property bool namesChat: false
    readonly property var underWay: mirror.commands.underWay
    readonly property var lasting: actionsOfType("always")
    readonly property string shownText: row.description + row.command + row.draft + row.attached

    function actionsOfType(type) {
        return row.actions.filter(action => action.type === type);
    }

    function confirmLasting(action) {
        const commands = mirror.commands;
        const rules = Array.from(action.rules ?? []).join("\n");
        const text = rules ? qsTr("\"%1\" approves this request, and later each of these without asking:") : qsTr("\"%1\" approves this request, and later ones like it without asking.");
        confirmation.ask({
                "title": qsTr("Allow this from now on?"),
                "text": text.arg(action.label),
                "quoted": rules || row.command || row.description,
                "yes": qsTr("Allow from now on")
            }, () => commands.press(action.selectorPath));
    }

    border.color: row.kind === "error" ? Theme.bad : Theme.warning

    Accessible.role: Accessible.Grouping
    Accessible.name: qsTr("%1: %2").arg(row.subject).arg(row.reason)
    // Its buttons must not come into view, or stay there, with a text that the user has not scrolled through.
    onShownTextChanged: afterLayout.restart()
    onYChanged: afterLayout.restart()

    Timer {
        id: afterLayout

        interval: 50
        running: true
        onTriggered: root.scroller.showStartOf(root)
    }
    Entry {
        mark: root.row.kind === "error" ? "failed" : "waiting"

        controls: PushButton {
            visible: root.namesChat && root.row.chatId !== ""
            text: qsTr("Open chat")
            kind: PushButton.Quiet
            onClicked: root.mirror.show(root.row.chatId)
        }

        PlainText {
            text: root.row.reason
            font.weight: Font.DemiBold
            Layout.fillWidth: true
        }
        Hint {
            text: root.namesChat ? root.row.subject : ""
            elide: Text.ElideRight
            Layout.fillWidth: true
        }
    }
    SelectableText {
        visible: content !== ""
        content: root.row.description
        Layout.fillWidth: true
    }
    Panel {
        visible: quoted.content !== ""
        color: Theme.sunken
        padding: 10
        Layout.fillWidth: true

        SelectableText {
            id: quoted

            content: root.row.command || root.row.attached || root.row.draft
            isCode: root.row.draft === ""
            Layout.fillWidth: true
        }
    }
    PlainText {
        visible: root.row.risk.reason !== ""
        text: root.row.risk.level === "block" ? qsTr("Blocked: it can be run only in Cursor. %1").arg(root.row.risk.reason) : root.row.risk.reason
        color: root.row.risk.level === "block" ? Theme.bad : root.row.risk.level === "ask" ? Theme.warning : Theme.muted
        font.weight: Font.Medium
        Layout.fillWidth: true
    }
    SelectableText {
        visible: content !== ""
        content: root.row.risk.part
        isCode: true
        Layout.fillWidth: true
    }
    Hint {
        text: root.row.warning
        color: Theme.warning
        Layout.fillWidth: true
    }
    OwnAnswers {
        commands: root.mirror.commands
        actions: root.actionsOfType("other")
    }
    Questions {
        id: form

        questions: root.row.questionnaire?.questions ?? []
        commands: root.mirror.commands
    }
    Hint {
        text: form.unsent.length > 0 ? qsTr("Cursor does not have what you typed yet. Press Enter in the field, or clear it.") : ""
        color: Theme.warning
        Layout.fillWidth: true
    }
    RowLayout {
        visible: root.row.actions.length > 0 || root.row.canReveal
        spacing: 8

        Flow {
            id: lastingButtons

            Layout.fillWidth: true

            Repeater {
                model: root.lasting.length

                DeliberateButton {
                    required property int index

                    width: Math.min(implicitWidth, lastingButtons.width)
                    text: root.lasting[index]?.label ?? ""
                    kind: PushButton.Quiet
                    meaning: root.lasting[index]?.selectorPath ?? ""
                    isBusy: root.underWay.includes(meaning)
                    onChosen: root.confirmLasting(root.lasting[index])
                }
            }
        }
        PushButton {
            visible: root.row.canReveal
            text: qsTr("Show in Cursor")
            kind: PushButton.Primary
            onClicked: root.mirror.commands.reveal(root.row.chatId)
        }
        ActionButtons {
            commands: root.mirror.commands
            canApprove: !root.row.questionnaire?.continueDisabled && form.unsent.length === 0
            actions: root.row.actions.filter(action => ["reject", "approve"].includes(action.type)).sort((a, b) => a.position - b.position)
        }
    }
}
