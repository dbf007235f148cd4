// Tests of what a text contains, starts with or ends with.
#include <algorithm>

#include "read/nouns.h"
#include "read/value_columns.h"
#include "read/value_tests.h"

namespace dst::read {
namespace {

// The dot of an unquoted ".org" is part of the text.
std::string with_leading_marks(const Binder& binder, const Node& literal) {
  const Sentence& sentence = binder.sentence;
  const std::size_t word = sentence.words[literal.begin].token;
  std::size_t first = word;
  const std::size_t floor = literal.begin == 0 ? 0 : sentence.words[literal.begin - 1].token + 1;
  while (literal.category != Category::quoted && first > floor &&
         sentence.tokens[first - 1].end == sentence.tokens[first].begin) {
    --first;
  }
  const std::size_t from = sentence.tokens[first].begin;
  return sentence.source.substr(from, sentence.tokens[word].begin - from) + binder.typed(literal);
}

// Pasted text brings no-break spaces, alone or beside plain ones, where one space was meant.
std::string with_plain_spaces(std::string text) {
  constexpr std::string_view no_break = "\u00a0";
  for (std::size_t at = text.find(no_break); at != std::string::npos; at = text.find(no_break)) {
    const std::size_t begin = at == 0 ? 0 : text.find_last_not_of(' ', at - 1) + 1;
    const std::size_t end =
        std::min(text.find_first_not_of(' ', at + no_break.size()), text.size());
    text.replace(begin, end - begin, " ");
  }
  return text;
}

}  // namespace

Filter text_test(Binder& binder, const Node& test, const Near& near) {
  const Node* match = test.part(Category::match);
  const Node& text = *test.part(Category::text);
  const Node& literal = *text.parts.front();
  const Meaning how = match != nullptr ? match->meaning : Meaning::contains;
  const bool announced = literal.begin > text.begin;  // "the word ..."
  if (literal.category == Category::any_word && !announced && how == Meaning::contains) {
    throw Misread{};
  }
  Filter filter{.kind = how == Meaning::contains      ? Filter::Kind::contains
                        : how == Meaning::starts_with ? Filter::Kind::starts_with
                                                      : Filter::Kind::ends_with,
                .values = {with_plain_spaces(with_leading_marks(binder, literal))}};
  if (const Node* attribute = test.part(Category::attribute)) {
    filter.field = field_of(binder, *attribute, near);
    if (match == nullptr && !announced && literal.category != Category::quoted) binder.cost += 15;
  } else {
    if (near.empty()) throw Misread{};
    filter.field = display_of(binder, {near.front()});
    // A box that "contains apples" holds them; it is not named so.
    const bool names_other = !literal.span->values.empty() && !holds(binder, filter.field, literal);
    const bool is_text = announced || (literal.category == Category::quoted && !names_other);
    if (how == Meaning::contains && !is_text) throw Misread{};
  }
  if (type_of(binder, filter.field) != Type::text) throw Misread{};
  return filter;
}

}  // namespace dst::read
