#include "sources/cursor/PageScript.h"

#include "base/TextFile.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

#include <algorithm>

namespace cr::cursor {
namespace {

Result<QJsonObject> readVocabulary(const QString &path)
{
    const auto text = readTextFile(path);
    if (!text)
        return text.error();
    const QByteArray json = text->toUtf8();
    QJsonParseError problem;
    const QJsonDocument document = QJsonDocument::fromJson(json, &problem);
    if (document.isObject())
        return document.object();
    const QString cause = problem.error == QJsonParseError::NoError
                              ? QString("it is not an object")
                              : QString("%1 on line %2")
                                    .arg(problem.errorString())
                                    .arg(json.left(problem.offset).count('\n') + 1);
    return Error{"bad_setting", QString("SELECTORS_PATH %1 cannot be used (%2); correct its JSON.")
                                    .arg(QDir::toNativeSeparators(path), cause)};
}

Result<> applyOverrides(const QString &path, QJsonObject &vocabulary)
{
    const auto overrides = readVocabulary(path);
    if (!overrides)
        return overrides.error();
    for (auto entry = overrides->begin(); entry != overrides->end(); ++entry) {
        const auto problem = [&](const QString &causeAndFix) {
            return problemWithEntry(path, entry.key(), causeAndFix);
        };
        if (!vocabulary.contains(entry.key()))
            return problem("is not an entry that we know; use a name from resources/selectors.json.");
        const QJsonArray values = entry->isArray() ? entry->toArray() : QJsonArray{*entry};
        if (std::any_of(values.begin(), values.end(),
                        [](QJsonValue value) { return value.toString().isEmpty(); }))
            return problem("is not text; write a string or a list of strings.");
        vocabulary[entry.key()] = values;
    }
    return {};
}

} // namespace

Result<PageScript> PageScript::load(const QString &overridesPath)
{
    const auto source = readTextFile(":/page.js");
    if (!source)
        return source.error();
    auto vocabulary = readVocabulary(":/selectors.json");
    if (!vocabulary)
        return vocabulary.error();
    const QJsonObject builtIn = *vocabulary;
    if (QFileInfo::exists(overridesPath)) {
        if (const auto applied = applyOverrides(overridesPath, *vocabulary); !applied)
            return applied.error();
    }
    return PageScript{*source, *vocabulary, {builtIn}};
}

Error problemWithEntry(const QString &path, const QString &entry, const QString &causeAndFix)
{
    const auto text = readTextFile(path);
    const qsizetype line =
        text ? text->left(std::max<qsizetype>(0, text->indexOf(u'"' + entry + u'"'))).count(u'\n') + 1 : 1;
    return {"bad_setting",
            QString("\"%1\" on line %2 of SELECTORS_PATH %3 %4")
                .arg(entry, QString::number(line), QDir::toNativeSeparators(path), causeAndFix)};
}

} // namespace cr::cursor
