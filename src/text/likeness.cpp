// Which known words a typed one resembles, for text/words.h.
#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/error.h"
#include "text/words.h"

namespace dst::text {
namespace {

// Comparing costs the product of the lengths, and a misspelling shows well before this.
constexpr std::size_t compared_bytes = 80;
constexpr std::size_t shortest_part = 3;

// Insertions, deletions, substitutions and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t substitution = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, substitution});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

std::size_t allowed_edits(std::size_t length) {
  if (length < 3) return 0;
  if (length < 6) return 1;
  return length < 12 ? 2 : 3;
}

// Whether `part` begins one of the words of `whole`.
bool begins_a_word(const std::string& part, const std::string& whole) {
  return part.size() >= shortest_part && (' ' + whole).find(' ' + part) != std::string::npos;
}

enum class Likeness { misspelling, part, none };

struct Ranked {
  Likeness likeness;
  std::size_t distance;
  std::size_t index;
  auto operator<=>(const Ranked&) const = default;
};

std::string comparable(std::string_view text) {
  std::string folded = fold(text).substr(0, compared_bytes);
  std::ranges::replace(folded, '_', ' ');
  return folded;
}

std::vector<std::string> best(std::string_view word, const std::vector<std::string>& candidates,
                              std::size_t most, Likeness weakest) {
  const std::string typed = comparable(word);
  std::vector<Ranked> ranking;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    check_interrupts();
    const std::string known = comparable(candidates[index]);
    Ranked ranked{Likeness::none, edit_distance(typed, known), index};
    if (ranked.distance <= allowed_edits(std::min(typed.size(), known.size()))) {
      ranked.likeness = Likeness::misspelling;
    } else if (begins_a_word(typed, known) || begins_a_word(known, typed)) {
      ranked.likeness = Likeness::part;
    }
    if (ranked.likeness <= weakest) ranking.push_back(ranked);
  }
  std::ranges::sort(ranking);

  std::vector<std::string> found;
  for (const Ranked& ranked : ranking) {
    if (found.size() == most) break;
    const std::string& candidate = candidates[ranked.index];
    if (std::ranges::find(found, candidate) == found.end()) found.push_back(candidate);
  }
  return found;
}

}  // namespace

std::vector<std::string> nearest(std::string_view word, const std::vector<std::string>& candidates,
                                 std::size_t most) {
  return best(word, candidates, most, Likeness::part);
}

std::vector<std::string> most_alike(std::string_view word,
                                    const std::vector<std::string>& candidates, std::size_t most) {
  return best(word, candidates, most, Likeness::none);
}

}  // namespace dst::text
