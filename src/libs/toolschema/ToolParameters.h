#pragma once

#include <QJsonObject>
#include <QStringList>

#include <vector>

// The parameters of the tools that agents call, over MCP or built in.
namespace cr {

struct Parameter {
    enum class Type {
        Text,     ///< Not blank.
        Verbatim, ///< May be empty.
        Whole,    ///< From 1.
        Scalar,   ///< A number or a text.
        Flag,
        Record,
    };

    QString name;
    QString description;
    bool isRequired = true;
    int maximum = 100; ///< Characters, or for a whole number its value.
    QStringList choices;
    Type type = Type::Text;
    int maxItems = 0; ///< Above zero for a list of such values.
    std::vector<Parameter> fields;
};

using Parameters = std::vector<Parameter>;

QJsonObject schemaOf(const Parameters &parameters);
/// A sentence, or nothing if the arguments fit.
QString faultIn(const QJsonObject &arguments, const Parameters &parameters);

inline constexpr char searchIndexDescription[] =
    "Finds the passages of the project that best match words, identifiers or their parts.";
inline constexpr int usualHitCount = 8;
Parameters searchIndexParameters();

} // namespace cr
