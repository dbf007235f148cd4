// Question to Query, with no model: look up, guard terms, parse, choose.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/outcome.h"
#include "calendar/calendar.h"
#include "language/en/word_lists.h"
#include "lens/lens.h"
#include "query/query.h"
#include "read/lookup/dictionary.h"

namespace dst::en {
struct Vocabulary;
}

namespace dst::read {

inline constexpr std::size_t max_question_bytes = 4000;

// Throws an Error past that. So does resolve.
void check_length(std::string_view question);

struct Question {
  std::string text;
  std::string follows;  // The previous reading, or empty.
  calendar::Date today;
  bool with_model = false;             // Whether a mapping in prose can be served.
  std::chrono::seconds time_of_day{};  // On the lens's clock.
  bool puts_off_guesses = false;       // Where it has no reading without them.
};

// A question about the lens, not the data: what `words` mean or, with none, what can be asked.
struct AboutLens {
  std::string words;
  std::vector<lens::Reference> references;
  std::vector<std::size_t> terms;
};

// Something that code recognised in the question. Another reader must not lose it.
struct Mention {
  enum class Kind { entity, member, metric, term, value, period, number, negation };

  Kind kind = Kind::entity;
  std::string words;                        // As typed.
  std::vector<lens::Reference> references;  // Any one of them may be meant.
  std::vector<std::string> values;          // Stored or quoted values, or the number.
  std::vector<calendar::Period> periods;
  std::size_t term = 0;
};

struct Resolution {
  // A `declined` NonAnswer may go on to a model; a refusal or a clarification may not.
  std::variant<query::Query, AboutLens, NonAnswer> result;
  std::string reading;
  Findings findings;
  std::vector<Mention> mentions;
  std::vector<std::string> unknown_words;  // Empty where every word was recognised.
  bool is_guessed = false;                 // The result rests on a guess at some word.
  bool has_put_off_guesses = false;

  // Where the options are readings: their Queries, and the message without them.
  std::vector<query::Query> offered;
  std::string obstacle;
  bool is_tie = false;  // They are all of its best readings, and `findings` are the first's.
  std::optional<NonAnswer> decline;  // What the question gets if no option will do.
  // An excluded metric that was named: refused, unless the lens serves ungoverned shapes.
  std::optional<lens::Reference> excluded_metric;
};

class Resolver {
 public:
  explicit Resolver(std::shared_ptr<const lens::Lens> lens);

  [[nodiscard]] const lens::Lens& lens() const { return *lens_; }
  [[nodiscard]] Resolution resolve(const Question& question, Dictionary& dictionary) const;

  // Gives a decline the nearest questions that can be read, and makes it a clarification if they
  // are very near. It reads the question many times, so it is for the lens that is to reply.
  void offer_nearby(const Question& question, Dictionary& dictionary, Resolution& resolution) const;

  // The Query in standard words and exact dates. Resolving that gives the Query back.
  [[nodiscard]] std::string reading(const query::Query& query) const;

 private:
  std::shared_ptr<const lens::Lens> lens_;
  std::shared_ptr<const en::Vocabulary> vocabulary_;
};

// The option that a reply picks, by number or by words; none if it is not such a reply.
std::optional<std::size_t> pick_option(std::string_view reply, const std::vector<Option>& options);

}  // namespace dst::read
