#include "read/lookup/suspected_names.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>
#include <string_view>

#include "base/error.h"
#include "base/lists.h"
#include "language/en/rules/rules.h"
#include "language/en/word_lists.h"
#include "lens/links/graph.h"
#include "text/word_list.h"

namespace dst::read {
namespace {

constexpr std::size_t longest_name = 6;                 // In words.
constexpr std::size_t most_rows_to_guess_in = 100'000;  // As Entity::magnitude counts.
// In a wide lens, a name that no dictionary has is looked for in this many tables: those nearest to
// what the question names.
constexpr std::size_t most_tables_to_guess_in = 64;

using TextColumn = std::pair<lens::EntityId, lens::MemberId>;
using TextColumns = std::vector<TextColumn>;

// Words that are neither grammar nor the lens's own.
struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;
};

class Detective {
 public:
  Detective(const Sentence& sentence, const lens::Lens& lens, const Lattice& lattice, Reach reach)
      : sentence_(sentence),
        words_(sentence.words),
        lens_(lens),
        lattice_(lattice),
        reach_(reach) {}

  std::vector<Suspect> suspects() {
    TextColumns owners;
    std::size_t last_end = 0;
    for (std::size_t word = 0; word < words_.size(); ++word) {
      check_interrupts();
      if (!is_foreign(word)) continue;
      const Stretch stretch = stretch_from(word);
      const bool is_listed = word == last_end ? words_[word].after_comma
                                              : word == last_end + 1 && says(last_end, "and or vs");
      if (!is_listed) owners = columns_named_before(word);
      examine(stretch, owners);
      last_end = stretch.end;
      word = stretch.end - 1;
    }
    return std::move(suspects_);
  }

 private:
  [[nodiscard]] bool says(std::size_t word, std::string_view list) const {
    return word < words_.size() && !words_[word].quoted && text::is_one_of(words_[word].text, list);
  }

  template <class Test>
  [[nodiscard]] bool lies_in(std::size_t word, Test passes) const {
    return std::ranges::any_of(lattice_, [&](const Span& span) {
      return span.begin <= word && word < span.end && passes(span.category);
    });
  }

  [[nodiscard]] bool is_foreign(std::size_t word) const {
    if (word >= words_.size()) return false;
    if (words_[word].quoted) return true;
    return !is_function_word(words_[word].text) && !lies_in(word, [](Category category) {
      return category != Category::any_word && category != Category::value;
    });
  }

  [[nodiscard]] bool is_stored(std::size_t word) const {
    return lies_in(word, [](Category category) { return category == Category::value; });
  }

  // Whether a name that has reached this word may go on with it: "Plant 9", "Bank of Lund".
  [[nodiscard]] bool continues(std::size_t word) const {
    if (word >= words_.size() || words_[word].after_comma || words_[word].quoted) return false;
    if (sentence_.glued(word) && !says(word, "'s")) return true;
    if (says(word, "of the")) return is_foreign(word + 1) || says(word + 1, "the");
    if (says(word, "and")) return is_foreign(word + 1) && !is_stored(word + 1);
    return !is_function_word(words_[word].text);
  }

  [[nodiscard]] Stretch stretch_from(std::size_t begin) const {
    std::size_t end = begin + 1;
    while (!words_[begin].quoted && continues(end) && is_foreign(end)) ++end;
    return {begin, end};
  }

  void add_text_column(TextColumns& columns, lens::EntityId id,
                       std::optional<lens::MemberId> member) const {
    const lens::Entity& entity = lens_.entities[id];
    if (member && entity.members[*member].type == Type::text && !entity.members[*member].internal) {
      add_once(columns, TextColumn{entity.role_of.value_or(id), *member});
    }
  }

  [[nodiscard]] TextColumns columns_named_up_to(std::size_t end) const {
    TextColumns columns;
    for (const Span& span : lattice_) {
      if (span.end != end) continue;
      for (const Sense& sense : span.senses) {
        if (span.category == Category::entity && sense.kind == Sense::Kind::entity) {
          add_text_column(columns, sense.entity, lens_.entities[sense.entity].display);
        } else if (span.category == Category::member && sense.kind == Sense::Kind::member) {
          add_text_column(columns, sense.entity, sense.index);
        }
      }
    }
    return columns;
  }

