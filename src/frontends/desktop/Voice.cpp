#include "frontends/desktop/Voice.h"

#include <QOperatingSystemVersion>

namespace cr::desktop {
namespace {

constexpr qsizetype maxWaitingTexts = 5;
constexpr bool usesSapi = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;

} // namespace

void Voice::open()
{
    m_isSpeaking = false;
    m_engine.reset();
    m_engine = std::make_unique<QTextToSpeech>(usesSapi ? QString("sapi") : QString("speechd"));
    const QList<QLocale> locales = m_engine->availableLocales();
    if (locales.isEmpty()) {
        m_engine.reset();
        emit unavailable();
        return;
    }
    // espeak-ng has a voice for nearly every locale, and would read our English with the user's.
    if (const QLocale english(QLocale::English, QLocale::UnitedKingdom);
        !usesSapi && locales.contains(english))
        m_engine->setLocale(english);
    connect(m_engine.get(), &QTextToSpeech::stateChanged, this, &Voice::followState, Qt::QueuedConnection);
    connect(m_engine.get(), &QTextToSpeech::errorOccurred, this, &Voice::open, Qt::QueuedConnection);
    sayNext();
}

void Voice::say(const QString &text)
{
    if (!m_engine || text.isEmpty())
        return;
    // Qt hands SAPI the text as XML, in which an agent's words must not open a tag.
    m_waiting.append(usesSapi ? QString(text).replace(u'<', u' ') : text);
    // Drops the text that is being said. An engine whose dispatcher has died would never end it.
    if (m_waiting.size() > maxWaitingTexts)
        open();
    sayNext();
}

void Voice::stop()
{
    m_waiting.clear();
    m_isSpeaking = false;
    if (m_engine)
        m_engine->stop();
}

void Voice::followState(QTextToSpeech::State state)
{
    if (state == QTextToSpeech::Ready) {
        m_isSpeaking = false;
        sayNext();
    }
}

void Voice::sayNext()
{
    if (m_engine && !m_waiting.isEmpty() && !std::exchange(m_isSpeaking, true))
        m_engine->say(m_waiting.takeFirst());
}

} // namespace cr::desktop
