#pragma once

#include "frontends/telegram/in/Receipts.h"

namespace cr::telegram {

/// Turns messages into prompts, in the order they came: fetches their pictures, and gathers an album into
/// one.
class Prompts : public QObject
{
public:
    Prompts(const Context &context, Replies &replies);

    /// `update.text` is the prompt.
    void send(const Update &update, const QString &chatId);
    /// True if it is another picture of an album that is being gathered, and has joined that.
    bool joinAlbum(const Update &update);

private:
    struct Draft {
        QList<Update> updates;
        QString chatId;
        QList<Image> images;
        int downloads = 0;
        QString failure;
        QDeadlineTimer gathering;
    };
    using DraftPtr = std::shared_ptr<Draft>;

    void add(const DraftPtr &draft, const Update &update);
    void fetch(const DraftPtr &draft, const Picture &picture, qsizetype index, int attempt);
    void submitWhatIsReady();
    void submit(const Draft &draft);

    const Context &m_context;
    Replies &m_replies;
    Receipts m_receipts;
    QList<DraftPtr> m_drafts;
};

} // namespace cr::telegram
