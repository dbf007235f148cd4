#include "answer/response.h"

#include <array>

#include "text/periods.h"

namespace dst::answer {

std::string_view name(Status status) {
  constexpr std::array names{"answered", "clarification", "refused",
                             "declined", "data_blind",    "error"};
  return names.at(static_cast<std::size_t>(status));
}

std::string_view name(Source source) {
  constexpr std::array names{"certified", "resolver", "model_plan", "model_sql"};
  return names.at(static_cast<std::size_t>(source));
}

std::string_view name(Composition composition) {
  constexpr std::array names{"code", "model", "fallback"};
  return names.at(static_cast<std::size_t>(composition));
}

std::string iso_instant(std::chrono::sys_seconds instant) {
  const auto day = std::chrono::floor<std::chrono::days>(instant);
  const std::chrono::hh_mm_ss time(instant - day);
  const auto padded = [](auto part) {
    return (part.count() < 10 ? "0" : "") + std::to_string(part.count());
  };
  return text::iso_date(day) + 'T' + padded(time.hours()) + ':' + padded(time.minutes()) + ':' +
         padded(time.seconds()) + 'Z';
}

}  // namespace dst::answer