  // A name may start with an article, or with a word that the lens has.
  [[nodiscard]] bool may_lead_name(std::size_t word) const {
    return says(word, "the") || (!words_[word].quoted && !is_function_word(words_[word].text));
  }

  [[nodiscard]] TextColumns columns_named_before(std::size_t word) const {
    std::size_t end = word;
    while (end > 0 && says(end - 1, "is not named called")) --end;
    TextColumns columns = columns_named_up_to(end);
    if (columns.empty() && word > 0 && may_lead_name(word - 1))
      return columns_named_up_to(word - 1);
    return columns;
  }

  [[nodiscard]] TextColumns displays_mentioned(const std::vector<lens::EntityId>& near) const {
    TextColumns columns;
    for (const Span& span : lattice_) {
      if (!names_a_table(span)) continue;
      for (const Sense& sense : span.senses) {
        if (std::ranges::binary_search(near, sense.entity))
          add_text_column(columns, sense.entity, lens_.entities[sense.entity].display);
      }
    }
    return columns;
  }

  static bool names_a_table(const Span& span) {
    return span.category == Category::entity || span.category == Category::member ||
           span.category == Category::metric;
  }

  // In order of id.
  [[nodiscard]] std::vector<lens::EntityId> tables_to_guess_in() const {
    std::vector<lens::EntityId> tables(lens_.entities.size());
    std::iota(tables.begin(), tables.end(), 0);
    if (tables.size() <= most_tables_to_guess_in) return tables;
    std::vector<lens::EntityId> named;
    for (const Span& span : lattice_) {
      if (!names_a_table(span) || span.senses.size() > most_tables_to_guess_in / 4) continue;
      for (const Sense& sense : span.senses) named.push_back(sense.entity);
    }
    const std::vector<std::size_t> hops = lens::graph_of(lens_)->hops_from(named);
    std::nth_element(tables.begin(), tables.begin() + most_tables_to_guess_in, tables.end(),
                     [&](auto a, auto b) { return std::pair(hops[a], a) < std::pair(hops[b], b); });
    tables.resize(most_tables_to_guess_in);
    std::ranges::sort(tables);
    return tables;
  }

  // No dictionary keeps e-mail addresses.
  [[nodiscard]] TextColumns columns_of_mail() const {
    TextColumns columns;
    for (lens::EntityId id = 0; id < lens_.entities.size(); ++id) {
      const std::vector<lens::Member>& members = lens_.entities[id].members;
      for (lens::MemberId member = 0; member < members.size(); ++member) {
        if (members[member].name.find("mail") != std::string::npos)
          add_text_column(columns, id, member);
      }
    }
    return columns;
  }

  // The likeliest first, since an ask reads only so many.
  [[nodiscard]] TextColumns columns_of_names() const {
    TextColumns columns =
        sentence_.source.find('@') == std::string::npos ? TextColumns() : columns_of_mail();
    const std::vector<lens::EntityId> near = tables_to_guess_in();
    for (const TextColumn& column : displays_mentioned(near)) add_once(columns, column);
    for (const lens::EntityId id : near) add_text_column(columns, id, lens_.entities[id].display);
    for (const lens::EntityId id : near) {
      const lens::Entity& entity = lens_.entities[id];
      for (lens::MemberId member = 0; member < entity.members.size(); ++member) {
        if (entity.members[member].dimension && entity.magnitude <= most_rows_to_guess_in) {
          add_text_column(columns, id, member);
        }
      }
    }
    return columns;
  }

  // The dictionary's values that take in the whole stretch, and the word after the longest.
  [[nodiscard]] std::pair<TextColumns, std::size_t> holders_of(const Stretch& stretch) const {
    std::pair<TextColumns, std::size_t> holders{{}, stretch.end};
    for (const Span& span : lattice_) {
      if (span.begin > stretch.begin || span.end < stretch.end) continue;
      for (const StoredValue& value : span.values) {
        add_text_column(holders.first, value.entity, value.member);
        holders.second = std::max(holders.second, span.end);
      }
    }
    return holders;
  }

