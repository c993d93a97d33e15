#include "libs/policy/programs/Options.h"

#include "libs/policy/Text.h"

namespace cr::policy {

Options::Options(const Values &arguments, QStringView valued, Order order)
{
    bool hasEnded = false;
    bool needsValue = false;
    for (const Value &argument : arguments) {
        const QString &text = argument.text;
        if (std::exchange(needsValue, false)) {
            m_options.last().second = argument;
        } else if (hasEnded || text.size() < 2 || !text.startsWith(u'-')) {
            m_operands.append(argument);
            hasEnded |= order == Order::OptionsFirst;
        } else if (text == "--") {
            hasEnded = true;
        } else if (text.startsWith("--")) {
            const QString name = text.section(u'=', 0, 0);
            m_options.append({name, tailOf(argument, name.size() + 1)});
            needsValue = name == text && isOneOf(name, valued);
        } else {
            needsValue = addLetters(argument, valued);
        }
    }
}

bool Options::addLetters(const Value &argument, QStringView valued)
{
    for (qsizetype at = 1; at < argument.text.size(); ++at) {
        const QString name = u'-' + QString(argument.text[at]);
        const bool takesValue = isOneOf(name, valued);
        m_options.append({name, takesValue ? tailOf(argument, at + 1) : Value()});
        if (takesValue)
            return at + 1 == argument.text.size();
    }
    return false;
}

bool Options::has(QStringView names) const
{
    return hasExactly(names) || std::ranges::any_of(m_options, [&](const auto &option) {
               return option.first.size() > 2 && names.contains(option.first);
           });
}

bool Options::hasExactly(QStringView names) const
{
    return valueOf(names).has_value();
}

std::optional<Value> Options::valueOf(QStringView names) const
{
    for (const auto &[name, value] : m_options) {
        if (isOneOf(name, names))
            return value;
    }
    return std::nullopt;
}

Value tailOf(Value value, qsizetype count)
{
    value.text = value.text.mid(count);
    return value;
}

Values withoutOptions(Values arguments)
{
    arguments.removeIf([](const Value &each) { return each.text.size() > 1 && each.text.startsWith(u'-'); });
    return arguments;
}

Values itemsOf(const Value &list)
{
    if (!list.isList)
        return {list};
    Values items;
    for (const QString &text : list.text.split(u',', Qt::SkipEmptyParts)) {
        items.append(list);
        items.last().text = text;
    }
    return items;
}

Value joined(const Values &values)
{
    return {.text = textsOf(values).join(u' '),
            .isKnown = std::ranges::all_of(values, &Value::isKnown),
            .isCertain = areCertain(values)};
}

bool isParameter(const Value &argument, QStringView name, qsizetype shortest)
{
    return argument.text.startsWith(u'-') &&
           abbreviates(argument.text.mid(1).section(u':', 0, 0), name, shortest);
}

bool hasParameter(const Values &arguments, QStringView name, qsizetype shortest)
{
    return std::ranges::any_of(arguments, [&](const Value &each) {
        return isParameter(each, name, shortest) && !each.text.endsWith(":$false");
    });
}

std::optional<Value> parameterValue(const Values &arguments, QStringView name, qsizetype shortest)
{
    for (qsizetype at = 0; at + 1 < arguments.size(); ++at) {
        if (isParameter(arguments[at], name, shortest))
            return arguments[at + 1];
    }
    return std::nullopt;
}

bool hasSwitch(const Values &arguments, QStringView name)
{
    return std::ranges::any_of(arguments, [&](const Value &each) {
        return each.text.startsWith(u'/') && each.text.toLower().split(u'/').contains(name);
    });
}

} // namespace cr::policy
