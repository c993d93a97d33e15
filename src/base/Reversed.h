#pragma once

namespace cr {

/// For a loop from last to first. Clang 14, which lints the code, cannot compile std::views::reverse.
template <typename List>
auto reversed(List &list)
{
    struct Range {
        List &items;

        auto begin() const { return items.rbegin(); }
        auto end() const { return items.rend(); }
    };
    return Range{list};
}

} // namespace cr
