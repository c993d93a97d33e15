#pragma once

#include <QString>

#include <memory>

namespace cr {

/// The system's voice: SAPI on Windows, and elsewhere espeak-ng. Nothing here blocks.
class Voice
{
public:
    Voice();
    ~Voice();
    Q_DISABLE_COPY_MOVE(Voice)

    bool isAvailable();
    /// Speaks after what is being said.
    void say(const QString &text);
    /// Also drops what waits.
    void stop();

private:
    struct Engine;
    std::unique_ptr<Engine> m_engine;
};

} // namespace cr
