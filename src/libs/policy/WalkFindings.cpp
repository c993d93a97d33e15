// The half of Walk that the rules in programs/ report to.
#include "libs/policy/Disposable.h"
#include "libs/policy/Paths.h"
#include "libs/policy/Secrets.h"
#include "libs/policy/Text.h"
#include "libs/policy/Walk.h"

namespace cr::policy {
namespace {

/// Files that decide who may log in, or what runs later without being asked for.
bool controlsAccessOrStartUp(const QString &path)
{
    return isWithin(path, "/etc") || isWithin(path, "/boot") || path.contains("/.ssh/") ||
           path.endsWith(".cursor/hooks.json") || path.contains(".git/hooks/") ||
           isOneOf(lastSegment(path).toLower(),
                   u".bashrc .bash_profile .profile .zshrc .zprofile .zshenv $profile");
}

} // namespace

/// Code that was quoted or encoded has another spelling in the text, so the command around it is shown.
QString Walk::shownSource() const
{
    const auto source = std::find_if(m_sources.crbegin(), m_sources.crend(), [&](const QString &each) {
        return !each.isEmpty() && m_text.contains(each);
    });
    return source == m_sources.crend() ? m_text : *source;
}

void Walk::raise(Finding &finding, Level level, const QString &reason)
{
    if (level > finding.level)
        finding = {level, reason, shownSource()};
}

void Walk::report(Level level, const QString &reason)
{
    raise(m_reading.danger, std::min(level, m_place.ceiling), reason);
}

void Walk::doubt(const QString &reason)
{
    raise(m_reading.doubt, Level::Ask, reason);
}

void Walk::note(Effect effect)
{
    if (m_context.preset == Preset::Standard && effect == Effect::Fetches)
        raise(m_reading.byPreset, Level::Log, "Uses the network.");
    if (m_context.preset != Preset::ReadOnly || effect == Effect::Reads)
        return;
    if (effect == Effect::Writes)
        raise(m_reading.byPreset, Level::Block, "Makes changes, which the readonly preset forbids.");
    else
        raise(m_reading.byPreset, Level::Ask, "May make changes, and the preset is readonly.");
}

void Walk::destroys(Level level, const QString &reason)
{
    report(level, reason);
    note(Effect::Writes);
}

void Walk::writesTo(const Value &file)
{
    if (file.text == "/dev/null")
        return;
    note(Effect::Writes);
    const QString path = m_place.pathOf(file.text);
    if (isDisk(file.text) || isDisk(path))
        report(Level::Block, "Overwrites a disk.");
    else if (controlsAccessOrStartUp(path))
        report(Level::Ask, "Changes a file that controls access or what runs at start-up.");
    else if (isSystemPath(path) && !m_place.inWorkspace(path) && !isDisposable(file, m_place))
        report(Level::Ask, "Changes the system's own files.");
    if (m_hasDownloaded)
        rememberDownload({file});
}

void Walk::overwrites(const Value &file)
{
    writesTo(file);
    if (isDisposable(file, m_place))
        return;
    if (isSecretFile(file, m_place))
        report(Level::Ask, "Overwrites a secret file, which git cannot bring back.");
    else if (isDatabaseFile(file.text) && !file.text.endsWith(".dump"))
        report(Level::Ask, "Overwrites a database.");
}

void Walk::empties(const Value &file)
{
    if (file.text != "/dev/null" && !isDisposable(file, m_place))
        report(Level::Ask, "Erases what a file holds.");
}

void Walk::prints(const Secret &secret)
{
    if (m_printed.what.isEmpty() && !secret.what.isEmpty())
        m_printed = {secret.what, secret.source.isEmpty() ? shownSource() : secret.source};
}

void Walk::storesSecret(const QString &what, const Value &file)
{
    if (what.isEmpty() || file.text == "/dev/null" || isSecretFile(file, m_place))
        return;
    report(Level::Ask, matchesOneOf(file.text, u"/dev/tcp/* /dev/udp/*")
                           ? QString("Sends %1 to another computer.").arg(what)
                           : QString("Copies %1 to where it is not guarded.").arg(what));
}

void Walk::moveTo(const Value &folder)
{
    const QString path = folder.isKnown && !folder.hasWildcard ? m_place.pathOf(folder.text) : QString();
    const bool climbsBlindly = !m_isFolderSure && folder.text.contains("..");
    m_place.folder = path.isEmpty() ? unknownFolder.toString() : path;
    m_hasMoved = true;
    const QString &boundary = m_place.workspace.isEmpty() ? m_context.workingFolder : m_place.workspace;
    const bool isInside = isAbsolute(m_place.folder) ? isWithin(m_place.folder, plainPath(boundary, {}, true))
                                                     : !isWithin(m_place.folder, "..");
    m_reading.leavesWorkspace |= climbsBlindly || !isInside;
}

void Walk::rememberDownload(const Values &arguments)
{
    m_hasDownloaded = true;
    for (const Value &argument : arguments)
        m_downloads.insert(lastSegment(argument.text).remove(u'"').remove(u'\''));
}

bool Walk::wasDownloaded(const Value &file) const
{
    return m_hasDownloaded && m_downloads.contains(lastSegment(file.text));
}

void Walk::runsUnknownCode()
{
    if (m_hasDownloaded)
        report(Level::Ask, "Runs code straight from the internet.");
    doubt("Runs code that is only known when it runs.");
}

} // namespace cr::policy
