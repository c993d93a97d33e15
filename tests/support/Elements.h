#pragma once

#include "model/Element.h"

namespace cr::test {

inline ElementPtr human(const QString &id, const QString &text)
{
    return std::make_shared<const Element>(Element{id, HumanMessage{text}});
}

inline ElementPtr assistant(const QString &id, const QString &html, const QList<CodeBlock> &blocks = {})
{
    return std::make_shared<const Element>(Element{id, AssistantMessage{html, blocks}});
}

} // namespace cr::test
