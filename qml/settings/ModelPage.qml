import QtQuick
import QtQuick.Layouts
import CursorRemote

ColumnLayout {
    id: root

    required property Preferences preferences
    readonly property ModelSetup setup: preferences.model
    readonly property var fields: preferences.fields

    function saveKey() {
        if (key.text.trim() !== "")
            setup.storeKey(key.text);
        key.clear();
    }

    spacing: 8

    PlainText {
        text: qsTr("Any server that speaks OpenAI's chat completions. Only the built-in agent, rewriting and summarising need one.")
        color: Theme.muted
        Layout.fillWidth: true
    }
    TextSetting {
        preferences: root.preferences
        name: "OPENAI_BASE_URL"
        label: qsTr("Address")
        whenEmpty: "https://api.openai.com/v1"
    }
    SettingRow {
        id: keyRow

        readonly property bool isOverridden: root.fields.OPENAI_API_KEY.isOverridden
        readonly property bool needsKey: !isOverridden && !root.setup.hasStoredKey

        label: qsTr("Key")
        help: qsTr("It is kept in the keychain, and goes only to the address that it was saved with.")
        problem: root.setup.keyProblem
        note: isOverridden ? qsTr("Set by the environment variable OPENAI_API_KEY, which outranks this window.") : ""

        Field {
            id: key

            visible: keyRow.needsKey
            implicitWidth: 150
            echoMode: TextInput.Password
            placeholderText: qsTr("The model's key")

            Accessible.passwordEdit: true
            onAccepted: root.saveKey()
        }
        PushButton {
            visible: keyRow.needsKey
            text: qsTr("Save")
            onClicked: root.saveKey()
        }
        PushButton {
            visible: root.setup.hasStoredKey
            text: qsTr("Forget the key")
            onClicked: root.setup.storeKey("")
        }
    }
    TextSetting {
        preferences: root.preferences
        name: "OPENAI_MODEL"
        label: qsTr("Model")
        help: qsTr("The built-in agent works with it, and it sums up an operator's work for a merge.")
    }
    TextSetting {
        preferences: root.preferences
        name: "OPENAI_ROUTING_MODEL"
        label: qsTr("Cheap model")
        help: qsTr("It rewrites prompts, and shortens news and speech.")
        whenEmpty: qsTr("The same")
    }
    TextSetting {
        preferences: root.preferences
        name: "OPENAI_EMBED_MODEL"
        label: qsTr("Embedding model")
        help: qsTr("With one, the index also finds by meaning. All that it holds then goes to that address.")
        whenEmpty: qsTr("None")
    }
    SwitchSetting {
        preferences: root.preferences
        name: "MODEL_SUMMARIES"
        label: qsTr("Let it summarise")
        help: qsTr("Agents' answers then go to that address. Without this, their own words are used.")
    }
    TextSetting {
        preferences: root.preferences
        name: "MODEL_TIMEOUT_S"
        label: qsTr("Seconds to wait for it")
    }
    SettingRow {
        label: qsTr("Test")
        help: root.setup.testAnswer ? qsTr("It says: %1").arg(root.setup.testAnswer) : qsTr("Asks the model one short question.")
        problem: root.setup.problem

        PushButton {
            text: root.setup.isTesting ? qsTr("Cancel") : qsTr("Ask")
            onClicked: root.setup.toggleTest()
        }
    }
    SettingRow {
        label: qsTr("Usage")
        help: root.setup.usage
    }
}
