#include "frontends/telegram/out/Buttons.h"

#include "base/Random.h"
#include "frontends/telegram/text/Render.h"
#include "frontends/telegram/text/Text.h"

#include <QCryptographicHash>
#include <QJsonArray>

namespace cr::telegram {

QString digestOf(const QString &text)
{
    return toBase64Url(QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).left(12));
}

Keyboard keyboardFor(const QList<Action> &actions)
{
    Keyboard keyboard(1);
    for (const Action &action : actions) {
        const Button button{action.label, action.takesText() ? Verb::TypeAnswer : Verb::Press, action.handle};
        if (action.type == Action::Type::Approve)
            keyboard.first().prepend(button);
        else if (action.type == Action::Type::Reject)
            keyboard.first().append(button);
        else
            keyboard.append({button});
    }
    keyboard.removeAll(QList<Button>());
    return keyboard;
}

Keyboard inRowsOf(qsizetype width, const QList<Button> &buttons)
{
    Keyboard keyboard;
    for (qsizetype at = 0; at < buttons.size(); at += width)
        keyboard.append(buttons.mid(at, width));
    return keyboard;
}

QJsonObject toMarkup(const Keyboard &keyboard)
{
    constexpr qsizetype maxLabelLength = 60;
    constexpr qsizetype maxButtons = 100; // Telegram drops any more.
    qsizetype count = 0;
    QJsonArray rows;
    for (const QList<Button> &row : keyboard) {
        count += row.size();
        if (count > maxButtons)
            break;
        QJsonArray buttons;
        for (const Button &button : row) {
            const QString label = cutTo(button.label, maxLabelLength);
            const QString data = QChar(static_cast<char16_t>(button.verb)) + (u':' + button.argument);
            buttons.append(
                QJsonObject{{"text", isBlank(label) ? QString("?") : label}, {"callback_data", data}});
        }
        rows.append(buttons);
    }
    return {{"inline_keyboard", rows}};
}

Button fromData(const QString &data)
{
    return {{}, static_cast<Verb>(data.indexOf(u':') == 1 ? data.front().unicode() : u' '), data.mid(2)};
}

} // namespace cr::telegram
