#include "read/parse/grammar.h"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>

#include "base/parse.h"

namespace dst::read {
namespace {

using Text = std::string_view;

void require_of_rules(bool holds, const char* fault, Text where) {
  if (!holds) throw std::logic_error(std::string(fault) + ": " + std::string(where));
}

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_blank(char letter) { return letter == ' ' || letter == '\n'; }

Text take_token(Text& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  std::size_t size = 0;
  while (size < text.size() && !is_blank(text[size])) ++size;
  const Text token = text.substr(0, size);
  text.remove_prefix(size);
  return token;
}

// A rule runs on over indented lines.
Text take_rule(Text& text) {
  std::size_t end = text.find('\n');
  while (end != Text::npos && end + 1 < text.size() && text[end + 1] == ' ')
    end = text.find('\n', end + 1);
  const Text rule = text.substr(0, end);
  text.remove_prefix(std::min(text.size(), rule.size() + 1));
  return rule;
}

// Moves the end of a list into memory that lasts.
template <class Part>
std::span<const Part> pack(std::vector<Part>& parts, std::pmr::memory_resource& memory,
                           std::size_t from = 0) {
  const std::size_t size = parts.size() - from;
  if (size == 0) return {};
  Part* packed = std::pmr::polymorphic_allocator<Part>(&memory).allocate(size);
  std::uninitialized_copy_n(parts.data() + from, size, packed);
  parts.resize(from);
  return {packed, size};
}

class ExpressionReader {
 public:
  ExpressionReader(Text text, Rule& rule, std::span<const Text> constructors,
                   std::vector<Text>& names, std::vector<Expression>& arguments,
                   std::pmr::memory_resource& memory)
      : text_(text),
        rule_(rule),
        constructors_(constructors),
        names_(names),
        arguments_(arguments),
        memory_(memory) {}

  void read_all() {
    skip_blanks();
    if (!text_.starts_with('+') && !text_.starts_with('-')) rule_.meaning = read();
    rule_.names = pack(names_, memory_);
    const Text cost = take_token(text_);
    if (cost.empty()) return;
    rule_.cost = parse_number<int>(cost.substr(1)).value() * (cost[0] == '-' ? -1 : 1);
  }

 private:
  void skip_blanks() {
    while (!text_.empty() && is_blank(text_.front())) text_.remove_prefix(1);
  }

  bool take(char mark) {
    skip_blanks();
    if (!text_.starts_with(mark)) return false;
    text_.remove_prefix(1);
    return true;
  }

  Text take_until(Text marks) {
    const Text taken(text_.begin(), std::ranges::find_first_of(text_, marks));
    text_.remove_prefix(taken.size());
    return taken;
  }

  Expression read() {
    Expression read;
    if (take('@')) read.about = Expression::About::first;
    if (take('!')) read.about = Expression::About::none;
    if (take('"')) {
      read.kind = Expression::Kind::label;
      read.text = take_until("\"");
      take('"');
      return read;
    }
    read.text = take_until("(), \n");
    require_of_rules(!read.text.empty(), "a meaning is cut short", text_);
    if (is_capital(read.text[0])) {
      read.kind = Expression::Kind::part;
      read.index = names_.size();
      names_.push_back(read.text);
      return read;
    }
    const auto found = std::ranges::lower_bound(constructors_, read.text);
    require_of_rules(found != constructors_.end() && *found == read.text && take('('),
                     "no such constructor", read.text);
    read.kind = Expression::Kind::call;
    read.index = static_cast<std::size_t>(found - constructors_.begin());
    const std::size_t first = arguments_.size();
    while (!take(')')) {
      arguments_.push_back(this->read());
      take(',');
    }
    read.arguments = pack(arguments_, memory_, first);
    return read;
  }

