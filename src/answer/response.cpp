#include "answer/response.h"

#include <array>

namespace dst::answer {

std::string_view name(Status status) {
  constexpr std::array names{"answered", "clarification", "refused",
                             "declined", "data_blind",    "error"};
  return names.at(static_cast<std::size_t>(status));
}

std::string_view name(Source source) {
  constexpr std::array names{"certified", "resolver", "model_plan", "model_sql", "query"};
  return names.at(static_cast<std::size_t>(source));
}

std::string_view name(Composition composition) {
  constexpr std::array names{"code", "model", "fallback"};
  return names.at(static_cast<std::size_t>(composition));
}

}  // namespace dst::answer