  // A search scans several columns, which words such as "rolling" are worth only on a second try,
  // unless they are written as a name.
  [[nodiscard]] bool can_wait(const Stretch& stretch) const {
    for (std::size_t word = stretch.begin; word < stretch.end; ++word) {
      const std::string& text = words_[word].text;
      if (!en::is_word_of_rules(text) || (word > 0 && sentence_.typed(word, word + 1) != text))
        return false;
    }
    return reach_ == Reach::likely_values;
  }

  void examine(const Stretch& stretch, const TextColumns& owners) {
    const auto [holders, next] = holders_of(stretch);
    const bool quoted = words_[stretch.begin].quoted;
    // Nothing competes with it as a literal, which the value guard checks.
    if (quoted && holders.empty()) return;
    if (!owners.empty()) {
      const bool is_held = std::ranges::find_first_of(owners, holders) != owners.end();
      const bool goes_on = !quoted && continues(next) &&
                           (says(next, "of the and") || lies_in(next, [](Category category) {
                              return category == Category::number;
                            }));
      if (!is_held || goes_on) suspect(stretch, owners, Suspicion::named);
    }
    if (holders.empty()) {
      const bool is_literal = !owners.empty() && says(stretch.begin - 1, "is not named called");
      if (!is_literal && !can_wait(stretch))
        suspect(stretch, columns_of_names(), Suspicion::unknown);
    } else if (owners.empty() && says(stretch.begin - 1, "for of by")) {
      TextColumns rivals = displays_mentioned(tables_to_guess_in());
      for (const TextColumn& holder : holders) std::erase(rivals, holder);
      suspect(stretch, rivals, Suspicion::rival);
    }
  }

  [[nodiscard]] std::vector<std::pair<std::size_t, std::size_t>> places_around(
      const Stretch& stretch) const {
    std::vector<std::pair<std::size_t, std::size_t>> places;
    const std::size_t last = std::min(stretch.end, stretch.begin + longest_name);
    std::size_t end = stretch.begin + 1;
    do {
      if (!says(end - 1, "of the and")) places.emplace_back(stretch.begin, end);
    } while (end - stretch.begin < longest_name && continues(end++));
    for (std::size_t begin = stretch.begin + 1; begin < last; ++begin) {
      places.emplace_back(begin, last);
    }
    if (stretch.begin > 0 && may_lead_name(stretch.begin - 1)) {
      places.emplace_back(stretch.begin - 1, last);
    }
    return places;
  }

  void suspect(const Stretch& stretch, const TextColumns& columns, Suspicion suspicion) {
    const Word& first = words_[stretch.begin];
    Suspect one{{.suspicion = suspicion}, {{stretch.begin, stretch.end}}};
    if (!first.quoted && suspicion != Suspicion::rival) one.places = places_around(stretch);
    for (const auto& [begin, end] : one.places) {
      one.search.names.push_back(first.quoted ? first.text : sentence_.typed(begin, end));
    }
    for (const auto& [entity, member] : columns) {
      one.search.entity = entity;
      one.search.member = member;
      suspects_.push_back(one);
    }
  }

  const Sentence& sentence_;
  const std::vector<Word>& words_;
  const lens::Lens& lens_;
  const Lattice& lattice_;
  Reach reach_;
  std::vector<Suspect> suspects_;
};

}  // namespace

std::vector<Suspect> suspected_names(const Sentence& sentence, const lens::Lens& lens,
                                     const Lattice& lattice, Reach reach) {
  std::vector<Suspect> suspects = Detective(sentence, lens, lattice, reach).suspects();
  std::ranges::stable_sort(suspects, std::greater(),
                           [](const Suspect& suspect) { return suspect.search.suspicion; });
  return suspects;
}

}  // namespace dst::read
