#include "text/tokens.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/error.h"
#include "text/unicode.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::text {
namespace {

using Kind = Token::Kind;

bool is_among(char32_t c, std::u32string_view set) { return set.find(c) != set.npos; }
bool is_apostrophe(char32_t c) { return is_among(c, U"'’‘´ʼ"); }
bool is_double_quote(char32_t c) { return is_among(c, U"\"“”„«»"); }

bool is_blank(char32_t c) {
  if (c < 0x80) return c <= ' ' || c == 0x7F;
  return (U_GET_GC_MASK(static_cast<UChar32>(c)) & (U_GC_Z_MASK | U_GC_CC_MASK)) != 0;
}

bool is_alphanumeric(char32_t c) {
  if (c < 0x80) return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  return !is_apostrophe(c) &&
         (U_GET_GC_MASK(static_cast<UChar32>(c)) & (U_GC_L_MASK | U_GC_N_MASK)) != 0;
}

// Accents and invisible characters, such as a soft hyphen, do not split a word.
bool continues_word(char32_t c) {
  return is_alphanumeric(c) || (c >= 0x80 && (U_GET_GC_MASK(static_cast<UChar32>(c)) &
                                              (U_GC_M_MASK | U_GC_CF_MASK)) != 0);
}

// What "n't" is written after, where that is not the verb itself.
constexpr std::pair<std::string_view, std::string_view> negated_verbs[] = {
    {"ca", "can"}, {"wo", "will"}, {"sha", "shall"}, {"ai", "am"}};

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view text) : text_(text) {}

  std::vector<Token> run() && {
    while (at_ < text_.size()) {
      check_interrupts();
      const Character c = character_at(text_, at_);
      if (is_blank(c.code)) {
        at_ = c.end;
      } else if (starts_number()) {
        read_number();
      } else if (is_alphanumeric(c.code)) {
        read_word();
      } else if (!read_quoted(c)) {
        read_symbol(c);
      }
    }
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] char32_t code_at(std::size_t offset) const {
    return character_at(text_, offset).code;
  }

  [[nodiscard]] std::size_t digits_at(std::size_t offset) const {
    std::size_t count = 0;
    while (is_digit(code_at(offset + count))) ++count;
    return count;
  }

  [[nodiscard]] bool touches_previous() const {
    return !tokens_.empty() && tokens_.back().end == at_;
  }

  [[nodiscard]] bool touches_word() const {
    return touches_previous() && tokens_.back().kind != Kind::symbol;
  }

  [[nodiscard]] std::string folded_until(std::size_t end) const {
    return fold(text_.substr(at_, end - at_));
  }

  void emit(Kind kind, std::string text, std::size_t end) {
    if (!text.empty() || kind == Kind::quoted) tokens_.push_back({kind, std::move(text), at_, end});
    at_ = end;
  }

  [[nodiscard]] bool digits_follow(char mark, std::size_t offset) const {
    return code_at(offset) == static_cast<char32_t>(mark) && digits_at(offset + 1) > 0;
  }

  [[nodiscard]] bool starts_number() const {
    const bool after_word_or_dot = touches_word() || (at_ > 0 && text_[at_ - 1] == '.');
    return is_digit(code_at(at_)) || (digits_follow('.', at_) && !after_word_or_dot);
  }

  // The parts of "13.10.2025" are three numbers, and "2023,2024" is two.
  void read_number() {
    const std::size_t leading = digits_at(at_);
    const bool after_dot = touches_previous() && tokens_.back().text == ".";
    std::size_t end = at_ + leading;
    if (leading <= 3 && text_[at_] != '0' && !after_dot) {
      while (code_at(end) == ',' && digits_at(end + 1) == 3) end += 4;
    }
    if (digits_follow('.', end) && !after_dot) {
      const std::size_t decimal_end = end + 1 + digits_at(end + 1);
      if (leading == 0 || !digits_follow('.', decimal_end)) end = decimal_end;
    }
    if (end == at_ + leading && is_alphanumeric(code_at(end))) return read_word();
    emit(Kind::number, folded_until(end), end);
    const Character mark = character_at(text_, end);
    const std::size_t ending_end = letters_end(mark.end);
    if (is_apostrophe(mark.code) && folded_until(ending_end) == "'s") {
      emit(Kind::word, "'s", ending_end);
    }
  }

  [[nodiscard]] std::size_t letters_end(std::size_t offset) const {
    for (Character c = character_at(text_, offset); continues_word(c.code);
         c = character_at(text_, offset)) {
      offset = c.end;
    }
    return offset;
  }

  void read_word() {
    std::size_t end = letters_end(at_);
    for (Character mark = character_at(text_, end);
         is_apostrophe(mark.code) && is_alphanumeric(code_at(mark.end));
         mark = character_at(text_, end)) {
      const std::size_t ending_end = letters_end(mark.end);
      const std::string ending = fold(text_.substr(mark.end, ending_end - mark.end));
      if (ending == "t" && end - at_ > 1 && (text_[end - 1] == 'n' || text_[end - 1] == 'N')) {
        return emit_negated(end - 1, ending_end);
      }
      if (is_one_of(ending, "s d m re ve ll")) {
        emit(Kind::word, folded_until(end), end);
        return emit(Kind::word, "'" + ending, ending_end);
      }
      end = ending_end;
    }
    emit(Kind::word, folded_until(end), end);
  }

  void emit_negated(std::size_t verb_end, std::size_t end) {
    std::string verb = folded_until(verb_end);
    for (const auto& [written, meant] : negated_verbs) {
      if (verb == written) verb = meant;
    }
    emit(Kind::word, std::move(verb), verb_end);
    emit(Kind::word, "not", end);
  }

  // Where the quotation that opens with `opener` ends, and what it holds.
  [[nodiscard]] std::optional<Token> quotation(Character opener) const {
    const bool single = is_apostrophe(opener.code);
    const auto is_quote = single ? is_apostrophe : is_double_quote;
    std::optional<Token> found;
    std::string inner;
    char32_t previous = opener.code;
    for (std::size_t at = opener.end; at < text_.size();) {
      Character c = character_at(text_, at);
      const Character next = character_at(text_, c.end);
      const std::string_view typed = text_.substr(at, c.end - at);
      if (is_quote(c.code) && next.code == c.code) {
        c = next;
      } else if (is_quote(c.code) && !(single && is_alphanumeric(next.code))) {
        found = Token{Kind::quoted, inner, at_, c.end};
        // The apostrophe of "fish n' chips" closes only if nothing later does.
        if (!single || !(inner.ends_with(" n") || inner.ends_with(" N"))) break;
      } else if (is_quote(c.code) && !continues_word(previous)) {
        break;  // Another quotation opens.
      }
      inner += typed;
      previous = c.code;
      at = c.end;
    }
    return found;
  }

  bool read_quoted(Character opener) {
    if (!(is_apostrophe(opener.code) || is_double_quote(opener.code)) || touches_word()) {
      return false;
    }
    std::optional<Token> quoted = quotation(opener);
    if (quoted) emit(Kind::quoted, std::move(quoted->text), quoted->end);
    return quoted.has_value();
  }

  void read_symbol(Character c) {
    const std::size_t end =
        is_one_of(text_.substr(at_, 2), ">= <= <> !=") && at_ + 2 <= text_.size() ? at_ + 2 : c.end;
    emit(Kind::symbol, folded_until(end), end);
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<Token> tokens_;
};

