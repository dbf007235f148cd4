// The one exception that the core throws on purpose. The boundary raises it as an SQL error.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace dst {

namespace sqlstate {
inline constexpr const char* invalid_parameter = "22023";
inline constexpr const char* serialization_failure = "40001";
inline constexpr const char* insufficient_privilege = "42501";
inline constexpr const char* undefined_object = "42704";
inline constexpr const char* limit_exceeded = "54000";
inline constexpr const char* wrong_state = "55000";
}  // namespace sqlstate

struct Error : std::runtime_error {
  Error(std::string code, const std::string& message, std::string hint = {},
        std::string detail = {})
      : std::runtime_error(message),
        code(std::move(code)),
        hint(std::move(hint)),
        detail(std::move(detail)) {}

  std::string code;
  std::string hint;
  std::string detail;
};

// Inside a server this throws on a cancel or a stack that is too deep.
inline void (*interrupt_hook)() = nullptr;

// Long loops and recursion call this.
inline void check_interrupts() {
  if (interrupt_hook != nullptr) interrupt_hook();
}

}  // namespace dst
