#pragma once

#include "libs/policy/Values.h"

namespace cr::policy {

/// A program's arguments by the usual Unix conventions. Options are named as they are written, with spaces
/// between them: `u"-r -R --recursive"`.
class Options
{
public:
    enum class Order { Any, OptionsFirst };

    /// `valued` names the options that take a value.
    explicit Options(const Values &arguments, QStringView valued = {}, Order order = Order::Any);

    /// A long option may be shortened, as getopt and git allow.
    bool has(QStringView names) const;
    bool hasExactly(QStringView names) const;
    std::optional<Value> valueOf(QStringView names) const;
    const Values &operands() const { return m_operands; }
    QString operand(qsizetype index) const { return m_operands.value(index).text; }

private:
    /// Returns whether the last one still needs its value.
    bool addLetters(const Value &argument, QStringView valued);

    QList<std::pair<QString, Value>> m_options;
    Values m_operands;
};

/// `value` without its first `count` characters.
Value tailOf(Value value, qsizetype count);
Values withoutOptions(Values arguments);
/// The items of `a,b`, where that is a list.
Values itemsOf(const Value &list);
/// The arguments as one line of code, as `eval` and `ssh` make it.
Value joined(const Values &values);

/// Whether `argument` is PowerShell's parameter `name`, or a start of it of at least `shortest` letters.
bool isParameter(const Value &argument, QStringView name, qsizetype shortest);
/// The same among several, unless it is turned off with `:$false`.
bool hasParameter(const Values &arguments, QStringView name, qsizetype shortest);
/// The argument that follows it.
std::optional<Value> parameterValue(const Values &arguments, QStringView name, qsizetype shortest);
/// cmd's `/s`, also within `/s/q`. `name` is in lower case, without the slash.
bool hasSwitch(const Values &arguments, QStringView name);

} // namespace cr::policy
