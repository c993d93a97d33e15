#include "services/operators/voice/Speech.h"

#include "libs/text/Ellipsis.h"

#include <algorithm>

namespace cr {
namespace {

QString shortenedTo(Verbosity verbosity, const QString &text)
{
    if (verbosity == Verbosity::Terse)
        return openingOf(text, 2, 240);
    return verbosity == Verbosity::Normal ? openingOf(text, 6, 800) : cutAt(text.simplified(), 4'000);
}

} // namespace

void Speech::listen(QObject *owner, const Listener &listener)
{
    owner->disconnect(this);
    m_listeners.remove(owner);
    if (listener.verbosity == Verbosity::Off)
        return;
    m_listeners.insert(owner, listener);
    connect(owner, &QObject::destroyed, this, [this, owner] { m_listeners.remove(owner); });
}

void Speech::say(const QString &text)
{
    tell({}, text, shortenedTo(Verbosity::Terse, text));
}

void Speech::sayAnswer(const QString &heading, const QString &answer)
{
    const QString opening = shortenedTo(Verbosity::Terse, answer);
    const bool isWanted =
        opening != answer.simplified() &&
        std::ranges::count(m_listeners.values(), Verbosity::Terse, &Listener::verbosity) > 0;
    m_summaries.summarise(llm::Tier::Routing,
                          "in one or two short sentences, the outcome first, to be read aloud",
                          isWanted ? answer : QString(), opening,
                          [this, heading, answer, stops = m_stops](const QString &terse) {
                              if (stops == m_stops)
                                  tell(heading + u' ', answer, terse);
                          });
}

void Speech::stop()
{
    ++m_stops;
    for (const Listener &listener : m_listeners.values())
        listener.stop();
}

void Speech::tell(const QString &heading, const QString &text, const QString &terse)
{
    for (const Listener &listener : m_listeners.values())
        listener.say(
            (heading +
             (listener.verbosity == Verbosity::Terse ? terse : shortenedTo(listener.verbosity, text)))
                .trimmed());
}

} // namespace cr
