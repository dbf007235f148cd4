#include "lens/files/keys.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>
#include <utility>

#include "base/error.h"
#include "base/parse.h"
#include "base/strings.h"
#include "lens/files/yaml_lines.h"
#include "lens/limits.h"
#include "lens/names.h"
#include "lens/typed_text.h"

namespace dst::lens {
namespace {

constexpr std::string_view comma_hint =
    "; quote text that holds a comma, and put a list in brackets";

// As a list's items do when they are indented unevenly, or have no space after their dashes.
bool holds_a_dash(std::string_view text) {
  return std::ranges::any_of(std::array{" -", " –", " •"}, [&](const char* dash) {
    return text.find(dash) != std::string_view::npos;
  });
}

std::optional<bool> as_boolean(const std::string& text) {
  const std::string word = lower(text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

}  // namespace

Keys::Keys(NodePtr node, std::string file, std::string path, Report& report)
    : node_(std::move(node)), file_(std::move(file)), path_(std::move(path)), report_(&report) {
  check_interrupts();
  if (node_->kind == Node::Kind::map || node_->kind == Node::Kind::null) return;
  report.fault(place(), (path_.empty() ? "the file" : in_quotes(path_)) + " must be a map of keys");
}

Place Keys::place() const { return {file_, node_->line}; }

Place Keys::place(const std::string& key) const {
  for (const auto& [name, value] : node_->entries) {
    if (name->text == key) return {file_, name->line};
  }
  return place();
}

std::vector<std::string> Keys::present() const {
  std::vector<std::string> keys;
  for (const auto& [name, value] : node_->entries) keys.push_back(name->text);
  return keys;
}

std::string Keys::path_to(const std::string& key) const {
  return path_.empty() ? key : path_ + "." + key;
}

void Keys::fault(const std::string& key, const std::string& problem) const {
  report_->fault(place(key), in_quotes(path_to(key)) + " " + problem);
}

NodePtr Keys::node(const std::string& key) {
  check_interrupts();
  add_once(known_, key);
  for (const auto& [name, value] : node_->entries) {
    if (name->text == key && value->kind != Node::Kind::null) return value;
  }
  return nullptr;
}

Text Keys::scalar(const Node& node, const std::string& key) const {
  const Place where{file_, node.line};
  if (node.kind == Node::Kind::list || node.kind == Node::Kind::map) {
    report_->fault(where,
                   in_quotes(path_to(key)) +
                       " must be text; quote it if it holds a colon or starts with a bracket");
  }
  return {as_seen(node.text), where};
}

Text Keys::text(const std::string& key) {
  const NodePtr value = node(key);
  return value ? scalar(*value, key) : Text{"", place()};
}

Text Keys::required(const std::string& key) {
  Text found = text(key);
  const NodePtr value = node(key);
  const bool reported = (value && value->kind != Node::Kind::scalar) ||
                        node_->kind == Node::Kind::scalar || node_->kind == Node::Kind::list;
  if (!found && !reported) fault(key, "is required");
  return found;
}

Text Keys::any_of(const std::vector<std::string>& spellings) {
  Text found{"", place()};
  for (const std::string& key : spellings) {
    Text value = text(key);
    if (!value) continue;
    if (found && found.value != value.value) {
      fault(key, "is another spelling of " + in_quotes(spellings.front()) + "; keep one");
    }
    found = std::move(value);
  }
  return found;
}

std::vector<Text> Keys::texts(const std::string& key) {
  const NodePtr value = node(key);
  if (!value) return {};
  std::vector<Text> found;
  for (const NodePtr& item : value->kind == Node::Kind::list ? value->items : std::vector{value}) {
    if (Text one = scalar(*item, key)) found.push_back(std::move(one));
  }
  return found;
}

std::vector<std::string> Keys::strings(const std::string& key) {
  std::vector<std::string> values;
  for (Text& one : texts(key)) values.push_back(std::move(one.value));
  return values;
}

std::vector<NodePtr> Keys::items(const std::string& key) {
  const NodePtr value = node(key);
  if (!value) return {};
  if (value->kind == Node::Kind::list) return value->items;
  const bool has_lines = trim(value->text).find('\n') != std::string::npos;
  if (!value->bare && !has_lines) return {value};
  std::vector<NodePtr> parts;
  for (std::string& part : split_list(value->text)) {
    check_interrupts();
    parts.push_back(std::make_shared<const Node>(
        Node{Node::Kind::scalar, value->line, std::move(part), value->bare}));
    if (parts.size() > limit::yaml_keys) return {value};
  }
  return parts;
}

std::vector<Text> Keys::names(const std::string& key) {
  std::vector<Text> found;
  for (const NodePtr& item : items(key)) {
    if (Text one = scalar(*item, key)) found.push_back(std::move(one));
  }
  return found;
}

std::vector<std::string> Keys::words(const std::string& key) {
  std::vector<std::string> found;
  for (const NodePtr& item : items(key)) {
    Text word = scalar(*item, key);
    const bool quoted_list = item == node(key) && split_list(word.value).size() > 1;
    if (quoted_list || (item->bare && holds_a_dash(word.value))) {
      report_->slip(word.place, in_quotes(path_to(key)) + " has " + in_quotes(word.value) +
                                    " as one item; write several as [a, b], or one as [\"a, b\"]");
    }
    if (word) found.push_back(std::move(word.value));
  }
  return found;
}

std::map<std::string, std::string> Keys::pairs(const std::string& key) {
  const Keys inner = map(key);
  std::map<std::string, std::string> found;
  for (const auto& [name, value] : inner.node_->entries) {
    if (value->kind != Node::Kind::scalar) {
      inner.fault(name->text, "must be text" + std::string(comma_hint));
    } else if (name->bare && name->text.starts_with("sql") &&
               looks_like_restriction(name->text + ": " + value->text)) {
      inner.fault(name->text, "is indented too far");
    } else {
      found[name->text] = value->bare ? as_seen(value->text) : value->text;
    }
  }
  return found;
}

bool Keys::flag(const std::string& key) {
  const Text value = text(key);
  const std::optional<bool> truth = as_boolean(value.value);
  if (value && !truth) fault(key, "must be true or false");
  return truth.value_or(false);
}

std::optional<double> Keys::number(const std::string& key, int least, int most) {
  const std::string digits = text(key).value;
  if (digits.empty()) return std::nullopt;
  const std::optional<double> value = parse_number<double>(plain_number(digits).value_or(digits));
  if (value && *value >= least && *value <= most) return value;
  fault(key, "must be a number from " + std::to_string(least) + " to " + std::to_string(most));
  return std::nullopt;
}

std::optional<int> Keys::integer(const std::string& key, int least, int most) {
  const std::optional<double> value = number(key, least, most);
  if (!value) return std::nullopt;
  if (*value != std::floor(*value)) fault(key, "must be a whole number");
  if (const std::string typed = text(key).value; typed.ends_with(".000")) {
    report_->slip(place(key),
                  in_quotes(path_to(key)) + " could mean thousands; leave out the point");
  }
  return static_cast<int>(*value);
}

std::string Keys::choice(const std::string& key, const std::vector<std::string>& words) {
  const Text value = text(key);
  std::string word = lower(value.value);
  if (word.empty() || contains(words, word)) return word;
  // A YAML 1.1 writer saves an unquoted `off` as false.
  if (as_boolean(word) == false && contains(words, "off")) return "off";
  std::vector<std::string> valid = words;
  std::erase(valid, "");
  fault(key, "cannot be " + in_quotes(value.value) + suggestion(word, valid));
  return "";
}

Keys Keys::child(const NodePtr& node, const std::string& key) const {
  return {node, file_, path_to(key), *report_};
}

Keys Keys::map(const std::string& key) {
  const NodePtr value = node(key);
  return child(value ? value : std::make_shared<const Node>(Node{.line = node_->line}), key);
}

std::vector<NodePtr> Keys::list(const std::string& key) {
  const NodePtr value = node(key);
  if (!value) return {};
  if (value->kind != Node::Kind::list) fault(key, "must be a list");
  return value->items;
}

std::vector<Keys> Keys::maps(const std::string& key) {
  std::vector<Keys> found;
  for (const NodePtr& item : list(key)) found.push_back(child(item, key));
  return found;
}

bool Keys::is_set(const std::string& key) {
  const NodePtr value = node(key);
  return value && !(value->text.empty() && value->items.empty() && value->entries.empty());
}

void Keys::ignored(const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    if (is_set(key)) report_->notice(place(key), in_quotes(path_to(key)) + " is ignored");
  }
}

void Keys::unsupported(const std::vector<std::string>& keys) {
  for (const std::string& key : keys) {
    if (is_set(key)) fault(key, "is not supported");
  }
}

void Keys::finish(void (Report::*how)(const Place&, const std::string&)) const {
  int line = 0;
  for (const auto& [name, value] : node_->entries) {
    check_interrupts();
    const int previous_line = std::exchange(line, name->line);
    if (contains(known_, name->text)) continue;
    std::string hint = suggestion(name->text, known_);
    if (value->kind == Node::Kind::null && name->line == previous_line) hint = comma_hint;
    if (!path_.empty() && looks_like_restriction(name->text + ":"))
      hint = "; check its indentation";
    (report_->*how)({file_, name->line},
                    "unrecognized key " + in_quotes(path_to(name->text)) + hint);
  }
}

}  // namespace dst::lens
