#include "base/TextFile.h"
#include "fuzz/targets/Targets.h"
#include "settings/EnvFile.h"
#include "settings/Settings.h"

namespace cr::fuzz {
namespace {

QMap<QString, QString> valuesIn(const QList<EnvEntry> &entries)
{
    QMap<QString, QString> values;
    for (const EnvEntry &entry : entries)
        values.insert(entry.name, entry.value);
    return values;
}

} // namespace

/// Reads the file and its values, then stores its last line as a value, as the settings window would.
QString tryEnvFile(const QByteArray &input)
{
    const QString text = decodeText(input);
    const auto entries = parseEnvFile(text, "file");
    if (!entries)
        return entries.error().message.startsWith("Line ") ? QString() : QString("An error names no line.");
    for (const EnvEntry &entry : *entries) {
        Settings settings;
        if (const SettingRule *rule = settingRule(entry.name))
            static_cast<void>(rule->read(entry.value, settings));
    }

    const QString value = text.section(u'\n', -1);
    const auto written = withEnvValue(text, "file", "PUBLIC_URL", value);
    if (!written)
        return {};
    auto expected = valuesIn(*entries);
    if (value.isEmpty())
        expected.remove("PUBLIC_URL");
    else
        expected.insert("PUBLIC_URL", value);
    const auto reread = parseEnvFile(*written, "file");
    return reread && valuesIn(*reread) == expected ? QString() : QString("Storing one value changes others.");
}

} // namespace cr::fuzz
