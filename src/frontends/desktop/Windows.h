#pragma once

#include "frontends/desktop/Shell.h"
#include "frontends/desktop/mirror/Mirror.h"

#include <QPointer>

class QQmlEngine;
class QWindow;

namespace cr::desktop {

/// Opens each window when it is wanted, and destroys it with its model when it closes.
/// QML is not loaded until the first one opens.
class Windows : public QObject
{
    Q_OBJECT

public:
    Windows(Context context, Shell &shell);
    ~Windows() override;
    Q_DISABLE_COPY_MOVE(Windows)

    void open(Shell::Screen screen, const QString &chatId = {});
    /// Whether the mirror shows that chat, and has the focus.
    bool hasInFront(const QString &chatId) const;
    bool anyIsOpen() const { return !m_open.isEmpty(); }

signals:
    void lastClosed();

private:
    /// Raises the window of that QML type, first creating it around a new model if it is not open.
    QWindow *raise(const QString &type, const std::function<QObject *()> &makeModel);
    QWindow *create(const QString &type, QObject *model);
    QQmlEngine &engine();

    Context m_context;
    Shell &m_shell;
    StoredDrafts m_drafts;
    std::unique_ptr<QQmlEngine> m_engine;
    QHash<QString, QWindow *> m_open; ///< By QML type.
    QPointer<Mirror> m_mirror;
};

} // namespace cr::desktop
