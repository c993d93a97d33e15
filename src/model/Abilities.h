#pragma once

#include <QFlags>

namespace cr {

/// What can be done with a chat now. What is missing is not offered.
enum class Ability {
    Prompt = 1 << 0, ///< A prompt may still have to wait.
    Images = 1 << 1,
    Stop = 1 << 2,
    StopAtNextStep = 1 << 3, ///< Instead of Stop: what is under way goes on, and each further step is denied.
    Modes = 1 << 4,
    Models = 1 << 5,
    Reveal = 1 << 6,
    Screenshot = 1 << 7,
    History = 1 << 8,
    NewChat = 1 << 9, ///< Another chat can be opened beside it.
    Close = 1 << 10,
    VerifiesItself = 1 << 11, ///< Each turn ends in a verdict, so no check is run after it.
    EnforcesPreset = 1 << 12, ///< Every step is judged, also one that is approved unseen.
};
Q_DECLARE_FLAGS(Abilities, Ability)
Q_DECLARE_OPERATORS_FOR_FLAGS(Abilities)

/// Those of a chat whose window we can work.
inline constexpr Abilities windowAbilities = Ability::Prompt | Ability::Images | Ability::Stop |
                                             Ability::Modes | Ability::Models | Ability::Reveal |
                                             Ability::Screenshot | Ability::History | Ability::NewChat;

} // namespace cr
