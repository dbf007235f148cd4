// A question that code could not read, laid out for the fidelity guard: where each mention and
// each unknown phrase stands, and the grammar around them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lens/lens.h"
#include "read/resolver.h"
#include "text/tokens.h"

namespace dst::model::fidelity {

// Grammar whose effect on a reading is checked.
inline constexpr std::string_view high_words =
    "most top highest largest biggest greatest maximum max";
inline constexpr std::string_view low_words = "least bottom lowest smallest fewest minimum min";
inline constexpr std::string_view average_words = "average averages avg mean";
inline constexpr std::string_view share_words = "share percent percentage proportion fraction";
inline constexpr std::string_view change_words = "growth change grow grew increase decrease";
inline constexpr std::string_view bucket_words =
    "hour hourly day daily weekday week weekly month monthly quarter quarterly year yearly annual";
inline constexpr std::string_view breakdown_words =
    "by per each every which who whom where when across vs versus list rank ranked top bottom";

struct Placed {
  const read::Mention* mention = nullptr;
  std::size_t begin = 0;  // Token indexes, half-open.
  std::size_t end = 0;
};

// A run of unknown words, or a term that is defined only in prose.
struct Phrase {
  std::string words;
  std::size_t begin = 0;
  std::size_t end = 0;
  // It stands where it must change the result: "lapsed clients", "revenue from the coast". Any
  // other may be a mere verb: "how much did we rake in".
  bool qualifies = false;
  bool defined = false;
};

class Asked {
 public:
  Asked(const lens::Lens& lens, const std::string& question, const read::Resolution& recognised);

  // The folded token, or "" past either end. Subtracting past 0 is safe.
  [[nodiscard]] const std::string& word(std::size_t token) const;
  // The first of these words that is no part of a mention.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view words) const;
  [[nodiscard]] bool says(std::string_view words) const { return find(words).has_value(); }
  [[nodiscard]] bool names(read::Mention::Kind kind) const;
  // The word before a token, past any articles.
  [[nodiscard]] const std::string& lead(std::size_t token) const;

  // Whether a negation governs the mention; none where an unknown word might: "barring Spain".
  [[nodiscard]] std::optional<bool> is_negated(const Placed& placed) const;

  std::vector<Placed> mentions;  // In order.
  std::vector<Phrase> phrases;

 private:
  void place_mentions(const read::Resolution& recognised);
  void find_phrases(const std::string& question, const std::vector<std::string>& unknown_words);
  [[nodiscard]] const Placed* mention_at(std::size_t token) const;
  [[nodiscard]] bool is_at(std::size_t token, read::Mention::Kind kind) const;
  [[nodiscard]] bool qualifies(const Phrase& phrase) const;

  std::vector<text::Token> tokens_;
};

}  // namespace dst::model::fidelity
