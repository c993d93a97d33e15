#include "platform/Voice.h"

#ifdef Q_OS_WIN
#include <qt_windows.h>

#include <sapi.h>
#include <wrl/client.h>
#else
#include "settings/Settings.h"

#include <QProcess>
#include <QStandardPaths>
#endif

namespace cr {

#ifdef Q_OS_WIN

struct Voice::Engine {
    Microsoft::WRL::ComPtr<ISpVoice> voice;
};

/// The GUI thread has initialised COM.
bool Voice::isAvailable()
{
    CLSID kind{};
    return m_engine->voice ||
           (SUCCEEDED(CLSIDFromProgID(L"SAPI.SpVoice", &kind)) &&
            SUCCEEDED(CoCreateInstance(kind, nullptr, CLSCTX_ALL, IID_PPV_ARGS(&m_engine->voice))));
}

void Voice::say(const QString &text)
{
    if (isAvailable())
        m_engine->voice->Speak(text.toStdWString().c_str(), SPF_ASYNC | SPF_IS_NOT_XML, nullptr);
}

void Voice::stop()
{
    if (m_engine->voice)
        m_engine->voice->Speak(nullptr, SPF_ASYNC | SPF_PURGEBEFORESPEAK, nullptr);
}

#else

struct Voice::Engine {
    static constexpr qsizetype mostWaiting = 5;

    Engine()
    {
        process.setProcessEnvironment(environmentWithoutSecrets());
        process.setStandardOutputFile(QProcess::nullDevice());
        process.setStandardErrorFile(QProcess::nullDevice());
        QObject::connect(&process, &QProcess::finished, &process, [this] { sayNext(); });
    }

    void sayNext()
    {
        if (waiting.isEmpty() || process.state() != QProcess::NotRunning)
            return;
        process.start();
        process.write(waiting.takeFirst().toUtf8());
        process.closeWriteChannel();
    }

    QStringList waiting;
    QProcess process;
};

bool Voice::isAvailable()
{
    return !QStandardPaths::findExecutable("espeak-ng").isEmpty();
}

void Voice::say(const QString &text)
{
    if (m_engine->process.state() == QProcess::NotRunning) {
        m_engine->process.setProgram(QStandardPaths::findExecutable("espeak-ng"));
        m_engine->process.setArguments({"-b", "1", "--stdin"});
    }
    m_engine->waiting.append(text);
    if (m_engine->waiting.size() > Engine::mostWaiting)
        m_engine->waiting.removeFirst();
    m_engine->sayNext();
}

void Voice::stop()
{
    m_engine->waiting.clear();
    m_engine->process.kill();
}

#endif

Voice::Voice() : m_engine(std::make_unique<Engine>()) {}

Voice::~Voice()
{
    stop();
}

} // namespace cr
