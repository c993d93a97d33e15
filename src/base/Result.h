#pragma once

#include "base/ErrorCodes.h"

#include <QString>

#include <optional>
#include <utility>
#include <variant>

namespace cr {

struct Error {
    QString code;    ///< Stable, for programs.
    QString message; ///< A sentence that names the cause and the fix.
};

/// A value, or the reason why there is none.
template <typename T = void>
class [[nodiscard]] Result
{
public:
    Result(T value) : m_state(std::move(value)) {}
    Result(Error error) : m_state(std::move(error)) {}

    explicit operator bool() const { return m_state.index() == 0; }
    T &operator*() { return std::get<0>(m_state); }
    const T &operator*() const { return std::get<0>(m_state); }
    T *operator->() { return &**this; }
    const T *operator->() const { return &**this; }
    const Error &error() const { return std::get<1>(m_state); }

private:
    std::variant<T, Error> m_state;
};

template <>
class [[nodiscard]] Result<void>
{
public:
    Result() = default;
    Result(Error error) : m_error(std::move(error)) {}

    explicit operator bool() const { return !m_error; }
    const Error &error() const { return m_error.value(); }

private:
    std::optional<Error> m_error;
};

} // namespace cr
