pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import CursorRemote

// A questionnaire. Each choice is made in Cursor at once, and is shown as chosen when Cursor shows it so.
ColumnLayout {
    id: root

    required property Commands commands
    property var questions: []

    visible: questions.length > 0
    spacing: 12

    Repeater {
        model: root.questions.length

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
            Repeater {
                model: item.question.options.length

                QuestionOption {
                    required property int index

                    option: item.question.options[index] ?? ({})
                    commands: root.commands
                }
            }
        }
    }
}
