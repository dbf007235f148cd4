#include "read/meaning/defaults.h"

#include <array>
#include <string_view>

namespace dst::read {

std::string statement_of(Default rule, const std::string& of) {
  constexpr auto statements = std::to_array<std::string_view>({
      "Each phrase is said of the nearest noun or verb that it fits.",
      "Of the columns with that name, the nearest is used: {}.",
      "A ranking of several with no number keeps 10.",
      "The ranking goes by {}, the figure that was asked for.",
      "The ranking goes by {}, the money that is taken.",
      "The period is whole ones only, and leaves out the one that is under way.",
      "The period runs through today.",
      "The change is from the period before.",
      "It is taken over the {} that have rows.",
      "The values of {} are added up.",
      "The column is taken as its metric, {}.",
      "The amount that the verb speaks of is {}.",
      "The time is counted from {}.",
      "The {} are counted.",
      "The {} count once each, however often they come up.",
      "The rows that are compared with are not left out.",
  });
  std::string statement(statements.at(static_cast<std::size_t>(rule)));
  const std::size_t gap = statement.find("{}");
  return gap == std::string::npos ? statement : statement.replace(gap, 2, of);
}

}  // namespace dst::read
