#pragma once

#include "frontends/telegram/in/Prompt.h"
#include "frontends/telegram/in/Receipts.h"

namespace cr::telegram {

/// Sends messages as prompts, in the order they came, once their pictures have been fetched.
class Prompts : public QObject
{
public:
    Prompts(const Context &context, Replies &replies);

    /// What send() would send.
    Prompt compose(Update update, const QString &chatId) const;
    void send(const Update &update, const QString &chatId);

private:
    struct Draft {
        Update update;
        QString chatId;
        QString text;
        QList<Image> images;
        int downloads = 0;
        QString failure;
    };
    using DraftPtr = std::shared_ptr<Draft>;

    void fetch(const DraftPtr &draft, const Picture &picture, qsizetype index, int attempt);
    void submitWhatIsReady();
    void submit(const Draft &draft);

    const Context &m_context;
    Replies &m_replies;
    Receipts m_receipts;
    QList<DraftPtr> m_drafts;
};

} // namespace cr::telegram
