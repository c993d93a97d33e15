#pragma once

#include "hub/Hub.h"
#include "support/Elements.h"

#include <QOperatingSystemVersion>

#include <map>

namespace cr::test {

/// Commands there are a POSIX shell's, also on Windows.
inline Folder posixFolder(const QString &path)
{
    if (QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows)
        return {Folder::Kind::Wsl, path, "Ubuntu"};
    return {Folder::Kind::Local, path};
}

/// A window of the project "shop" that does at once what it is told, and refuses what it does not offer. It
/// starts with one empty chat, "cart", and outlasts a restart of the hub.
class StandInWindow : private ChatSource, private RequestOwner
{
public:
    StandInWindow() { addChat(m_shown); }

    /// Null while there is none.
    void reportTo(Hub *hub)
    {
        m_hub = hub;
        publish();
    }

    void addChat(const QString &id, const QString &path = "/home/dev/shop")
    {
        m_chats[id].chat = {.id = id,
                            .project = "shop",
                            .windowId = "window",
                            .status = AgentStatus::Idle,
                            .inputAvailable = true,
                            .mode = {{"agent"}},
                            .folder = posixFolder(path),
                            .lane = "window"};
        publish();
    }

    void removeChat(const QString &id)
    {
        m_chats.erase(id);
        m_hub->withdraw(id, this);
    }

    void addHuman(const QString &chatId, const QString &text) { add(chatId, human(newId(), text)); }
    void addAssistant(const QString &chatId, const QString &html) { add(chatId, assistant(newId(), html)); }

    void addElement(const QString &chatId, const ElementPtr &element) { add(chatId, element); }

    void setStatus(const QString &chatId, AgentStatus status)
    {
        m_chats.at(chatId).chat.status = status;
        publish();
    }

    void askToRun(const QString &command, const QString &chatId = "cart")
    {
        m_chats.at(chatId).cards.append(
            {.chatId = chatId,
             .key = newId(),
             .kind = Request::Kind::Command,
             .command = command,
             .actions = {{"Skip", Action::Type::Reject, "skip"}, {"Run", Action::Type::Approve, "run"}}});
        publish();
    }

    /// The card that was added last takes its clicks, and stays.
    void freezeLastCard() { m_frozenKeys.append(m_chats.at("cart").cards.last().key); }

    QStringList clicks;                 ///< Such as "run ls".
    QMap<QString, QStringList> prompts; ///< By chat.
    QStringList modes{"agent", "ask"};
    bool showsPrompts = true;

private:
    struct Content {
        Chat chat;
        Messages messages;
        QList<Request> cards;
    };

    QString newId() { return QString::number(++m_lastId); }

    void add(const QString &chatId, const ElementPtr &element)
    {
        m_chats.at(chatId).messages.append(element);
        publish();
    }

    void publish()
    {
        if (!m_hub)
            return;
        m_hub->roster.setSource({.name = "Cursor", .isListComplete = true});
        for (const auto &[id, content] : m_chats)
            m_hub->publish(this, content.chat, content.messages, this, content.cards);
        m_hub->roster.setWindows(this, {{.id = "window", .project = "shop", .activeChatId = m_shown}});
    }

    void sendPrompt(PromptJob job) override
    {
        if (!job.begin({})) {
            job.finish({PromptAttempt::End::Postponed});
            return;
        }
        m_shown = job.chatId;
        prompts[job.chatId].append(job.text);
        job.submitting();
        job.finish({PromptAttempt::End::Submitted});
        if (showsPrompts)
            addHuman(job.chatId, job.text);
        else
            publish();
    }

    void operate(const ChatOrWindow &place, const ChatControl &control, ActionCallback acted) override
    {
        using enum ChatControl::Kind;
        if (control.kind == Reveal) {
            m_shown = place.chatId;
        } else if (control.kind == NewChat) {
            // Cursor stays in a chat that is still empty.
            if (!m_chats.at(m_shown).messages.isEmpty()) {
                m_shown = "chat-" + newId();
                addChat(m_shown);
            }
        } else if (control.kind == SetMode && modes.contains(control.choice)) {
            m_shown = place.chatId;
            m_chats.at(m_shown).chat.mode.current = {control.choice};
        } else {
            acted(Error{code::unsupported, "The window does not offer that."});
            return;
        }
        publish();
        acted(EffectCheck([] { return true; }));
    }

    void answer(const Request &request, const Action &action, const QString &, ActionCallback acted) override
    {
        clicks.append(action.role + u' ' + request.command);
        const bool hasEffect = !m_frozenKeys.contains(request.key) &&
                               m_chats.at(request.chatId).cards.removeIf([&request](const Request &card) {
                                   return card.key == request.key;
                               }) == 1;
        publish();
        acted(EffectCheck([hasEffect] { return hasEffect; }));
    }

    void readPlan(const QString &, const QString &, std::function<void(Result<PlanText>)> reply) override
    {
        reply(Error{code::unsupported, "The window has no plan."});
    }

    void takePicture(const ChatOrWindow &, std::function<void(Result<Image>)> reply) override
    {
        reply(Error{code::unsupported, "The window has no picture."});
    }

    Hub *m_hub = nullptr;
    std::map<QString, Content> m_chats;
    QString m_shown = "cart";
    QStringList m_frozenKeys;
    int m_lastId = 0;
};

} // namespace cr::test
