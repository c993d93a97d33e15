#pragma once

#include "model/Command.h"

namespace cr {

inline Error chatIsNotOpen()
{
    return {code::unknownChat, "That chat is not open. Choose one from the list."};
}

} // namespace cr
