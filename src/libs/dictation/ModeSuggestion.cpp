#include "libs/dictation/ModeSuggestion.h"

#include "libs/dictation/Literals.h"

#include <QRegularExpression>

namespace cr::dictation {

QString modeFor(const QString &prompt)
{
    const auto words = [](const QString &pattern) {
        return QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption);
    };
    static const QString doing =
        "(?:add|implement|fix|create|write|refactor|run|execute|rename|remove|build)";
    // The first that fits. "Implement the plan" is work, whatever it goes on to name.
    static const QList<std::pair<QString, QRegularExpression>> routes{
        {"agent", words(R"(\A\W*(?:please )?)" + doing + R"(\b(?! (?:a|an|me a) (?:plan|design)\b))")},
        {"plan", words(R"(\b(?:plan|clarify|requirements|design|architecture|break (?:it |this )?down)\b)")},
        {"debug", words(R"(\b(?:debug|diagnose|trace|breakpoint|why (?:does|is))\b)")},
        {"ask", words(R"(\A\W*(?:what|where|which|who|how|explain|describe)\b)")},
        {"agent", words(R"(\b)" + doing + R"(\b)")},
    };
    const QString prose = Masked::of(prompt).prose;
    for (const auto &[mode, pattern] : routes) {
        if (prose.contains(pattern))
            return mode;
    }
    return {};
}

} // namespace cr::dictation
