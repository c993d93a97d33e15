#include "libs/toolschema/ToolParameters.h"

#include <QJsonArray>

#include <algorithm>

namespace cr {
namespace {

QJsonObject schemaOfOne(const Parameter &parameter)
{
    using enum Parameter::Type;
    if (!parameter.choices.isEmpty())
        return {{"type", "string"}, {"enum", QJsonArray::fromStringList(parameter.choices)}};
    switch (parameter.type) {
    case Whole:
        return {{"type", "integer"}, {"minimum", 1}, {"maximum", parameter.maximum}};
    case Scalar:
        return {{"type", QJsonArray{"number", "string"}}};
    case Flag:
        return {{"type", "boolean"}};
    case Record:
        return schemaOf(parameter.fields);
    default:
        return {{"type", "string"}, {"maxLength", parameter.maximum}};
    }
}

struct Fit {
    bool holds = false;
    QString one;     ///< What a value must be.
    QString several; ///< The same, for the items of a list.
};

Fit fitOf(const QJsonValue &value, const Parameter &parameter)
{
    using enum Parameter::Type;
    if (!parameter.choices.isEmpty())
        return {parameter.choices.contains(value.toString()), "one of " + parameter.choices.join(", ")};
    const bool isShortText = value.isString() && value.toString().size() <= parameter.maximum;
    switch (parameter.type) {
    case Whole:
        return {value.toInt() >= 1 && value.toInt() <= parameter.maximum,
                QString("a whole number from 1 to %1").arg(parameter.maximum)};
    case Scalar:
        return {value.isDouble() || isShortText, "a number or a short string"};
    case Flag:
        return {value.isBool(), "true or false"};
    case Record:
        return {value.isObject(), "an object", "objects"};
    case Verbatim:
        return {isShortText, QString("a string of up to %1 characters").arg(parameter.maximum), "strings"};
    case Text:
        break;
    }
    const QString length = QString(" of 1 to %1 characters").arg(parameter.maximum);
    return {isShortText && !value.toString().trimmed().isEmpty(), "a string" + length, "strings" + length};
}

QString faultInOne(const QJsonValue &value, const Parameter &parameter)
{
    if (!parameter.isRequired && (value.isUndefined() || value.isNull() || value == QString()))
        return {};
    const QString lead = u'"' + parameter.name + "\" must be ";
    if (parameter.maxItems == 0) {
        const Fit fit = fitOf(value, parameter);
        return fit.holds ? QString() : lead + fit.one + u'.';
    }
    const QJsonArray items = value.toArray();
    const auto fits = [&parameter](const QJsonValue &item) { return fitOf(item, parameter).holds; };
    if (!value.isArray() || items.size() > parameter.maxItems || (parameter.isRequired && items.isEmpty()) ||
        !std::all_of(items.begin(), items.end(), fits))
        return lead +
               QString("a list of up to %1 %2.").arg(parameter.maxItems).arg(fitOf({}, parameter).several);
    for (const QJsonValue item : items) {
        if (const QString fault = faultIn(item.toObject(), parameter.fields); !fault.isEmpty())
            return "In \"" + parameter.name + "\", " + fault;
    }
    return {};
}

} // namespace

QJsonObject schemaOf(const Parameters &parameters)
{
    QJsonObject properties;
    QJsonArray required;
    for (const Parameter &parameter : parameters) {
        QJsonObject schema = schemaOfOne(parameter);
        if (parameter.maxItems > 0)
            schema = {{"type", "array"}, {"maxItems", parameter.maxItems}, {"items", schema}};
        if (!parameter.description.isEmpty())
            schema.insert("description", parameter.description);
        properties.insert(parameter.name, schema);
        if (parameter.isRequired)
            required.append(parameter.name);
    }
    return {{"type", "object"}, {"properties", properties}, {"required", required}};
}

QString faultIn(const QJsonObject &arguments, const Parameters &parameters)
{
    for (const Parameter &parameter : parameters) {
        if (QString fault = faultInOne(arguments[parameter.name], parameter); !fault.isEmpty())
            return fault;
    }
    return {};
}

Parameters searchIndexParameters()
{
    return {{.name = "query", .maximum = 1'000},
            {.name = "limit",
             .description = "8 if not given.",
             .isRequired = false,
             .maximum = 20,
             .type = Parameter::Type::Whole}};
}

} // namespace cr