void add_word(std::string& key, std::string_view word) {
  if (!key.empty() && !word.empty()) key += ' ';
  key += word;
}

// "don't" has the key of "dont".
void close_negation(std::string& key, std::string_view verb) {
  for (const auto& [written, meant] : negated_verbs) {
    if (verb == meant) key.replace(key.size() - verb.size(), verb.size(), written);
  }
  key += "nt";
}

std::string without_marks(std::string text) {
  std::erase_if(text, [](char c) { return c == '\'' || c == ','; });
  return text;
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) { return Tokenizer(text).run(); }

std::string value_key(std::span<const Token> tokens) {
  std::string key;
  const Token* previous = nullptr;
  for (const Token& token : tokens) {
    const bool contracted = previous != nullptr && previous->end == token.begin &&
                            previous->kind != Kind::symbol && token.kind == Kind::word &&
                            (token.text == "not" || token.text.starts_with('\''));
    if (token.kind == Kind::quoted) {
      add_word(key, value_key(token.text));
    } else if (token.kind == Kind::symbol) {
      if (token.text == "&") add_word(key, "and");
      if (token.text == "+" || token.text == "#") add_word(key, token.text);
    } else if (contracted && token.text == "not") {
      close_negation(key, previous->text);
    } else if (contracted) {
      key += without_marks(token.text);
    } else {
      add_word(key, without_marks(token.text));
    }
    previous = &token;
  }
  return key;
}

std::string value_key(std::string_view text) { return value_key(tokenize(text)); }

}  // namespace dst::text
