#include "sources/cursor/StoredContent.h"

#include "base/InThread.h"
#include "libs/html/Markdown.h"
#include "sources/cursor/disk/PlanFile.h"
#include "sources/cursor/disk/FolderUri.h"

#include <QDir>
#include <QPointer>
#include <QRegularExpression>

#include <qcorofuture.h>

// GCC 12 miscompiles temporaries inside a co_await expression, so each awaited thing has a name.
namespace cr::cursor {
namespace {

constexpr int pageSize = 100;

ElementPtr toElement(const StoredMessage &stored)
{
    Element element{.id = stored.id, .origin = Element::Origin::Database};
    if (stored.kind == StoredMessage::Kind::Human)
        element.content = HumanMessage{stored.text};
    else if (stored.kind == StoredMessage::Kind::Assistant)
        element.content = html::renderMarkdownAs<AssistantMessage>(stored.text);
    else
        element.content = ToolCall{stored.toolCallId, false, stored.action, stored.details};
    return std::make_shared<const Element>(std::move(element));
}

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

QCoro::Task<> replyWithFolder(QFuture<Result<QJsonObject>> reading, std::function<void(Folder)> reply)
{
    const Result<QJsonObject> uri = co_await reading;
    reply(uri ? folderAt(*uri) : Folder());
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
    replyWithFolder(m_database.folderUri(chatId), std::move(reply));
}

QCoro::Task<Result<Messages>> StoredContent::messages(QString chatId, QString beforeId)
{
    auto reading = m_database.read(chatId, beforeId, pageSize);
    const Result<StoredPage> page = co_await reading;
    if (!page)
        co_return page.error();
    Messages elements;
    for (const StoredMessage &stored : page->messages)
        elements.append(toElement(stored));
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
