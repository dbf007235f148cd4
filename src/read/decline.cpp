#include "read/decline.h"

#include <algorithm>

#include "base/lists.h"
#include "base/strings.h"
#include "read/interpreter.h"
#include "text/words.h"

namespace dst::read {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t most_named_words = 5;
constexpr std::string_view where_to_look = "Ask \"what can I ask?\" to see what it has.";

std::optional<Mention::Kind> mention_kind(Category category) {
  using Kind = Mention::Kind;
  switch (category) {
    case Category::entity:
      return Kind::entity;
    case Category::member:
    case Category::flag:
      return Kind::member;
    case Category::metric:
      return Kind::metric;
    case Category::term:
    case Category::term_thing:
      return Kind::term;
    case Category::value:
    case Category::quoted:
      return Kind::value;
    case Category::period:
      return Kind::period;
    case Category::number:
      return Kind::number;
    default:
      return std::nullopt;
  }
}

Mention mention_of(const Sentence& sentence, const Span& span, Mention::Kind kind) {
  Mention mention{kind, sentence.typed(span.begin, span.end)};
  for (const Sense& sense : kind == Mention::Kind::value ? std::vector<Sense>{} : span.senses) {
    if (sense.kind == Sense::Kind::hidden_column) continue;
    lens::Reference& reference = mention.references.emplace_back(lens::Reference{sense.entity});
    if (kind == Mention::Kind::member) reference.member = sense.index;
    if (kind == Mention::Kind::metric) reference.metric = sense.index;
    if (kind == Mention::Kind::term) mention.term = sense.index;
  }
  for (const StoredValue& value : span.values) {
    mention.references.push_back({value.entity, value.member});
    if (std::ranges::count(mention.values, value.value) == 0) mention.values.push_back(value.value);
  }
  if (kind == Mention::Kind::value && mention.values.empty()) mention.values = {mention.words};
  if (kind == Mention::Kind::number) mention.values = {span.number.value};
  mention.periods = span.period.readings;
  return mention;
}

// The longest, then the cheapest, span that starts at a word. A year is a period before a number.
const Span* best_span(const Lattice& lattice, std::size_t word) {
  const auto merit = [](const Span& span) {
    return std::tuple(span.end, -span.cost, span.category == Category::period);
  };
  const Span* best = nullptr;
  for (const Span& span : lattice) {
    if (span.begin == word && mention_kind(span.category) &&
        (best == nullptr || merit(span) > merit(*best)))
      best = &span;
  }
  return best;
}

// Marks the words that the mentions take up.
std::vector<Mention> mentions_in(const Sentence& sentence, const Lattice& lattice,
                                 std::vector<bool>& known) {
  std::vector<Mention> mentions;
  for (std::size_t word = 0; word < sentence.words.size(); ++word) {
    if (const Span* span = best_span(lattice, word)) {
      mentions.push_back(mention_of(sentence, *span, *mention_kind(span->category)));
      for (; word < span->end; ++word) known[word] = true;
      --word;
    } else if (is_denial(sentence.words[word].text)) {
      mentions.push_back({Mention::Kind::negation, sentence.typed(word, word + 1)});
    }
  }
  return mentions;
}

// Neighbouring words go together: "gift wrap".
Words runs_of(const Sentence& sentence, const std::vector<std::size_t>& words) {
  Words runs;
  for (std::size_t first = 0; first < words.size();) {
    std::size_t last = first;
    while (last + 1 < words.size() && words[last + 1] == words[last] + 1) ++last;
    add_once(runs, sentence.typed(words[first],
                                  std::min(words[last] + 1, words[first] + most_named_words)));
    first = last + 1;
  }
  return runs;
}

std::string listed(Words words, std::string_view conjunction) {
  words.resize(std::min(words.size(), most_named_words));
  std::ranges::transform(words, words.begin(), in_quotes);
  return join_list(words, conjunction);
}

std::string way_forward(const Vocabulary& vocabulary, const Words& unknown) {
  Words near;
  for (std::size_t index = 0; index < std::min(unknown.size(), most_named_words); ++index) {
    for (std::string& name : text::nearest(text::fold(unknown[index]), vocabulary.spoken, 3)) {
      if (std::ranges::count(near, name) == 0) near.push_back(std::move(name));
    }
  }
  if (near.empty()) return std::string(where_to_look);
  return "Did you mean " + listed(near, "or") + "?";
}

const lens::Term* explained_term(const lens::Lens& lens, const Lattice& lattice, std::size_t word) {
  for (const Span& span : lattice) {
    if (span.begin <= word && word < span.end && span.category == Category::guard_name &&
        span.senses[0].kind == Sense::Kind::explained_term) {
      return &lens.terms[span.senses[0].index];
    }
  }
  return nullptr;
}

}  // namespace

