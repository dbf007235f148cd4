// lens.yaml and queries.yaml.
#include <limits>
#include <set>
#include <string>
#include <vector>

#include "base/strings.h"
#include "lens/files/specs.h"
#include "lens/gate_settings.h"
#include "lens/limits.h"
#include "lens/names.h"
#include "lens/typed_text.h"

namespace dst::lens {
namespace {

constexpr int unbounded = std::numeric_limits<int>::max();
constexpr int most_days = 100'000;
constexpr int most_repairs = 3;
constexpr int hottest = 2;
constexpr double exploratory_temperature = 0.5;

void read_selection(Keys select, LensSpec& spec) {
  for (const NodePtr& item : select.items("entities")) {
    SelectedEntity selected;
    if (item->kind == Node::Kind::map) {
      Keys keys = select.child(item, "entities");
      selected.name = keys.required("name");
      if (keys.node("metrics")) selected.metrics = keys.names("metrics");
      keys.finish();
    } else {
      selected.name = select.scalar(*item, "entities");
    }
    if (selected.name) spec.entities.push_back(std::move(selected));
  }
  spec.definitions = select.names("definitions");
  select.finish();
}

void read_access(Keys access, LensSpec& spec) {
  for (Keys& keys : access.maps("allow")) {
    const Text group = keys.text("group");
    const Text caller = keys.text("caller");
    if (!group == !caller) {
      keys.report().fault(keys.place(),
                          "each of \"access.allow\" needs either a group or a caller");
    }
    if (same_name(group.value, "everyone") || same_name(group.value, "public")) {
      spec.everyone = true;
    } else if (group || caller) {
      spec.roles.push_back(group ? group : caller);
    }
    keys.finish();
  }
  access.finish();
}

void read_refusals(Keys& file, Lens& lens) {
  for (Keys& keys : file.maps("not_computable")) {
    lens.not_computable.push_back({keys.required("measure").value, keys.words("aliases"),
                                   keys.text("route_to").value, keys.text("reason").value});
    keys.ignored({"row_level", "keys"});
    keys.finish();
  }
  for (Keys& keys : file.maps("not_for")) {
    lens.not_for.push_back({keys.required("ask").value, keys.text("sibling").value});
    keys.finish();
  }
  lens.serve_ungoverned_shapes = file.flag("serve_ungoverned_shapes");
}

void read_gates(Keys& file, Lens& lens) {
  for (Keys& keys : file.maps("gates")) {
    Gate gate{.type = keys.required("type").value};
    for (const std::string& key : keys.present()) {
      const std::string value = join(keys.strings(key), ",");
      if (key != "type") gate.settings[key] = plain_number(value).value_or(value);
    }
    for (const std::string& problem : faults_in(gate)) {
      keys.report().fault(keys.place(), problem);
    }
    lens.gates.push_back(std::move(gate));
  }
  lens.mark_stale = file.choice("on_stale", {"withhold", "mark"}) == "mark";
  lens.stale_after_days = file.integer("stale_after_days", 0, most_days);
}

void read_model(Keys keys, Lens& lens) {
  ModelSettings& model = lens.model;
  lens.max_rows = keys.integer("max_rows_to_return", 1, unbounded);
  if (const std::optional<int> rows = keys.integer("max_rows_to_compose", 0, unbounded)) {
    model.max_rows_to_compose = static_cast<std::size_t>(*rows);
  }
  model.max_repairs = keys.integer("max_repairs", 0, most_repairs).value_or(model.max_repairs);
  model.temperature = keys.number("temperature", 0, hottest);
  const std::string mode = keys.choice("answer_mode", {"strict", "balanced", "exploratory"});
  if (mode == "exploratory" && !model.temperature) model.temperature = exploratory_temperature;
  if (keys.choice("answer_contract", {"strict", "off"}) == "off") keys.ignored({"answer_contract"});
  keys.ignored({"provider", "model", "certified_dir", "inline_judge", "adversarial_review"});
  keys.finish();
}

void read_sources(Keys& keys, Lens& lens) {
  std::set<std::string> seen;
  for (const Text& source : keys.names("sources")) {
    if (!seen.insert(lower(source.value)).second) {
      keys.report().slip(source.place, "source " + in_quotes(source.value) + " is listed twice");
    }
    lens.sources.push_back(source.value);
  }
}

// A list, or one string as SET takes it.
std::vector<std::string> read_search_path(Keys& keys) {
  const NodePtr node = keys.node("search_path");
  if (!node || node->kind != Node::Kind::scalar) return keys.strings("search_path");
  std::vector<std::string> schemas;
  for (const std::string& part : split(node->text, ',')) {
    const std::string name = as_seen(part);
    const bool quoted = name.size() > 2 && name.starts_with('"') && name.ends_with('"');
    if (!name.empty()) schemas.push_back(quoted ? name.substr(1, name.size() - 2) : lower(name));
  }
  return schemas;
}

void read_ignored(Keys& keys) {
  Keys logging = keys.map("logging");
  logging.ignored({"log_samples", "log_purpose"});
  logging.finish();
  Keys rate_limit = keys.map("rate_limit");
  rate_limit.ignored({"per_caller_rpm", "per_caller_rpd"});
  rate_limit.finish();
  keys.choice("scope", {"own", "market"});
  keys.ignored({"scope", "connections", "serving", "views", "skills", "context"});
}

void set_if_given(std::string& setting, const std::string& value) {
  if (!value.empty()) setting = value;
}

}  // namespace

LensSpec read_lens(Keys keys) {
  LensSpec spec{.place = keys.place("name")};
  Lens& lens = spec.lens;
  lens.name = keys.required("name").value;
  if (lens.name.size() > limit::name_bytes) {
    keys.fault("name", "is longer than " + std::to_string(limit::name_bytes) + " bytes");
  }
  lens.file = spec.place.file;
  lens.display_name = lens.name;
  set_if_given(lens.display_name, keys.text("display_name").value);
  lens.description = keys.text("description").value;
  lens.owner = keys.text("owner").value;
  spec.timezone = keys.text("timezone");
  spec.search_path = read_search_path(keys);
  read_calendar(keys.map("calendar"), spec);

  read_selection(keys.map("select"), spec);
  read_access(keys.map("access"), spec);
  read_refusals(keys, lens);
  read_gates(keys, lens);
  read_sources(keys, lens);
  set_if_given(lens.auto_review, keys.choice("auto_review", {"off", "unverified", "partial"}));
  set_if_given(lens.eval_gate,
               keys.choice("eval_gate", {"off", "warn", "block", "block_generation"}));

  read_model(keys.map("model"), lens);
  lens.model.untyped_fallback = keys.flag("untyped_fallback");
  lens.model.instructions = keys.text("instructions").value;

  read_ignored(keys);
  keys.unsupported({"expose"});
  keys.finish();
  return spec;
}

void read_queries(Keys keys, Lens& lens) {
  lens.use_when = keys.strings("use_when");
  for (Keys& sample : keys.maps("sample_queries")) {
    lens.model.sample_queries.push_back(
        {sample.required("question").value, sample.required("sql").value});
    sample.finish();
  }
  keys.finish();
}

}  // namespace dst::lens
