#include "certified/entry_json.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json.h"
#include "base/strings.h"
#include "lens/files/report.h"

namespace dst::certified {
namespace {

using Json = nlohmann::json;

// In the order of lens::Slot::Kind.
constexpr std::array<std::string_view, 4> slot_types = {"date_range", "date", "enum", "number"};

}  // namespace

JsonParts json_parts(const lens::CertifiedAnswer& entry) {
  JsonParts parts;
  if (!entry.verified_value.empty()) parts.verified_value = entry.verified_value;
  if (entry.slots.empty()) return parts;
  Json slots;
  for (const auto& [name, slot] : entry.slots) {
    slots[name]["type"] = slot_types.at(static_cast<std::size_t>(slot.kind));
    if (!slot.values.empty()) slots[name]["values"] = slot.values;
  }
  parts.slots = print_json(slots);
  parts.sample_bindings = print_json(entry.sample_bindings);
  return parts;
}

std::string to_json(const lens::CertifiedAnswer& entry) {
  const JsonParts parts = json_parts(entry);
  return print_json({{"question", entry.question},
                     {"sql", entry.sql},
                     {"status", entry.retired ? "retired" : "active"},
                     {"source", entry.source},
                     {"verified_by", entry.verified_by},
                     {"created_by", entry.created_by},
                     {"created_at", entry.created_at},
                     {"slots", parts.slots.value_or("")},
                     {"sample_bindings", parts.sample_bindings.value_or("")},
                     {"verified_value", entry.verified_value}});
}

void read_parts(const JsonParts& parts, lens::CertifiedAnswer& entry) {
  if (parts.verified_value) entry.verified_value = print_json(parse_json(*parts.verified_value));
  if (!parts.slots) return;
  const Json slots = parse_json(*parts.slots);
  for (const auto& item : slots.items()) {
    lens::Slot& slot = entry.slots[item.key()];
    const auto type = std::ranges::find(slot_types, item.value().at("type").get<std::string>());
    slot.kind = static_cast<lens::Slot::Kind>(type - slot_types.begin());
    slot.values = item.value().value("values", slot.values);
  }
  parse_json(parts.sample_bindings.value_or("[]")).get_to(entry.sample_bindings);
}

// JSON is YAML, so the row goes through the checks that an entry of the file does.
void check_and_read_parts(const JsonParts& parts, lens::CertifiedAnswer& entry) {
  if (!parts.slots && !parts.sample_bindings && !parts.verified_value) return;
  lens::Report report;
  entry = lens::parse_certified_answer(
      "{\"question\": " + print_json(entry.question) + ", \"sql\": " + print_json(entry.sql) +
          ", \"slots\": " + parts.slots.value_or("null") +
          ", \"sample_bindings\": " + parts.sample_bindings.value_or("null") +
          ", \"verified_value\": " + parts.verified_value.value_or("null") + "}",
      report);
  if (report.faults().empty()) return;
  throw Error(sqlstate::invalid_parameter, "invalid certified answer: " + report.faults().front(),
              "Write slots, sample_bindings and verified_value as in certified_answers.yaml.",
              report.faults().size() > 1 ? join(report.faults(), "\n") : "");
}

}  // namespace dst::certified
