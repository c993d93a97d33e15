pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

// A questionnaire. Each choice is made in Cursor at once, and is shown as chosen when Cursor shows it so.
Rows {
    id: root

    required property Commands commands
    property var questions: []
    // The options whose field holds other words than Cursor does.
    property var unsent: []

    function noteUnsent(key, isUnsent) {
        unsent = unsent.filter(other => other !== key).concat(isUnsent ? [key] : []);
    }

    model: questions.length
    spacing: 12

    ColumnLayout {
        id: item

        required property int index
        readonly property var question: root.questions[index] ?? ({
                "options": []
            })

        spacing: 4

        PlainText {
            text: [item.question.number, item.question.text, item.question.allowsMultiple ? qsTr("(choose any)") : ""].filter(Boolean).join(" ")
            font.weight: Font.Medium
            Layout.fillWidth: true
        }
        Rows {
            model: item.question.options.length
            spacing: 4

            QuestionOption {
                required property int index

                option: item.question.options[index] ?? ({})
                commands: root.commands
                onIsUnsentChanged: root.noteUnsent(item.index + "/" + index, isUnsent)
            }
        }
    }
}