  Text text_;
  Rule& rule_;
  std::span<const Text> constructors_;
  std::vector<Text>& names_;
  std::vector<Expression>& arguments_;
  std::pmr::memory_resource& memory_;
};

}  // namespace

// The lists of the rule that is being read.
struct Grammar::Draft {
  std::vector<Text> words;
  std::vector<Symbol> symbols;
  std::vector<Item> items;
  std::vector<std::size_t> places;
  std::vector<Text> names;
  std::vector<Expression> arguments;
};

Grammar::Grammar(std::span<const Text> texts, std::span<const Text> categories,
                 std::size_t meaningful, std::span<const Text> constructors) {
  for (const Text category : categories) intern(category);
  Draft draft;
  for (Text text : texts) {
    while (!text.empty()) {
      const Text rule = take_rule(text);
      if (!rule.empty() && rule[0] != '#') add_rule(rule, constructors, draft);
    }
  }
  by_symbol_.resize(symbols_.size());
  for (const Pattern& pattern : patterns_) {
    for (std::size_t index = 0; index < pattern.items.size(); ++index) {
      const Item& item = pattern.items[index];
      if (item.kind != Item::Kind::phrase) continue;
      for (const Text word : item.words) by_word_[word].push_back({&pattern, index});
      for (const Symbol symbol : item.symbols) by_symbol_[symbol].push_back({&pattern, index});
      if (!item.optional) break;
    }
  }
  check_traces(categories.size(), meaningful);
}

std::span<const Opening> Grammar::opened_by(Text word) const {
  const auto found = by_word_.find(word);
  return found == by_word_.end() ? std::span<const Opening>() : found->second;
}

Symbol Grammar::intern(Text name) {
  return symbols_.try_emplace(name, symbols_.size()).first->second;
}

void Grammar::add_rule(Text text, std::span<const Text> constructors, Draft& draft) {
  const Text whole = text;
  Rule& rule = rules_.emplace_back(Rule{intern(take_token(text))});
  require_of_rules(take_token(text) == "=", "a rule lacks its sign", whole);
  const std::size_t first = patterns_.size();
  patterns_.push_back({&rule});
  for (Text token = take_token(text); !token.empty(); token = take_token(text)) {
    if (token == ":") {
      ExpressionReader(text, rule, constructors, draft.names, draft.arguments, memory_).read_all();
      break;
    }
    if (token == ";") {
      patterns_.back().items = pack(draft.items, memory_);
      patterns_.push_back({&rule});
      continue;
    }
    draft.items.push_back(compile_item(token, draft));
  }
  patterns_.back().items = pack(draft.items, memory_);
  for (std::size_t index = first; index < patterns_.size(); ++index) {
    Pattern& pattern = patterns_[index];
    for (Text name : rule.names) {
      int earlier = 0;
      if (name.back() == '2' || name.back() == '3') {
        earlier = name.back() - '1';
        name.remove_suffix(1);
      }
      const Symbol symbol = intern(name);
      const auto place = std::ranges::find_if(pattern.items, [&](const Item& item) {
        return std::ranges::count(item.symbols, symbol) > 0 && earlier-- == 0;
      });
      draft.places.push_back(place == pattern.items.end()
                                 ? Pattern::absent
                                 : static_cast<std::size_t>(place - pattern.items.begin()));
    }
    pattern.places = pack(draft.places, memory_);
  }
}

Item Grammar::compile_item(Text text, Draft& draft) {
  using enum Item::Kind;
  Item item;
  item.optional = text.ends_with('?');
  if (item.optional) text.remove_suffix(1);
  constexpr std::pair<Text, Item::Kind> marks[] = {{",", comma},          {"^", attachment},
                                                   {"~", after_singular}, {"~s", after_plural},
                                                   {"!", not_a_name},     {"&", before_participle}};
  for (const auto& [mark, kind] : marks) {
    if (text == mark) return {kind, item.optional};
  }
  if (text.starts_with('[')) {
    item.kind = text[1] == '!' ? not_after : after;
    text = text.substr(item.kind == after ? 1 : 2);
    text.remove_suffix(1);
  }
  while (!text.empty()) {
    const Text choice = text.substr(0, text.find('|'));
    text.remove_prefix(std::min(text.size(), choice.size() + 1));
    if (is_capital(choice[0])) {
      draft.symbols.push_back(intern(choice));
    } else {
      draft.words.push_back(choice);
    }
  }
  item.words = pack(draft.words, memory_);
  item.symbols = pack(draft.symbols, memory_);
  return item;
}

// Each word leaves a trace: a part that means something must be used by its rule.
void Grammar::check_traces(std::size_t categories, std::size_t meaningful) const {
  std::vector<bool> defined(symbols_.size());
  std::fill_n(defined.begin(), categories, true);
  std::vector<bool> means(symbols_.size());
  std::fill_n(means.begin(), meaningful, true);
  for (const Rule& rule : rules_) {
    defined[rule.symbol] = true;
    if (rule.meaning.kind != Expression::Kind::nothing) means[rule.symbol] = true;
  }
  const auto name_of = [&](Symbol symbol) {
    return std::ranges::find(symbols_, symbol, [](const auto& pair) { return pair.second; })->first;
  };
  for (const auto& [name, symbol] : symbols_) require_of_rules(defined[symbol], "no rule", name);
  for (const Pattern& pattern : patterns_) {
    for (std::size_t index = 0; index < pattern.items.size(); ++index) {
      for (const Symbol symbol : pattern.items[index].symbols) {
        if (!means[symbol] || std::ranges::count(pattern.places, index) > 0) continue;
        require_of_rules(
            false, "a part leaves no trace",
            std::string(name_of(symbol)) + " in " + std::string(name_of(pattern.rule->symbol)));
      }
    }
  }
}

}  // namespace dst::read
