#include "lens/gate_settings.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <optional>

#include "base/parse.h"
#include "base/strings.h"

namespace dst::lens {
namespace {

enum class Kind { text, amount, fraction };

struct Key {
  Kind kind = Kind::text;
  std::optional<std::string> fallback;  // None: the key is required.
};

using Keys = std::map<std::string, Key>;

const std::map<std::string, Keys>& gate_types() {
  static const Keys::value_type feed{"feed", {Kind::text, ""}};
  static const std::map<std::string, Keys> types{
      {"freshness", {feed, {"max_hours", {Kind::amount, "24"}}}},
      {"coverage",
       {feed,
        {"resolved", {Kind::text, "coverage.resolved"}},
        {"total", {Kind::text, "coverage.total"}},
        {"min", {Kind::fraction}}}},
      {"agreement", {feed, {"left", {}}, {"right", {}}, {"tolerance", {Kind::fraction}}}},
      {"confidence", {feed, {"score", {Kind::text, "confidence"}}, {"min", {Kind::amount}}}},
      {"schema", {}},
      {"function", {feed, {"function", {}}}},
  };
  return types;
}

template <class Value>
std::string names_in(const std::map<std::string, Value>& choices) {
  std::vector<std::string> names;
  names.reserve(choices.size());
  for (const auto& choice : choices) names.push_back(choice.first);
  return names.empty() ? "none" : join(names, ", ");
}

std::optional<std::string> fault_in(const Gate& gate, const std::string& name, const Key& key) {
  const std::string subject = "key " + in_quotes(name) + " of the " + gate.type + " gate";
  if (!key.fallback && setting(gate, name).empty()) return subject + " is required";
  const double number = number_setting(gate, name);
  if (key.kind == Kind::amount && !(number >= 0 && std::isfinite(number))) {
    return subject + " must be a number that is not negative";
  }
  if (key.kind == Kind::fraction && !(number >= 0 && number <= 1)) {
    return subject + " must be a fraction from 0 to 1";
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> faults_in(const Gate& gate) {
  const auto type = gate_types().find(gate.type);
  if (type == gate_types().end()) {
    return {"unrecognized gate type " + in_quotes(gate.type) +
            " (the types: " + names_in(gate_types()) + ")"};
  }
  std::vector<std::string> faults;
  for (const auto& given : gate.settings) {
    if (type->second.contains(given.first)) continue;
    faults.push_back("unrecognized key " + in_quotes(given.first) + " in the " + gate.type +
                     " gate (its keys: " + names_in(type->second) + ")");
  }
  for (const auto& [name, key] : type->second) {
    if (auto fault = fault_in(gate, name, key)) faults.push_back(std::move(*fault));
  }
  return faults;
}

std::string setting(const Gate& gate, const std::string& key) {
  if (gate.settings.contains(key)) return gate.settings.at(key);
  const Keys& keys = gate_types().at(gate.type);
  return keys.contains(key) ? keys.at(key).fallback.value_or("") : "";
}

double number_setting(const Gate& gate, const std::string& key) {
  return parse_number<double>(setting(gate, key))
      .value_or(std::numeric_limits<double>::quiet_NaN());
}

}  // namespace dst::lens
