#include "lens/files/keys.h"

#include <charconv>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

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
  return {trim(node.text), where};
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

std::map<std::string, std::string> Keys::pairs(const std::string& key) {
  const Keys inner = map(key);
  std::map<std::string, std::string> found;
  for (const auto& [name, value] : inner.node_->entries) {
    if (value->kind == Node::Kind::scalar) {
      found[trim(name->text)] = value->text;
    } else {
      inner.fault(name->text, "must be text");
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
  double value = 0;
  const char* end = digits.data() + digits.size();
  const std::from_chars_result read = std::from_chars(digits.data(), end, value);
  if (read.ec == std::errc() && read.ptr == end && value >= least && value <= most) return value;
  fault(key, "must be a number from " + std::to_string(least) + " to " + std::to_string(most));
  return std::nullopt;
}

std::optional<int> Keys::integer(const std::string& key, int least, int most) {
  const std::optional<double> value = number(key, least, most);
  if (!value) return std::nullopt;
  if (*value != std::floor(*value)) fault(key, "must be a whole number");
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
  for (const auto& [name, value] : node_->entries) {
    check_interrupts();
    if (contains(known_, name->text)) continue;
    (report_->*how)({file_, name->line}, "unrecognized key " + in_quotes(path_to(name->text)) +
                                             suggestion(name->text, known_));
  }
}

}  // namespace dst::lens
