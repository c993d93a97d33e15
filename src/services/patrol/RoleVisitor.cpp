#include "services/patrol/RoleVisitor.h"

#include "base/Logging.h"

#include <QElapsedTimer>
#include <QPointer>

#include <algorithm>

using namespace std::chrono_literals;

namespace cr::patrol {

void RoleVisitor::openChats(const Done &done)
{
    start(&RoleVisitor::openChat, done, QDeadlineTimer(30s));
}

void RoleVisitor::testSwitches(const Done &done)
{
    start(&RoleVisitor::testSwitch, done, QDeadlineTimer(30s));
}

void RoleVisitor::start(Visit visit, const Done &done, QDeadlineTimer timeout)
{
    if (m_done || (m_team.isOccupied && timeout.hasExpired())) {
        done(Error{code::inProgress, "Patrol is busy in that window. Try again in a moment."});
    } else if (m_team.isOccupied) {
        QTimer::singleShot(100ms, this, [this, visit, done, timeout] { start(visit, done, timeout); });
    } else {
        m_team.isOccupied = true;
        m_visit = visit;
        m_done = done;
        m_left = RoleAssignments(m_team).members();
        m_lines.clear();
        m_shownBefore = m_team.window() ? m_team.window()->activeChatId : QString();
        next(m_left.isEmpty() ? QString("The team has no roles. Title a chat like 01-PM, or create a team.")
                              : QString());
    }
}

void RoleVisitor::next(const QString &line)
{
    if (!line.isEmpty()) {
        m_lines.append(line);
        m_team.note(m_visit == &RoleVisitor::openChat ? QString("chat") : QString("test"), line);
    }
    if (!m_left.isEmpty()) {
        (this->*m_visit)(m_left.takeFirst());
        return;
    }
    const auto finish = [this](const Outcome &) {
        m_team.isOccupied = false;
        std::exchange(m_done, {})(m_lines.join(u'\n'));
    };
    if (m_team.context.hub.roster.chat(m_shownBefore))
        m_team.submit({.chatId = m_shownBefore, .what = Operation{Operation::Kind::Reveal}}, this, finish);
    else
        finish({});
}

void RoleVisitor::openChat(const Member &member)
{
    const Window *window = m_team.window();
    if (member.title != member.role || !member.chatId.isEmpty()) {
        next(member.role + " has its chat already.");
    } else if (!window) {
        next(member.role + " got no chat. " + member.problem);
    } else if (const Chat *shown = m_team.context.hub.roster.chat(window->activeChatId);
               shown && shown->health.state == Health::State::Ok &&
               m_team.context.hub.roster.messages(shown->id).isEmpty() &&
               std::ranges::count(RoleAssignments(m_team).members(), shown->id, &Member::chatId) == 0) {
        greet(member); // Asked for a new chat, Cursor would stay in this one.
    } else {
        m_team.submit({.what = Operation{Operation::Kind::NewChat}, .windowId = window->id}, this,
                      [this, member](const Outcome &outcome) {
                          if (outcome.ok)
                              greet(member);
                          else
                              next(member.role + " got no chat. " + outcome.message);
                      });
    }
}

/// Cursor takes a chat's title from its opening words, though not to the letter. So the chat is remembered.
void RoleVisitor::greet(const Member &member)
{
    const QString chatId = m_team.window() ? m_team.window()->activeChatId : QString();
    if (chatId.isEmpty() || !m_team.context.hub.roster.messages(chatId).isEmpty()) {
        next(member.role + " got no chat: the new one is no longer on screen.");
        return;
    }
    const QList<TeamFile::Role> roles = m_team.taskFiles.teamFile.value_or(TeamFile()).roles;
    const auto number = std::ranges::find(roles, member.role, &TeamFile::Role::code) - roles.begin() + 1;
    const QString roleFile = m_team.taskFiles.roleFileOf(member.role);
    const QString text =
        QString("%1-%2\n\nYou are %2 in a team of agents. %3You will be woken when there is work for you, so "
                "for now only say that you are ready.")
            .arg(QString::number(number).rightJustified(2, u'0'), member.role,
                 roleFile.isEmpty() ? QString()
                                    : "Read " + m_team.pathOf(roleFile) + " to learn how it works. ");
    m_team.submit({.chatId = chatId, .what = SendPrompt{.text = text, .onlyIfIdle = true}}, this,
                  [this, member, chatId](const Outcome &outcome) {
                      if (!outcome.ok && outcome.code != code::notConfirmed) {
                          next(member.role + " got no chat. " + outcome.message);
                          return;
                      }
                      m_team.storedState.bindings.insert(member.role,
                                                         {m_team.context.hub.roster.resolve(chatId)});
                      warnIfFailed(m_team.save());
                      next(member.role + " has a new chat.");
                  });
}

void RoleVisitor::testSwitch(const Member &member)
{
    QElapsedTimer watch;
    watch.start();
    const auto report = [this, member, watch](const QString &route, const Outcome &outcome) {
        next(outcome.ok
                 ? QString("%1: switched in %2 ms%3.").arg(member.title).arg(watch.elapsed()).arg(route)
                 : member.title + ": failed" + route + ". " + outcome.message);
    };
    if (const Chat *chat = m_team.context.hub.roster.chat(member.chatId);
        chat && !chat->can(Ability::Reveal)) {
        next(member.title + ": reached without switching.");
    } else if (!member.chatId.isEmpty()) {
        m_team.submit({.chatId = member.chatId, .what = Operation{Operation::Kind::Reveal}}, this,
                      std::bind_front(report, QString()));
    } else if (mayUseScreenFor(member, m_team)) {
        m_team.context.screen.carryOut({m_team.storedState.project, member.role},
                                       [self = QPointer(this), report](const ScreenReport &seen) {
                                           if (self && !seen.roles.isEmpty())
                                               self->m_team.lastScreenReport = seen;
                                           if (self)
                                               report(", by OCR", seen.outcome);
                                       });
    } else {
        report({}, {false, code::unavailable, member.problem});
    }
}

} // namespace cr::patrol
