#include "model/grounding/prose.h"

#include <algorithm>

#include "text/word_list.h"

namespace dst::model::grounding {
namespace {

constexpr int max_quote_depth = 3;

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

void blank_quote_marks(std::string& source, const text::Token& quoted) {
  std::size_t at = quoted.begin;
  do {
    source[at++] = ' ';
  } while (at < quoted.end && is_continuation(source[at]));
  at = quoted.end - 1;
  while (at > quoted.begin && is_continuation(source[at])) source[at--] = ' ';
  source[at] = ' ';
}

template <class Starts>
Stretch stretch_at(std::size_t token, std::size_t size, Starts starts) {
  Stretch stretch{token, token + 1};
  while (stretch.begin > 0 && !starts(stretch.begin)) --stretch.begin;
  while (stretch.end < size && !starts(stretch.end)) ++stretch.end;
  return stretch;
}

bool starts_sentence(const Prose& prose, std::size_t token) {
  return is_one_of(prose.word(token - 1), ". ! ?") && prose.word(token - 2) != "vs";
}

bool starts_clause(const Prose& prose, std::size_t token) {
  const std::string& word = prose.word(token);
  return starts_sentence(prose, token) ||
         is_one_of(word,
                   ", ; and while whereas but followed versus vs compared against then than") ||
         (is_one_of(word, "from to") && prose.figure_from(token + 1) != nullptr);
}

}  // namespace

Text::Text(std::string_view text) : source(text), tokens(text::tokenize(source)) {
  for (int depth = 0; depth < max_quote_depth; ++depth) {
    if (std::ranges::count(tokens, text::Token::Kind::quoted, &text::Token::kind) == 0) break;
    for (const text::Token& token : tokens) {
      if (token.kind == text::Token::Kind::quoted) blank_quote_marks(source, token);
    }
    tokens = text::tokenize(source);
  }
  taken.resize(tokens.size());
}

std::string Text::typed(Stretch stretch) const {
  const std::size_t first = tokens[stretch.begin].begin;
  return source.substr(first, tokens[stretch.end - 1].end - first);
}

const std::string& Text::word(std::size_t token) const {
  static const std::string none;
  return token < tokens.size() && !taken[token] ? tokens[token].text : none;
}

bool Text::is_free(Stretch stretch) const {
  for (std::size_t at = stretch.begin; at < stretch.end; ++at) {
    if (taken[at]) return false;
  }
  return true;
}

bool Text::holds(Stretch stretch, std::string_view words) const {
  for (std::size_t at = stretch.begin; at < stretch.end; ++at) {
    if (is_one_of(word(at), words)) return true;
  }
  return false;
}

void Text::take(Stretch stretch) {
  for (std::size_t at = stretch.begin; at < stretch.end; ++at) taken[at] = true;
}

Stretch Prose::sentence_at(std::size_t token) const {
  return stretch_at(token, tokens.size(), [&](auto at) { return starts_sentence(*this, at); });
}

Stretch Prose::clause_at(std::size_t token) const {
  return stretch_at(token, tokens.size(), [&](auto at) { return starts_clause(*this, at); });
}

const Figure* Prose::figure_from(std::size_t token) const {
  const auto found = std::ranges::find(figures, token, &Figure::begin);
  return found != figures.end() ? &*found : nullptr;
}

}  // namespace dst::model::grounding
