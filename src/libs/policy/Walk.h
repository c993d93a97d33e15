#pragma once

#include "libs/policy/OwnNames.h"
#include "libs/policy/Reading.h"

#include <QSet>

namespace cr::policy {

struct Secret {
    /// One of the names in Secrets.h, or empty for none.
    QString what;
    /// The command that first printed it.
    QString source;
};

/// What a command reads from a pipe or a redirection, or prints.
struct Stream {
    bool isConnected = false;
    std::optional<QString> text;
    bool isCertain = true;
    /// The paths that a listing names, with wildcards.
    Values listing;
    Secret secret;
};

struct Call {
    /// In lower case, without its folder or `.exe`.
    QString program;
    Values arguments;
    Stream input;
    /// Named by a path that is not one of the system's, so it may be anything.
    bool isLocal = false;
};

/// For presets.
enum class Effect { Reads, Unknown, Fetches, Writes };

/// Follows a text through one shell, command by command, and collects what the rules in programs/ report.
class Walk
{
public:
    static Reading read(const QString &text, Shell shell, const Context &context);

    /// Puts the place back when it ends, as the end of a child process does.
    class Subshell
    {
    public:
        explicit Subshell(Walk &walk) : m_walk(walk), m_place(walk.m_place) {}
        ~Subshell() { m_walk.m_place = std::move(m_place); }
        Q_DISABLE_COPY_MOVE(Subshell)

    private:
        Walk &m_walk;
        Place m_place;
    };

    Place &place() { return m_place; }
    /// Whether the text gets a reading by that shell too.
    bool isAlsoReadAs(Shell shell) const
    {
        return m_context.shells.isEmpty() || m_context.shells.contains(shell);
    }
    /// The text of the command that is being walked.
    QString source() const { return m_sources.value(m_sources.size() - 1); }

    Stream runWords(const Values &words, const Stream &input);
    /// Judges `code` as a script. Code that is not certain is a doubt as well.
    void runCode(const Value &code, Shell shell, const Stream &input = {});
    void moveTo(const Value &folder);

    /// These are about the command that is being walked.
    void report(Level level, const QString &reason);
    void doubt(const QString &reason);
    void note(Effect effect);
    /// Reports it, and notes that it writes.
    void destroys(Level level, const QString &reason);
    void writesTo(const Value &file);
    /// The same, and what the file held is lost.
    void overwrites(const Value &file);
    /// For a command that does nothing else to the file.
    void empties(const Value &file);
    /// It is reported once it reaches the terminal, a file or the network.
    void prints(const Secret &secret);
    void storesSecret(const QString &what, const Value &file);
    void forbidRule() { m_reading.isPlain = false; }

    void rememberDownload(const Values &arguments);
    bool hasDownloaded() const { return m_hasDownloaded; }
    bool wasDownloaded(const Value &file) const;
    /// Reports code that cannot be read here, by its likely origin.
    void runsUnknownCode();

private:
    Walk(const QString &text, Shell shell, const Context &context);

    Fit runText(const QString &text, const Stream &input);
    Stream runScript(const Script &script, const Stream &input);
    Stream runCommand(const Command &command, Stream input);
    Stream runParts(const Command &command, const Stream &input);
    void assign(const Command &command);
    /// Returns where the command's output goes, if it goes there.
    std::optional<Value> redirect(const Redirection &redirection, Stream &input);
    Stream valueOfExpression(const Command &command, const Values &words);
    void addPart(const Command &command, const Values &words, const Stream &input);
    RunScript substitution();
    void inspect(const Values &values);
    bool spend(qsizetype cost);
    QString shownSource() const;
    void raise(Finding &finding, Level level, const QString &reason);

    const QString &m_text;
    const Context &m_context;
    const OwnNames m_ownNames;
    Reading m_reading;
    Place m_place;
    /// The sources of the commands being walked, outermost first.
    QStringList m_sources;
    /// How many wrappers and substitutions lie around the command being walked.
    int m_depth = 0;
    qsizetype m_budget;
    bool m_hasMoved = false;
    /// False once a `cd` may have failed without ending the chain.
    bool m_isFolderSure = true;
    /// By the command being walked.
    Secret m_printed;
    bool m_hasDownloaded = false;
    QSet<QString> m_downloads;
};

} // namespace cr::policy
