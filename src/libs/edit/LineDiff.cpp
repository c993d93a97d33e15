#include "libs/edit/LineDiff.h"

#include <QScopeGuard>

#include <git2.h>

#include <numeric>

namespace cr::edit {
namespace {

/// libgit2's patch points into both texts, so they are kept with it.
class BufferPatch
{
public:
    BufferPatch(const QByteArray &before, const QByteArray &after, qsizetype contextLines)
        : m_before(before), m_after(after)
    {
        [[maybe_unused]] static const int started = git_libgit2_init();
        const git_diff_options options{.version = GIT_DIFF_OPTIONS_VERSION,
                                       .flags = GIT_DIFF_FORCE_TEXT,
                                       .ignore_submodules = GIT_SUBMODULE_IGNORE_UNSPECIFIED,
                                       .context_lines = static_cast<uint32_t>(contextLines)};
        git_patch_from_buffers(&m_patch, m_before.constData(), static_cast<size_t>(m_before.size()), nullptr,
                               m_after.constData(), static_cast<size_t>(m_after.size()), nullptr, &options);
        // Comparing two buffers fails only for lack of memory.
        q_check_ptr(m_patch);
    }
    ~BufferPatch() { git_patch_free(m_patch); }
    Q_DISABLE_COPY_MOVE(BufferPatch)

    git_patch *get() const { return m_patch; }

private:
    QByteArray m_before;
    QByteArray m_after;
    git_patch *m_patch = nullptr;
};

/// In hexadecimal, so that each item is one line whether or not it holds a line end.
QByteArray oneToALine(const QStringList &items)
{
    QByteArray text;
    for (const QString &item : items)
        text += item.toUtf8().toHex() + '\n';
    return text;
}

} // namespace

QStringList splitKeepingEnds(const QString &text)
{
    QStringList lines;
    for (qsizetype start = 0; start < text.size(); start += lines.last().size()) {
        const qsizetype end = text.indexOf(u'\n', start);
        lines.append(text.mid(start, end < 0 ? -1 : end + 1 - start));
    }
    return lines;
}

QList<qsizetype> matchLines(const QStringList &before, const QStringList &after)
{
    QList<qsizetype> origins(after.size());
    std::iota(origins.begin(), origins.end(), 0);
    // With this much context there is one hunk, which holds every line, or none if nothing differs.
    const BufferPatch patch(oneToALine(before), oneToALine(after), before.size());
    const git_diff_line *line = nullptr;
    for (size_t at = 0; git_patch_get_line_in_hunk(&line, patch.get(), 0, at) == 0; ++at) {
        if (line->new_lineno > 0)
            origins[line->new_lineno - 1] = line->old_lineno > 0 ? line->old_lineno - 1 : -1;
    }
    return origins;
}

QString unifiedDiff(const QString &path, const std::optional<QString> &before, const QString &after)
{
    if (before == after)
        return {};
    const BufferPatch patch(before.value_or(QString()).toUtf8(), after.toUtf8(), 3);
    git_buf buffer{};
    const auto dispose = qScopeGuard([&buffer] { git_buf_dispose(&buffer); });
    git_patch_to_buf(&buffer, patch.get());
    // libgit2's own header has object ids, and spells a path's non-ASCII letters in octal.
    const QString text = QString::fromUtf8(buffer.ptr, static_cast<qsizetype>(buffer.size));
    const qsizetype endOfHeader = text.indexOf("\n@@");
    return (before ? "--- a/" + path : QString("--- /dev/null")) + "\n+++ b/" + path +
           (endOfHeader < 0 ? QString("\n") : text.mid(endOfHeader));
}

} // namespace cr::edit
