// certified_answers.yaml and evals/cases.yaml.
#include "lens/files/examples.h"

#include <nlohmann/json.hpp>
#include <set>

#include "base/json.h"
#include "base/strings.h"
#include "lens/files/specs.h"
#include "lens/files/typed_sql.h"
#include "lens/names.h"
#include "lens/typed_text.h"

namespace dst::lens {
namespace {

using Json = nlohmann::json;

std::vector<std::string> slot_kinds() { return {"date_range", "date", "enum", "number"}; }

Json to_json(const Node& node) {
  if (node.kind == Node::Kind::null) return nullptr;
  if (node.kind == Node::Kind::scalar) return node.text;
  Json json = node.kind == Node::Kind::list ? Json::array() : Json::object();
  for (const NodePtr& item : node.items) json.push_back(to_json(*item));
  for (const auto& [key, value] : node.entries) json[key->text] = to_json(*value);
  return json;
}

std::string read_verified_value(Keys& entry) {
  const Keys recorded = entry.map("verified_value");
  const std::vector<std::string> keys = recorded.present();
  if (keys.empty()) return "";
  if (!contains(keys, "value") && !contains(keys, "rows") && !contains(keys, "row_count")) {
    entry.report().slip(recorded.place(), "\"verified_value\" needs value, rows or row_count");
  }
  if (contains(keys, "status")) {
    entry.report().slip(recorded.place("status"), "\"verified_value.status\" is indented too far");
  }
  return print_json(to_json(*entry.node("verified_value")));
}

std::map<std::string, Slot> read_slots(Keys slots) {
  std::map<std::string, Slot> found;
  for (const std::string& name : slots.present()) {
    if (!is_plain_name(name)) {
      slots.fault(name, "must be lower-case letters, digits and underscores");
    }
    Keys keys = slots.map(name);
    keys.required("type");
    Slot& slot = found[name];
    slot.kind = keys.choice<Slot::Kind>("type", slot_kinds()).value_or(slot.kind);
    slot.values = keys.words("values");
    const bool listed = slot.kind == Slot::Kind::enumeration;
    if (listed == slot.values.empty()) {
      keys.fault("values", listed ? "is required for type: enum" : "is only for type: enum");
    }
    keys.finish();
  }
  return found;
}

struct Placeholder {
  std::string slot;
  std::string part;  // "start" in {span.start}.
};

// Braces inside a quoted SQL string, as in an array constant, are not placeholders.
std::vector<Placeholder> find_placeholders(const std::string& text, bool is_sql) {
  std::vector<Placeholder> found;
  bool quoted = false;
  std::size_t open = std::string::npos;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (is_sql && text[i] == '\'') quoted = !quoted;
    if (is_sql && !quoted && text.compare(i, 2, "--") == 0) {
      i = std::min(text.find('\n', i), text.size() - 1);
    }
    if (quoted) continue;
    if (text[i] == '{') open = i;
    if (text[i] != '}' || open == std::string::npos) continue;
    const std::string inner = text.substr(open + 1, i - open - 1);
    const std::size_t dot = inner.find('.');
    found.push_back({inner.substr(0, dot), dot == std::string::npos ? "" : inner.substr(dot + 1)});
    open = std::string::npos;
  }
  return found;
}

void check_placeholders(const Keys& keys, const CertifiedAnswer& answer) {
  std::vector<std::string> declared;
  for (const auto& [name, slot] : answer.slots) declared.push_back(name);
  const auto is_declared = [&](const std::string& key, const std::string& name) {
    if (answer.slots.contains(name)) return true;
    keys.fault(key, "uses {" + name + "}, which is not a slot" + suggestion(name, declared));
    return false;
  };

  for (const Placeholder& use : find_placeholders(answer.question, false)) {
    if (is_plain_name(use.slot)) is_declared("question", use.slot);
  }
  std::set<std::string> used;
  for (const Placeholder& use : find_placeholders(answer.sql, true)) {
    if (!is_declared("sql", use.slot)) continue;
    used.insert(use.slot);
    if (answer.slots.at(use.slot).kind != Slot::Kind::date_range) {
      if (!use.part.empty()) keys.fault("sql", "must use {" + use.slot + "} as it stands");
    } else if (use.part != "start" && use.part != "end") {
      keys.fault("sql", "must use {" + use.slot + ".start} and {" + use.slot + ".end}");
    }
  }
  for (const std::string& name : declared) {
    if (!used.contains(name)) keys.fault("sql", "does not use {" + name + "} outside quotes");
  }
}

bool is_number(std::string_view text) {
  const auto digits = [](std::string_view part) {
    return !part.empty() && part.find_first_not_of("0123456789") == std::string_view::npos;
  };
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::size_t point = text.find('.');
  return digits(text.substr(0, point)) &&
         (point == std::string_view::npos || digits(text.substr(point + 1)));
}

// What the value should have been, or empty if it fits.
std::string misfit(const Slot& slot, const std::string& value) {
  switch (slot.kind) {
    case Slot::Kind::date_range:
      return read_date_range(value) ? "" : "YYYY, YYYY-Qn, YYYY-MM or YYYY-MM-DD/YYYY-MM-DD";
    case Slot::Kind::date:
      return calendar::read_day(value) ? "" : "YYYY-MM-DD";
    case Slot::Kind::number:
      return is_number(value) ? "" : "a number";
    case Slot::Kind::enumeration:
      break;
  }
  const auto is_value = [&](const std::string& listed) { return same_name(listed, value); };
  return std::ranges::any_of(slot.values, is_value) ? "" : "one of the slot's values";
}

void read_bindings(Keys& entry, CertifiedAnswer& answer) {
  for (Keys& keys : entry.maps("sample_bindings")) {
    std::map<std::string, std::string>& binding = answer.sample_bindings.emplace_back();
    for (const auto& [name, slot] : answer.slots) {
      std::string& value = binding[name] = keys.required(name).value;
      if (slot.kind == Slot::Kind::number) value = plain_number(value).value_or(value);
      const std::string expected = value.empty() ? "" : misfit(slot, value);
      if (!expected.empty()) keys.fault(name, "must be " + expected);
    }
    keys.finish();
  }
  if (!answer.slots.empty() && answer.sample_bindings.empty()) {
    entry.fault("sample_bindings", "is required with slots");
  }
}

// As a block where it has several lines, so that it reads as it was written.
std::string sql_yaml(const std::string& sql) {
  const auto is_odd = [](char c) { return c != '\n' && (c < ' ' || c > '~'); };
  if (sql.find('\n') == std::string::npos || std::ranges::any_of(sql, is_odd)) {
    return yaml_scalar(sql) + "\n";
  }
  std::string block = "|-\n    ";
  for (const char c : sql) block += c == '\n' ? "\n    " : std::string(1, c);
  return block + "\n";
}

std::string slots_yaml(const CertifiedAnswer& answer) {
  std::string yaml = "  slots:\n";
  for (const auto& [name, slot] : answer.slots) {
    yaml += "    " + yaml_scalar(name) + ": {type: " + slot_kinds()[static_cast<int>(slot.kind)] +
            (slot.values.empty() ? "" : ", values: " + yaml_list(slot.values)) + "}\n";
  }
  yaml += "  sample_bindings:\n";
  for (const auto& binding : answer.sample_bindings) {
    std::vector<std::string> pairs;
    pairs.reserve(binding.size());
    for (const auto& [name, value] : binding) {
      pairs.push_back(yaml_scalar(name) + ": " + yaml_scalar(value));
    }
    yaml += "    - {" + join(pairs, ", ") + "}\n";
  }
  return yaml;
}

}  // namespace

