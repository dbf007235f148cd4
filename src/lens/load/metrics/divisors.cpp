#include "lens/load/metrics/divisors.h"

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "base/error.h"
#include "base/parse.h"
#include "lens/names.h"
#include "text/word_list.h"

namespace dst::lens {
namespace {

class Divisors {
 public:
  struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  explicit Divisors(const std::vector<Atom>& atoms) {
    for (const Atom& atom : atoms) words_.push_back(lower(atom.text));
  }

  [[nodiscard]] std::vector<Range> unsafe() const {
    std::vector<Range> found;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      check_interrupts();
      Range divisor;
      if (is(i, "/ %")) divisor = {i + 1, end_of_operand(i + 1)};
      if (is(i, "div mod") && is(i + 1, "(")) divisor = last_argument(i + 1);
      if (divisor.begin < divisor.end && !is_safe(divisor)) found.push_back(divisor);
    }
    return found;
  }

 private:
  [[nodiscard]] bool is(std::size_t i, std::string_view list) const {
    return i < words_.size() && text::is_one_of(words_[i], list);
  }

  [[nodiscard]] bool is_operator(std::size_t i) const {
    return words_[i].find_first_not_of("+-*/<>=~!@#%^&|`?") == std::string::npos;
  }

  // Past the atom, or past all that it opens.
  [[nodiscard]] std::size_t skip(std::size_t i) const {
    int depth = 0;
    do {
      if (is(i, "( [ case")) ++depth;
      if (is(i, ") ] end")) --depth;
    } while (++i < words_.size() && depth > 0);
    return i;
  }

  // Signs, casts, subscripts and ^ bind tighter than a division. Any other prefix operator binds
  // more loosely, and so takes all the arithmetic after it.
  [[nodiscard]] std::size_t end_of_operand(std::size_t i) const {
    std::string_view continuing = "^";
    for (bool expects_value = true; i < words_.size(); i = skip(i)) {
      if (is(i,
             ") ] , : and or not is isnull notnull in between like ilike similar escape operator "
             "when then else end as from for placing where group having order limit offset union "
             "intersect except asc desc")) {
        break;
      }
      if (is_operator(i) && !expects_value && !is(i, continuing)) break;
      if (is_operator(i) && expects_value && !is(i, "+ -")) continuing = "^ * / % + -";
      expects_value = is_operator(i);
    }
    return i;
  }

  // Empty unless the bracket at `open` holds several.
  [[nodiscard]] Range last_argument(std::size_t open) const {
    const std::size_t close = skip(open) - 1;
    Range last{close, close};
    for (std::size_t i = open + 1; i < close; i = skip(i)) {
      if (is(i, ",")) last.begin = i + 1;
    }
    return last;
  }

  [[nodiscard]] std::optional<double> constant(Range range) const {
    if (is(range.begin, "+ -")) ++range.begin;
    if (range.begin + 1 != range.end) return std::nullopt;
    std::string digits = words_[range.begin];
    if (digits.find_first_of("0123456789") == std::string::npos) return std::nullopt;
    std::erase(digits, '\'');
    return parse_number<double>(digits);
  }

  [[nodiscard]] bool is_safe(Range divisor) const {
    if (const std::optional<double> number = constant(divisor)) return *number != 0;
    const std::size_t open = divisor.begin + 1;
    return is(divisor.begin, "nullif") && is(open, "(") && skip(open) == divisor.end &&
           constant(last_argument(open)) == 0.0;
  }

  std::vector<std::string> words_;
};

}  // namespace

std::vector<Atom> with_safe_divisors(std::vector<Atom> atoms, const std::string& zero) {
  std::vector<std::size_t> opened(atoms.size());
  std::vector<std::size_t> closed(atoms.size());
  for (const Divisors::Range& divisor : Divisors(atoms).unsafe()) {
    ++opened[divisor.begin];
    ++closed[divisor.end - 1];
  }
  std::vector<Atom> safe;
  for (std::size_t i = 0; i < atoms.size(); ++i) {
    for (; opened[i] > 0; --opened[i]) {
      safe.push_back({.text = "nullif(", .spaced = std::exchange(atoms[i].spaced, false)});
    }
    safe.push_back(std::move(atoms[i]));
    safe.insert(safe.end(), closed[i], {", " + zero + ")"});
  }
  return safe;
}

}  // namespace dst::lens