std::vector<bool> unknown_places(const Sentence& sentence, const Lattice& lattice,
                                 const Chart& chart) {
  std::vector<bool> known(sentence.words.size());
  mentions_in(sentence, lattice, known);
  for (const Span& span : lattice) {
    const bool reads =
        span.category == Category::verb || span.category == Category::aside ||
        span.category == Category::courtesy || span.category == Category::ordinal ||
        span.category == Category::clock ||
        (span.category == Category::event && is_participle(sentence.words[span.begin])) ||
        (span.category == Category::guard_name &&
         span.senses[0].kind != Sense::Kind::explained_term);
    for (std::size_t word = span.begin; reads && word < span.end; ++word) known[word] = true;
  }
  const std::vector<bool> is_grammar = chart.words_of_rules();
  for (std::size_t word = 0; word < sentence.words.size(); ++word) {
    known[word] = known[word] || is_grammar[word] || is_connective(sentence.words[word].text) ||
                  is_pointer(sentence.words[word].text);
  }
  known.flip();
  return known;
}

std::string obstacle_in(const std::string& message) {
  return message.substr(0, std::min(message.rfind(" " + std::string(where_to_look)),
                                    message.rfind(" Did you mean ")));
}

void decline(const lens::Lens& lens, const Vocabulary& vocabulary, const Sentence& sentence,
             const Lattice& lattice, const Chart& chart, Resolution& resolution) {
  std::vector<bool> mentioned(sentence.words.size());
  resolution.mentions = mentions_in(sentence, lattice, mentioned);
  const std::vector<bool> is_unknown = unknown_places(sentence, lattice, chart);
  std::vector<std::size_t> unknown;
  for (std::size_t word = 0; word < sentence.words.size(); ++word) {
    if (is_unknown[word]) unknown.push_back(word);
  }

  NonAnswer answer{.status = Status::declined, .reason = "not_expressible"};
  resolution.unknown_words = runs_of(sentence, unknown);
  if (!unknown.empty()) {
    answer.reason = "unknown_words";
    answer.missing_words = resolution.unknown_words;
    const lens::Term* term = explained_term(lens, lattice, unknown.front());
    answer.message =
        term != nullptr
            ? "The lens " + in_quotes(lens.name) + " explains " + in_quotes(term->name) +
                  " in prose only. Give its definition some sql, or certify the answer."
            : "The lens " + in_quotes(lens.name) + " does not know " +
                  listed(answer.missing_words, "or") + ". " +
                  way_forward(vocabulary, answer.missing_words);
  } else if (const std::size_t read = chart.read_up_to(english().symbol("ASKED"));
             read > 0 && read < sentence.words.size()) {
    answer.message =
        "It is not clear how " +
        in_quotes(sentence.typed(read, std::min(sentence.words.size(), read + most_named_words))) +
        " fits the rest of the question. " + std::string(where_to_look);
  } else {
    answer.message = "The words are known, but they do not say what to count, add up or list. " +
                     std::string(where_to_look);
  }
  resolution.result = std::move(answer);
}

}  // namespace dst::read
