#include "query/forms/names/document.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/error.h"
#include "base/json.h"
#include "base/parse.h"
#include "base/strings.h"
#include "lens/names.h"
#include "query/check.h"
#include "text/decimal.h"
#include "text/words.h"

namespace dst::query {
namespace {

constexpr std::size_t max_name_bytes = 1024;
constexpr std::size_t max_echoed_bytes = 100;

// The library's parser keeps its own stack, so no depth of input makes it recurse.
class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit TreeBuilder(Json& root) : root_(root) {}

  bool null() override { return add(Json::Kind::null, "null"); }
  bool boolean(bool value) override { return add(Json::Kind::boolean, value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return number(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return number(std::to_string(value)); }
  bool number_float(number_float_t, const string_t& text) override { return number(text); }
  bool string(string_t& text) override { return add(Json::Kind::string, text); }
  bool binary(binary_t&) override { return false; }
  bool start_object(std::size_t) override { return open(Json::Kind::object); }
  bool start_array(std::size_t) override { return open(Json::Kind::array); }
  bool end_object() override { return end_array(); }

  bool end_array() override {
    open_.pop_back();
    return true;
  }

  bool key(string_t& name) override {
    key_ = name;
    return true;
  }

  bool parse_error(std::size_t byte, const std::string&,
                   const nlohmann::json::exception& fault) override {
    constexpr int overflow = 406;
    if (fault.id == overflow) {
      throw Error(sqlstate::limit_exceeded, "the request has a number of more than 308 digits");
    }
    throw Error(sqlstate::invalid_parameter,
                "the request is not JSON: see byte " + std::to_string(byte));
  }

 private:
  bool number(std::string text) { return add(Json::Kind::number, std::move(text)); }

  bool add(Json::Kind kind, std::string text) {
    check_interrupts();
    Json& node = open_.empty() ? root_ : open_.back()->items.emplace_back();
    node = {.kind = kind, .text = std::move(text), .key = std::exchange(key_, "")};
    return true;
  }

  bool open(Json::Kind kind) {
    if (open_.size() == max_request_depth) {
      throw Error(sqlstate::limit_exceeded, "the request nests arrays and objects more than " +
                                                std::to_string(max_request_depth) + " deep");
    }
    add(kind, "");
    open_.push_back(open_.empty() ? &root_ : &open_.back()->items.back());
    return true;
  }

  Json& root_;
  std::vector<Json*> open_;
  std::string key_;
};

void link_parents(Json& json) {
  for (Json& item : json.items) {
    item.parent = &json;
    link_parents(item);
  }
}

std::string hint_among(const std::string& typed, const Words& known) {
  const Words near = text::nearest(typed, known, 1);
  if (!near.empty()) return "Did you mean " + in_quotes(near.front()) + "?";
  Words quoted;
  for (const std::string& word : known) quoted.push_back(in_quotes(word));
  return "Use " + join_list(quoted, "or") + ".";
}

[[noreturn]] void fail_on_key(const Json& item, const Words& known) {
  const std::string hint = hint_among(item.key, known);
  item.parent->fail("unknown key " + as_typed(item.key), hint);
}

}  // namespace

std::string Json::place() const {
  if (parent == nullptr) return "";
  const std::string above = parent->place();
  if (parent->is(Kind::object)) return above.empty() ? key : above + "." + key;
  return above + "[" + std::to_string(this - parent->items.data()) + "]";
}

void Json::fail(const std::string& fault, std::string hint) const {
  const std::string where = parent == nullptr ? "" : " at " + place();
  throw Error(sqlstate::invalid_parameter, "invalid request" + where + ": " + fault,
              std::move(hint));
}

void Json::expected(const std::string& what) const {
  std::string found = is(Kind::string) ? as_typed(text) : text.substr(0, max_echoed_bytes);
  if (is(Kind::array)) found = "an array of " + std::to_string(items.size());
  if (is(Kind::object)) found = items.empty() ? "an empty object" : "an object";
  fail("expected " + what + ", but found " + found);
}

const Json* Json::find(std::string_view name) const {
  if (!is(Kind::object)) return nullptr;
  const auto found = std::ranges::find(items, name, &Json::key);
  return found == items.end() || found->is(Kind::null) ? nullptr : &*found;
}

const Json& Json::at(std::string_view name) const {
  const Json* found = find(name);
  if (found == nullptr) fail("the key " + in_quotes(name) + " is missing");
  return *found;
}

std::span<const Json> Json::list_at(std::string_view name) const {
  const Json* found = find(name);
  return found == nullptr ? std::span<const Json>() : found->list();
}

bool Json::flag_at(std::string_view name) const {
  const Json* found = find(name);
  if (found != nullptr && !found->is(Kind::boolean)) found->expected("true or false");
  return found != nullptr && found->text == "true";
}

void Json::allow_keys(const Words& names) const {
  if (!is(Kind::object)) expected("an object");
  for (const Json& item : items) {
    if (!lens::contains(names, item.key)) fail_on_key(item, names);
  }
}

const Json& Json::head(const Words& names, const std::string& what) const {
  if (!is(Kind::object) || items.empty()) expected(what);
  const Json* found = nullptr;
  for (const Json& item : items) {
    if (!lens::contains(names, item.key)) continue;
    if (found != nullptr) {
      fail(in_quotes(found->key) + " and " + in_quotes(item.key) + " cannot share an object");
    }
    found = &item;
  }
  if (found != nullptr) return *found;
  const auto misspelt = std::ranges::find_if(
      items, [&](const Json& item) { return !text::nearest(item.key, names, 1).empty(); });
  fail_on_key(misspelt == items.end() ? items.front() : *misspelt, names);
}

std::span<const Json> Json::list() const {
  if (!is(Kind::array)) expected("an array");
  if (items.size() > max_values) {
    throw Error(sqlstate::limit_exceeded, "the list at " + place() + " has more than " +
                                              std::to_string(max_values) + " items");
  }
  return items;
}

const std::string& Json::name() const {
  if (!is(Kind::string) || text.empty()) expected("a name");
  if (text.size() > max_name_bytes) {
    throw Error(sqlstate::limit_exceeded, "the name at " + place() + " is longer than " +
                                              std::to_string(max_name_bytes) + " bytes");
  }
  return text;
}

const std::string& Json::scalar() const {
  if (is(Kind::null)) fail("null is no value to compare with", "Use \"is null\".");
  if (is(Kind::array) || is(Kind::object)) expected("a string, a number, true or false");
  return text;
}

std::size_t Json::count(std::size_t least, std::size_t most) const {
  const auto decimal = is(Kind::number) ? text::Decimal::parse(text) : std::nullopt;
  const auto number = decimal ? parse_number<std::size_t>(decimal->text()) : std::nullopt;
  if (!number || *number < least || *number > most) {
    expected("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return *number;
}

std::size_t Json::one_of(const Words& words) const {
  if (!is(Kind::string)) expected("a string, such as " + in_quotes(words.front()));
  const std::string typed = join(split(lens::lower(text), ' '), " ");
  const auto found = std::ranges::find(words, typed);
  if (found == words.end()) fail(as_typed(text) + " has no meaning here", hint_among(typed, words));
  return static_cast<std::size_t>(found - words.begin());
}

void check_request_size(std::size_t bytes) {
  if (bytes <= max_request_bytes) return;
  throw Error(sqlstate::limit_exceeded,
              "the request is longer than " + std::to_string(max_request_bytes) + " bytes");
}

std::unique_ptr<const Json> parse_request(std::string_view text) {
  check_request_size(text.size());
  auto root = std::make_unique<Json>();
  TreeBuilder builder(*root);
  nlohmann::json::sax_parse(text, &builder);
  link_parents(*root);
  return root;
}

std::string print_request(const Json& json, const Replace& replace) {
  if (auto other = replace ? replace(json) : std::nullopt) return std::move(*other);
  if (json.is(Json::Kind::string)) return json_string(json.text);
  const bool keyed = json.is(Json::Kind::object);
  if (!keyed && !json.is(Json::Kind::array)) return json.text;
  Words items;
  for (const Json& item : json.items) {
    items.push_back((keyed ? json_string(item.key) + ": " : "") + print_request(item, replace));
  }
  return (keyed ? "{" : "[") + join(items, ", ") + (keyed ? "}" : "]");
}

std::string json_string(const std::string& text) { return print_json(text); }

std::string as_typed(std::string_view text) {
  if (text.size() <= max_echoed_bytes) return in_quotes(text);
  std::size_t end = max_echoed_bytes;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
  return in_quotes(std::string(text.substr(0, end)) + "...");
}

}  // namespace dst::query
