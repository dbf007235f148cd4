// The rules of a language, compiled for the chart. language/en/rules/rules.h gives the notation.
#pragma once

#include <cstddef>
#include <deque>
#include <memory_resource>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace dst::read {

// A kind of phrase. The first few are the look-up's categories, in their order.
using Symbol = std::size_t;

struct Item {
  enum class Kind {
    phrase,  // One of `words` or `symbols`.
    comma,
    attachment,
    after_singular,
    after_plural,
    after,      // One of `words`.
    not_after,  // None of them.
    not_a_name,
    before_participle,
  };

  Kind kind = Kind::phrase;
  bool optional = false;
  std::span<const std::string_view> words;
  std::span<const Symbol> symbols;
};

struct Expression {
  enum class Kind { nothing, label, part, call };
  // Whose rows it speaks of: those of its rule, of the call's first argument, or of nothing.
  enum class About { same, first, none };

  Kind kind = Kind::nothing;
  About about = About::same;
  std::string_view text;  // A label, or a constructor's name.
  std::size_t index = 0;  // Of the part's name in Rule::names, or of the constructor.
  std::span<const Expression> arguments;
};

struct Rule {
  Symbol symbol = 0;
  int cost = 0;
  Expression meaning;
  std::span<const std::string_view> names;  // Of the parts that `meaning` uses.
};

struct Pattern {
  static constexpr std::size_t absent = 255;

  const Rule* rule = nullptr;
  std::span<const Item> items;
  std::span<const std::size_t> places;  // The item that each of the rule's names stands for.
};

// A pattern, entered at one of the items that it can begin with.
struct Opening {
  const Pattern* pattern;
  std::size_t item;
};

class Grammar {
 public:
  // Throws std::logic_error on a fault in the rules, such as a part whose meaning is not used.
  // The categories after the `meaningful` ones are as small words.
  Grammar(std::span<const std::string_view> texts, std::span<const std::string_view> categories,
          std::size_t meaningful, std::span<const std::string_view> constructors);

  [[nodiscard]] Symbol symbol(std::string_view name) const { return symbols_.at(name); }
  [[nodiscard]] std::size_t symbol_count() const { return symbols_.size(); }
  [[nodiscard]] std::span<const Opening> opened_by(Symbol symbol) const {
    return by_symbol_[symbol];
  }
  [[nodiscard]] std::span<const Opening> opened_by(std::string_view word) const;

 private:
  struct Draft;

  Symbol intern(std::string_view name);
  void add_rule(std::string_view text, std::span<const std::string_view> constructors,
                Draft& draft);
  Item compile_item(std::string_view text, Draft& draft);
  void check_traces(std::size_t categories, std::size_t meaningful) const;

  // Every connection compiles the rules, so their many short lists are packed into this.
  std::pmr::monotonic_buffer_resource memory_{std::size_t{1} << 20U};
  std::deque<Rule> rules_;
  std::deque<Pattern> patterns_;
  std::unordered_map<std::string_view, Symbol> symbols_;
  std::unordered_map<std::string_view, std::vector<Opening>> by_word_;
  std::vector<std::vector<Opening>> by_symbol_;
};

}  // namespace dst::read
