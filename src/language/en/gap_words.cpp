#include "language/en/gap_words.h"

#include "text/word_list.h"

namespace dst::en {
namespace {

constexpr std::string_view says_nothing =
    "average mean median total sum count number amount rate ratio percentage percent share level "
    "figure value time date trend breakdown report data info information stat statistic metric "
    "score index kpi overall thing one look like doing going happen happened know think need want "
    "today daily weekly monthly quarterly yearly annual current currently recent recently latest";
constexpr std::string_view before_a_verb = "we you they i he she who to";

}  // namespace

bool names_no_subject(std::string_view singular) { return text::is_one_of(singular, says_nothing); }

bool looks_like_verb(std::string_view word, std::string_view before) {
  const bool inflected = word.size() > 5 && (word.ends_with("ed") || word.ends_with("ly"));
  return inflected || text::is_one_of(before, before_a_verb);
}

}  // namespace dst::en
