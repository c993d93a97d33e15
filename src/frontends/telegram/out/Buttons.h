#pragma once

#include "model/Request.h"

#include <QJsonObject>

namespace cr::telegram {

/// What a button does: the first character of its data. Old messages hold these, so none may change.
enum class Verb : char16_t {
    Press = u'a',      ///< The rest is one of the hub's handles.
    TypeAnswer = u't', ///< The same, of an option that takes text.
    ViewPlan = u'p',
    ViewStep = u'd',
    SetMode = u'm',
    SetModel = u'o',
    Use = u'u',
    NewChat = u'n',
    NewRun = u'r',
    Confirm = u'c',
    Discard = u'x', ///< A prompt that waits for a chat to be chosen.
    Agree = u'g',   ///< To a group's readers.
};

struct Button {
    QString label;
    Verb verb = Verb::Press;
    QString argument;

    bool operator==(const Button &) const = default;
};

using Keyboard = QList<QList<Button>>;

/// A short stand-in for an id of any length, since a button carries only 64 bytes.
QString digestOf(const QString &text);

/// The yes and the no side by side. Any other answer, such as one that outlasts this request, is set apart.
Keyboard keyboardFor(const QList<Action> &actions);
Keyboard inRowsOf(qsizetype width, const QList<Button> &buttons);

QJsonObject toMarkup(const Keyboard &keyboard);
/// The verb is any character: data comes from the client.
Button fromData(const QString &data);

} // namespace cr::telegram
