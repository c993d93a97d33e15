// Which files PowerShell's commands name. A path with wildcards stands for all that it may match.
#include "libs/policy/Disposable.h"
#include "libs/policy/Secrets.h"
#include "libs/policy/Text.h"
#include "libs/policy/programs/Options.h"
#include "libs/policy/programs/Programs.h"

namespace cr::policy {
namespace {

constexpr qsizetype maxItems = 100;

struct Selection {
    Values paths;
    Values filters;
    /// Something other than a name leaves files out.
    bool isNarrowed = false;
};

Selection selectionOf(const Values &arguments)
{
    Selection selection;
    Values ignored;
    Values *next = &selection.paths;
    for (const Value &argument : arguments) {
        Value value = argument;
        if (argument.text.startsWith(u'-')) {
            const bool excludes = isParameter(argument, u"exclude", 2);
            selection.isNarrowed |=
                excludes || isOneOf(argument.text.toLower(), u"-file -directory -dir -hidden");
            const qsizetype colon = argument.text.indexOf(u':');
            const bool namesPath =
                isParameter(argument, u"path", 1) || isParameter(argument, u"literalpath", 1);
            if (isParameter(argument, u"filter", 2) || isParameter(argument, u"include", 2))
                next = &selection.filters;
            else if (excludes || isParameter(argument, u"erroraction", 2) ||
                     isParameter(argument, u"ea", 2) || isParameter(argument, u"depth", 3) ||
                     (colon > 0 && !namesPath))
                next = &ignored;
            if (colon < 0)
                continue;
            value = tailOf(argument, colon + 1);
        }
        *next += itemsOf(value);
        if (!value.text.endsWith(u','))
            next = &selection.paths;
    }
    return selection;
}

/// `*` and `**` mean all of a folder, and `?*` an unknown share of it.
Values narrowed(Values items)
{
    for (Value &item : items) {
        if (isOneOf(item.text.section(u'/', -1).section(u'\\', -1), u"* ** *.*"))
            item.text.insert(item.text.size() - 1, u'?');
    }
    return items;
}

Values filtered(const Selection &selection)
{
    if (selection.filters.isEmpty() || selection.paths.size() * selection.filters.size() > maxItems) {
        Values entries;
        for (const Value &path : selection.paths)
            entries.append(path.hasWildcard ? path : entriesOf(path, "*"));
        return selection.isNarrowed || !selection.filters.isEmpty() ? narrowed(entries) : entries;
    }
    Values entries;
    for (const Value &path : selection.paths) {
        for (const Value &filter : selection.filters)
            entries.append(entriesOf(path, "**/" + filter.text));
    }
    return selection.isNarrowed ? narrowed(entries) : entries;
}

} // namespace

Value entriesOf(const Value &folder, const QString &pattern)
{
    return {.text = folder.text + u'/' + pattern,
            .isKnown = folder.isKnown,
            .isCertain = false,
            .hasWildcard = true};
}

Values itemsNamedBy(const Values &arguments)
{
    const Selection selection = selectionOf(arguments);
    return selection.filters.isEmpty() && !selection.isNarrowed ? selection.paths : filtered(selection);
}

Values itemsListedBy(const Call &call)
{
    if (isOneOf(call.program, u"where where-object ? select select-object sort sort-object"))
        return narrowed(call.input.listing);
    if (!isOneOf(call.program, u"get-childitem gci ls dir"))
        return {};
    Selection selection = selectionOf(call.arguments);
    // `Get-ChildItem src *.log`
    if (selection.paths.size() == 2 && !selection.paths[0].isList && selection.paths[1].hasWildcard)
        selection.filters.append(selection.paths.takeLast());
    if (selection.paths.isEmpty())
        selection.paths.append({.text = "."});
    return filtered(selection);
}

std::optional<QString> representativeOf(const Values &list, const Place &place)
{
    // A loop may have a condition of its own.
    const Values items = narrowed(list);
    const auto secret =
        std::ranges::find_if(items, [&](const Value &each) { return isSecretFile(each, place); });
    if (secret != items.end() && secret->isKnown)
        return secret->text;
    const auto isMadeAgain = [&](const Value &each) { return each.isKnown && isDisposable(each, place); };
    if (items.isEmpty() || items.size() > maxItems || !std::ranges::all_of(items, isMadeAgain))
        return std::nullopt;
    return items[0].text;
}

} // namespace cr::policy
