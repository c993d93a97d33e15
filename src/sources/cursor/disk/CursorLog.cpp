#include "sources/cursor/disk/CursorLog.h"

#include "base/Clock.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace cr::cursor {
namespace {

constexpr qint64 maxLogBytes = 2'000'000;
constexpr qsizetype maxRememberedCalls = 2'000;

bool isUnfinished(const QByteArray &, bool hasLineEnd)
{
    return !hasLineEnd;
}

/// The value after `name=` or `"name":`, with or without quotes.
QString fieldIn(const QByteArray &line, const QString &name)
{
    static const QRegularExpression field(R"re((\w+)"?[=:] ?(?:"([^"]*)"|([^\s,"}]+)))re");
    for (const QRegularExpressionMatch &match : field.globalMatch(QString::fromUtf8(line))) {
        if (match.capturedView(1) == name)
            return match.captured(2) + match.captured(3);
    }
    return {};
}

/// Cursor logs in local time. A time that cannot be right gives way to that of the file.
QDateTime timeOf(const QByteArray &line, const GrowingFile::Lines &file)
{
    const QDateTime logged = QDateTime::fromString(QString::fromLatin1(line.left(23)), Qt::ISODateWithMs);
    const qint64 age = logged.secsTo(file.modifiedAt);
    const bool isPlausible =
        logged.isValid() && age > -clockSlack.count() && (file.isFromStart || age < clockSlack.count());
    return isPlausible ? logged : file.modifiedAt;
}

QStringList windowsIn(const QString &startFolder)
{
    return QDir(startFolder).entryList({"window*"}, QDir::Dirs, QDir::Unsorted);
}

} // namespace

CursorLog::CursorLog(QString folder) : m_folder(std::move(folder)) {}

std::optional<QDateTime> CursorLog::findFiles()
{
    // A call of Cursor's command line makes a folder too, but with no window in it.
    const QDir starts(m_folder);
    QString start;
    QStringList windows;
    for (const QString &name :
         starts.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name | QDir::Reversed)) {
        windows = windowsIn(starts.filePath(name));
        if (!windows.isEmpty()) {
            start = starts.filePath(name);
            break;
        }
    }
    const bool isNewStart = std::exchange(m_start, start).value_or(start) != start;
    if (isNewStart)
        m_files.clear();
    for (const QString &window : std::as_const(windows)) {
        const QDir agentHost(start + u'/' + window + "/exthost/anysphere.cursor-agent-host");
        QStringList paths{start + u'/' + window + "/renderer.log"};
        for (const QString &name :
             agentHost.entryList({"Cursor Agent Host*.log"}, QDir::Files, QDir::Unsorted))
            paths.append(agentHost.filePath(name));
        for (const QString &path : std::as_const(paths))
            m_files.try_emplace(path, path, maxLogBytes, isUnfinished);
    }
    if (!isNewStart || start.isEmpty())
        return std::nullopt;
    const QFileInfo made(start);
    return made.birthTime().isValid() ? made.birthTime() : made.lastModified();
}

QList<LogEvent> CursorLog::read()
{
    QList<LogEvent> events;
    for (auto &[path, file] : m_files) {
        const auto found = file.read();
        for (const QByteArray &line : found ? found->lines : QByteArrayList()) {
            if (auto event = eventIn(line); event && !event->chatId.isEmpty()) {
                event->at = timeOf(line, *found);
                events.append(*event);
            }
        }
    }
    std::ranges::stable_sort(events, {}, &LogEvent::at);
    return events;
}

std::optional<LogEvent> CursorLog::eventIn(const QByteArray &line)
{
    using enum LogEvent::Kind;
    if (!line.contains("[ComposerWakelockManager]"))
        return line.contains("toolCallId") ? agentHostEventIn(line) : std::nullopt;
    static const QHash<QString, LogEvent::Kind> kinds{{"agent-loop", Began},
                                                      {"user-approval-requested", Waits},
                                                      {"agent-loop-resumed", Resumed},
                                                      {"generation-ended", Ended}};
    const auto kind = kinds.constFind(fieldIn(line, "reason"));
    if (kind == kinds.cend())
        return std::nullopt;
    return LogEvent{*kind, fieldIn(line, "composerId")};
}

/// This log names a call's chat in one line, and says in later ones that the call waits, and no longer does.
std::optional<LogEvent> CursorLog::agentHostEventIn(const QByteArray &line)
{
    // An id may hold a line end, which becomes a space as it does in a hook's id.
    const QString callId = fieldIn(line, "toolCallId").replace("\\n", " ");
    if (const QString chatId = fieldIn(line, "conversationId"); !chatId.isEmpty()) {
        if (m_chatOfCall.size() >= maxRememberedCalls)
            m_chatOfCall.removeIf([this](QHash<QString, QString>::iterator call) {
                return !m_waitingCalls.contains(call.key());
            });
        m_chatOfCall.insert(callId, chatId);
    }
    if (line.contains("Shell permissions: prompting")) {
        m_waitingCalls.append(callId);
        return LogEvent{LogEvent::Kind::Waits, m_chatOfCall.value(callId), callId};
    }
    const bool isDecided = line.contains("approval gate") && !line.contains("approval gate reached");
    if (isDecided && m_waitingCalls.removeAll(callId) > 0)
        return LogEvent{LogEvent::Kind::Resumed, m_chatOfCall.value(callId), callId};
    return std::nullopt;
}

} // namespace cr::cursor
