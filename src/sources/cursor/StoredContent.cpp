#include "sources/cursor/StoredContent.h"

#include "base/InThread.h"
#include "libs/html/Markdown.h"
#include "sources/cursor/StoredElement.h"
#include "sources/cursor/disk/PlanFile.h"

#include <QDir>
#include <QPointer>
#include <QRegularExpression>

#include <qcorofuture.h>

// GCC 12 miscompiles temporaries inside a co_await expression, so each awaited thing has a name.
namespace cr::cursor {
namespace {

constexpr int pageSize = 100;

Result<PlanText> loadPlan(const Plan &card, QString workspacePath)
{
    QStringList folders{QDir::home().filePath(".cursor/plans")};
    // A workspace's address has a slash before a drive letter.
    static const QRegularExpression beforeDrive("^/(?=[A-Za-z]:)");
    if (!workspacePath.isEmpty())
        folders.append(workspacePath.remove(beforeDrive) + "/.cursor/plans");

    const auto document =
        readPlan(folders, card.label.endsWith(".plan.md") ? card.label : QString(), card.title);
    if (!document)
        return document.error();
    PlanText text{document->title, document->overview, document->markdown,
                  html::renderMarkdownAs<AssistantMessage>(document->markdown)};
    for (const PlanDocument::Todo &todo : document->todos)
        text.todos.append({todo.text, todo.status});
    return text;
}

ChatDatabase databaseAt(const QString &path)
{
    return ChatDatabase(path.isEmpty() ? defaultCursorDatabasePath() : path);
}

} // namespace

StoredContent::StoredContent(const QString &databasePath) : m_database(databaseAt(databasePath))
{
    renewCheck();
}

void StoredContent::setDatabasePath(const QString &databasePath)
{
    m_database = databaseAt(databasePath);
    renewCheck();
}

void StoredContent::findFolder(const QString &chatId, std::function<void(Folder)> reply)
{
    whenFinished(this, m_database.overview({chatId}, 0),
                 [chatId, reply = std::move(reply)](const Result<StoredOverview> &overview) {
                     reply(overview ? overview->headers.value(chatId).folder : Folder());
                 });
}

QCoro::Task<Result<Messages>> StoredContent::messages(QString chatId, QString beforeId)
{
    auto reading = m_database.read(chatId, beforeId, pageSize);
    const Result<StoredPage> page = co_await reading;
    if (!page)
        co_return page.error();
    Messages elements;
    for (const ChatEntry &stored : page->messages)
        elements.append(toElement(stored, Element::Origin::Database));
    co_return elements;
}

QCoro::Task<Result<PlanText>> StoredContent::plan(Plan card, QString workspacePath)
{
    auto loading = runInThread([card, workspacePath] { return loadPlan(card, workspacePath); });
    co_return co_await loading;
}

Check StoredContent::check()
{
    renewCheck();
    return m_check;
}

QCoro::Task<> StoredContent::renewCheck()
{
    const QPointer self(this);
    auto checking = m_database.check();
    const Result<> opens = co_await checking;
    if (self)
        m_check = opens ? Check{m_check.name}
                        : Check{m_check.name, Check::State::Degraded,
                                "Older messages and chats that are off screen cannot be read from disk.",
                                opens.error().message};
}

} // namespace cr::cursor
