#include "frontends/desktop/mirror/PromptPreview.h"

#include "frontends/desktop/Parts.h"

namespace cr::desktop {

PromptPreview::~PromptPreview()
{
    ++m_closings;
    m_drive.dictation.cancelRewrite(deskActor);
}

bool PromptPreview::holdsBack(const QString &chatId, const QString &draft)
{
    if (isOpen() && !m_isBusy && m_preview.isModeNamed && !mode().isEmpty() && draft != m_original) {
        applyMode();
        return true;
    }
    if (isOpen())
        return isOrder() || m_isBusy;
    m_preview = m_drive.dictation.preview(chatId, draft);
    if (!isOpen())
        return false;
    m_chatId = chatId;
    m_original = draft;
    m_words = m_preview.proposal();
    if (!isOrder())
        emit draftProposed(m_preview.spoken.text);
    emit changed();
    return true;
}

void PromptPreview::noteEdit(const QString &draft)
{
    if (isOrder() ? draft != m_original : draft.isEmpty() == isOpen())
        close();
    else
        m_drive.dictation.cancelRewrite(deskActor);
}

void PromptPreview::close()
{
    ++m_closings;
    m_drive.dictation.cancelRewrite(deskActor);
    m_preview = {};
    m_words.clear();
    m_isBusy = false;
    emit changed();
}

void PromptPreview::carryOut()
{
    const dictation::Spoken spoken = m_preview.spoken;
    const llm::Answered done = begin({});
    const auto conclude = [self = QPointer(this), done, chatId = m_chatId, original = m_original,
                           action = spoken.action](const Result<Directed> &result) {
        if (!result) {
            done(result.error());
        } else if (self) {
            emit self->carriedOut(chatId, original, action == "switch" ? result->subject.chatId : QString());
            if (!self->isOpen())
                self->m_words = result->message;
            emit self->changed();
        }
    };
    if (spoken.action != "wake" && spoken.action != "sleep")
        m_drive.operators.carryOut({spoken.action, spoken.name, spoken.target, spoken.text, m_chatId},
                                   {deskActor}, conclude);
    else if (const Result<> switched = m_drive.setOn(spoken.action == "wake", {deskActor}))
        conclude(Directed{});
    else
        conclude(switched.error());
}

void PromptPreview::undo()
{
    m_drive.dictation.cancelRewrite(deskActor);
    m_words = tr("These are your own words.");
    emit draftProposed(m_original);
    emit changed();
}

void PromptPreview::rewrite(const QString &draft)
{
    m_drive.dictation.rewrite(deskActor, draft, begin([this](const QString &text) {
                                  emit draftProposed(text);
                                  return tr("Rewritten by the model.");
                              }));
}

void PromptPreview::applyMode()
{
    m_drive.dictation.applyMode({deskActor}, m_chatId, mode(), begin([this](const QString &said) {
                                    m_preview.spoken.mode.clear();
                                    return said;
                                }));
}

llm::Answered PromptPreview::begin(const std::function<QString(const QString &)> &wordsOnSuccess)
{
    m_isBusy = true;
    emit changed();
    return [self = QPointer(this), closings = m_closings, wordsOnSuccess](const Result<QString> &result) {
        if (!self || self->m_closings != closings)
            return;
        self->m_isBusy = false;
        self->m_words = result ? wordsOnSuccess(*result) : result.error().message;
        emit self->changed();
    };
}

} // namespace cr::desktop
