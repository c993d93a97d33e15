#include "frontends/desktop/Voice.h"

#include <QOperatingSystemVersion>

namespace cr::desktop {
namespace {

constexpr qsizetype maxWaitingTexts = 5;
constexpr bool usesSapi = QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows;

} // namespace

void Voice::open()
{
    if (m_engine && m_engine->state() != QTextToSpeech::Error)
        return;
    m_engine = std::make_unique<QTextToSpeech>(usesSapi ? QString("sapi") : QString("speechd"));
    connect(m_engine.get(), &QTextToSpeech::stateChanged, this, &Voice::sayNext, Qt::QueuedConnection);
    // espeak-ng has a voice for nearly every locale, and would read our English with the user's.
    const QLocale english(QLocale::English, QLocale::UnitedKingdom);
    const QList<QLocale> locales = m_engine->availableLocales();
    if (!usesSapi && locales.contains(english))
        m_engine->setLocale(english);
    if (locales.isEmpty()) {
        m_engine.reset();
        emit unavailable();
    }
}

void Voice::say(const QString &text)
{
    if (!m_engine || text.isEmpty())
        return;
    open();
    // Qt hands SAPI the text as XML, in which an agent's words must not open a tag.
    m_waiting.append(usesSapi ? QString(text).replace(u'<', u' ') : text);
    if (m_waiting.size() > maxWaitingTexts)
        m_waiting.removeFirst();
    sayNext();
}

void Voice::stop()
{
    m_waiting.clear();
    if (m_engine)
        m_engine->stop();
}

void Voice::sayNext()
{
    if (m_engine && !m_waiting.isEmpty() && m_engine->state() != QTextToSpeech::Speaking)
        m_engine->say(m_waiting.takeFirst());
}

} // namespace cr::desktop
