#pragma once

#include "settings/SettingValues.h"
#include "settings/Settings.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>

// The usual kinds of rule, for the files that list settings.
namespace cr {

struct SettingWording {
    Q_DECLARE_TR_FUNCTIONS(Settings)
};

template <int Settings::*Field, int Least, int Most>
SettingRule numberRule(const QString &name)
{
    return {name, SettingWording::tr("a whole number from %1 to %2").arg(Least).arg(Most),
            [](const QString &text, Settings &settings) {
                return readNumber(text, Least, Most, settings.*Field);
            },
            [](const Settings &settings) { return QString::number(settings.*Field); }};
}

template <bool Settings::*Field>
SettingRule switchRule(const QString &name)
{
    return {name, SettingWording::tr("true or false"),
            [](const QString &text, Settings &settings) {
                settings.*Field = QStringList{"true", "yes", "on", "1"}.contains(text, Qt::CaseInsensitive);
                return settings.*Field ||
                       QStringList{"false", "no", "off", "0"}.contains(text, Qt::CaseInsensitive);
            },
            [](const Settings &settings) { return settings.*Field ? QString("true") : QString("false"); }};
}

template <auto Field, int Least, int Most>
SettingRule durationRule(const QString &name, const QString &expected)
{
    return {name, expected,
            [](const QString &text, Settings &settings) {
                return readNumber(text, Least, Most, settings.*Field);
            },
            [](const Settings &settings) { return QString::number((settings.*Field).count()); }};
}

template <QUrl Settings::*Field>
SettingRule originRule(const QString &name, const QString &expected)
{
    return {name, expected,
            [](const QString &text, Settings &settings) { return readOrigin(text, settings.*Field); },
            [](const Settings &settings) { return (settings.*Field).toString(); }, true};
}

template <QString Settings::*Field, bool MustExist>
SettingRule fileRule(const QString &name, const QString &expected)
{
    return {name,
            expected,
            [](const QString &text, Settings &settings) {
                settings.*Field = absolutePath(text);
                return !QFileInfo(settings.*Field).isDir();
            },
            [](const Settings &settings) { return QDir::toNativeSeparators(settings.*Field); },
            true,
            MustExist};
}

template <QString Settings::*Field>
SettingRule textRule(const QString &name)
{
    return {name, SettingWording::tr("any text"),
            [](const QString &text, Settings &settings) {
                settings.*Field = text;
                return true;
            },
            [](const Settings &settings) { return settings.*Field; }, true};
}

/// Any text is taken, since a refusal would quote it. A check says what is wrong with it.
template <QString Settings::*Field>
SettingRule secretRule(const QString &name)
{
    return {.name = name,
            .read = textRule<Field>(name).read,
            .write = [](const Settings &) { return QString(); },
            .isPrivate = true,
            .isSecret = true};
}

} // namespace cr