CertifiedAnswer read_certified_answer(Keys keys) {
  CertifiedAnswer answer{.file = keys.place().file, .line = keys.place().line};
  answer.question = keys.required("question").value;
  answer.sql = plain_sql(keys.required("sql"), keys.report(), &Report::warning).value;
  answer.retired = keys.choice("status", {"active", "retired"}) == "retired";
  answer.source = keys.text("source").value;
  answer.verified_by = keys.text("verified_by").value;
  answer.created_by = keys.text("created_by").value;
  answer.created_at = keys.text("created_at").value;
  answer.verified_value = read_verified_value(keys);
  answer.slots = read_slots(keys.map("slots"));
  if (!answer.slots.empty()) check_placeholders(keys, answer);
  read_bindings(keys, answer);
  keys.ignored({"verified_prose", "query"});
  keys.finish();
  return answer;
}

std::optional<Case> read_case(Keys keys) {
  Case found{.file = keys.place().file, .line = keys.place().line};
  found.question = keys.text("question").value;
  found.expect = keys.choice("expect", {"answer", "clarify", "refuse", "definition", "capability",
                                        "sql_request", "hand_off", "admin", "not_a_data_question"});
  found.term = keys.text("term").value;
  found.reference_sql =
      plain_sql(keys.text("reference_sql"), keys.report(), &Report::warning).value;
  const std::string status = keys.choice("status", {"candidate", "approved", "retired"});
  keys.text("source");  // These two are labels for people.
  keys.node("tags");
  keys.node("imported");

  if (!found.expect.empty() && keys.text("expected_sql")) {
    keys.fault("expected_sql",
               "cannot stand beside \"expect\"; \"reference_sql\" is scored by rows");
  }
  if (!found.reference_sql.empty() && !found.expect.empty() && found.expect != "answer") {
    keys.fault("reference_sql", "is only for a case that expects an answer");
  }
  keys.ignored({"expected_sql", "expected_answer"});
  keys.finish(&Report::warning);
  if (found.question.empty()) {
    keys.report().warning(keys.place(), "a case with no question is skipped");
    return std::nullopt;
  }
  if (!status.empty() && status != "approved") return std::nullopt;
  return found;
}

CertifiedAnswer parse_certified_answer(const std::string& entry, Report& report) {
  const NodePtr root = YamlReader(report).read("", entry);
  return root ? read_certified_answer(Keys(root, "", "", report)) : CertifiedAnswer();
}

std::string certified_answers_yaml(const std::vector<CertifiedAnswer>& answers) {
  std::string yaml;
  const auto add = [&](const std::string& key, const std::string& value) {
    if (!value.empty()) yaml += "  " + key + ": " + yaml_scalar(value) + "\n";
  };
  for (const CertifiedAnswer& answer : answers) {
    yaml += "- question: " + yaml_scalar(answer.question) + "\n";
    yaml += "  sql: " + sql_yaml(trim(answer.sql));
    add("status", answer.retired ? "retired" : "");
    add("source", answer.source);
    add("verified_by", answer.verified_by);
    add("created_by", answer.created_by);
    add("created_at", answer.created_at);
    if (!answer.verified_value.empty()) yaml += "  verified_value: " + answer.verified_value + "\n";
    if (!answer.slots.empty()) yaml += slots_yaml(answer);
  }
  return yaml;
}

}  // namespace dst::lens
