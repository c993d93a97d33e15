#pragma once

#include "services/operators/Drive.h"

#include <QtQml/qqmlregistration.h>

namespace cr::desktop {

/// What the pipeline proposes for the mirror's draft.
class PromptPreview : public QObject
{
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The mirror has one.")
    /// What there is to say; empty while nothing is previewed.
    Q_PROPERTY(QString words MEMBER m_words NOTIFY changed)
    Q_PROPERTY(bool isOrder READ isOrder NOTIFY changed)
    Q_PROPERTY(bool isOpen READ isOpen NOTIFY changed)
    Q_PROPERTY(bool isBusy MEMBER m_isBusy NOTIFY changed)
    Q_PROPERTY(bool canRewrite READ canRewrite NOTIFY changed)
    Q_PROPERTY(QString mode READ mode NOTIFY changed)

public:
    PromptPreview(Drive &drive, QObject *parent) : QObject(parent), m_drive(drive) {}
    ~PromptPreview() override;
    Q_DISABLE_COPY_MOVE(PromptPreview)

    bool isOpen() const { return m_preview.isWorthShowing; }
    bool isOrder() const { return !m_preview.spoken.action.isEmpty(); }
    bool canRewrite() const { return isOpen() && !isOrder() && m_drive.model.isConfigured(); }
    QString mode() const { return m_preview.spoken.mode; }

    /// Whether the draft has to be looked at before it goes.
    bool holdsBack(const QString &chatId, const QString &draft);
    /// An order is about the words as they were.
    void noteEdit(const QString &draft);
    Q_INVOKABLE void close();

    Q_INVOKABLE void carryOut();
    Q_INVOKABLE void undo();
    Q_INVOKABLE void rewrite(const QString &draft);
    Q_INVOKABLE void applyMode();

signals:
    void changed();
    void draftProposed(const QString &text);
    /// An order has used up these words of that chat's draft.
    void carriedOut(const QString &chatId, const QString &draft, const QString &chatToShow);

private:
    /// Marks it busy. The result is dropped if the preview has been closed meanwhile.
    llm::Answered begin(const std::function<QString(const QString &)> &wordsOnSuccess);

    Drive &m_drive;
    Preview m_preview;
    QString m_chatId;
    QString m_original;
    QString m_words;
    bool m_isBusy = false;
    int m_closings = 0;
};

} // namespace cr::desktop
