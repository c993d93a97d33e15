pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

// One project's hooks, auto-approval and rules.
Panel {
    id: root

    required property var row
    required property GuardSetup setup
    required property Confirmation confirmation
    property string notes

    function change(operation, name, value, succeeded) {
        notes = "";
        caller.call(operation, {
                "project": row.id,
                [name]: value
            }, succeeded);
    }

    function setHooks(isInstalled) {
        change("guard-hooks", "isInstalled", isInstalled, done => {
                root.notes = done.notes;
                root.setup.checkHooksAgain(root.row.id);
            });
    }

    function askToInstall() {
        confirmation.ask({
                "title": qsTr("Install hooks in %1?").arg(row.name),
                "text": qsTr("This adds two entries to .cursor/hooks.json, rules and skills for the agent, and our MCP server to .cursor/mcp.json, which is kept out of git. On Windows, Cursor then takes about a second longer for each shell command, which is why there are only two hooks."),
                "yes": qsTr("Yes, install them")
            }, () => root?.setHooks(true));
    }

    Caller {
        id: caller
    }
    Entry {
        controls: PushButton {
            visible: root.row.canHaveHooks
            enabled: !caller.isBusy
            text: root.row.hasHooks ? qsTr("Remove hooks") : qsTr("Install hooks")
            onClicked: {
                if (root.row.hasHooks)
                    root.setHooks(false);
                else
                    root.askToInstall();
            }
        }

        PlainText {
            text: root.row.name
            font.weight: Font.DemiBold
            Layout.fillWidth: true
        }
        Hint {
            text: root.row.hasHooks ? qsTr("Blocked commands are stopped even when Cursor does not ask.") : qsTr("Without hooks, commands that Cursor runs unasked are not guarded.")
            Layout.fillWidth: true
        }
    }
    Entry {
        controls: Toggle {
            text: qsTr("Auto-approval in %1").arg(root.row.name)
            isOn: root.row.isOn
            onClicked: root.change("guard-project", "autoApprove", !isOn)
        }

        PlainText {
            text: qsTr("Auto-approval")
            Layout.fillWidth: true
            Accessible.ignored: true
        }
        Hint {
            text: qsTr("Requests get \"Allow from now on\". The agent can change what a script such as npm test runs.")
            Layout.fillWidth: true
        }
    }
    Rows {
        model: root.row.rules
        spacing: 2

        Entry {
            id: rule

            required property string modelData

            controls: PushButton {
                text: qsTr("Remove")
                kind: PushButton.Quiet

                Accessible.name: qsTr("Remove %1").arg(rule.modelData)
                onClicked: root.change("guard-project", "removeRule", rule.modelData)
            }

            SelectableText {
                content: rule.modelData
                isCode: true
                Layout.fillWidth: true
            }
        }
    }
    Hint {
        text: caller.problem || root.notes
        color: Theme.bad
        Layout.fillWidth: true
        Accessible.role: Accessible.AlertMessage
    }
}
