#include "answer/output/description.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "answer/about.h"
#include "answer/output/json_text.h"
#include "base/lists.h"
#include "language/en/prose/labels.h"
#include "lens/grains.h"
#include "lens/links/paths.h"
#include "lens/listing.h"
#include "lens/metric_text.h"
#include "lens/names.h"
#include "lens/render.h"
#include "query/forms/names/notation.h"
#include "query/types.h"

namespace dst::answer {
namespace {

using Texts = std::vector<std::string>;

void add_texts(JsonObject& json, std::string_view key, const Texts& texts) {
  if (!texts.empty()) json.raw(key, json_strings(texts));
}

void add_flag(JsonObject& json, std::string_view key, bool holds) {
  if (holds) json.raw(key, "true");
}

JsonObject heading_of(const lens::Lens& lens) {
  JsonObject json;
  json.text("name", lens.name)
      .text_if_any("label", lens.display_name == lens.name ? "" : lens.display_name)
      .text_if_any("description", lens::trim(lens.description));
  return json;
}

template <class Named>
void add_aliases_and_description(JsonObject& json, const Named& named) {
  add_texts(json, "aliases", named.aliases);
  json.text_if_any("description", lens::trim(named.description));
}

// Whether lower-case SQL has the name, other than as a column of an entity that does not hide it.
bool may_name_hidden(const lens::Lens& lens, std::string_view sql, const std::string& column) {
  const std::string name = lens::lower(column);
  const auto is_in_name = [&](std::size_t at) {
    return at < sql.size() && lens::is_plain_name(std::string{'_', sql[at]});
  };
  for (std::size_t at = sql.find(name); at != std::string::npos; at = sql.find(name, at + 1)) {
    if ((at > 0 && is_in_name(at - 1)) || is_in_name(at + name.size())) continue;
    if (at == 0 || sql[at - 1] != '.') return true;
    const std::string_view before = sql.substr(0, at - 1);
    const auto owner =
        lens::find_named(lens.entities, before.substr(before.find_last_of(" (,") + 1));
    if (!owner || lens::contains(lens.entities[*owner].hidden_columns, column)) return true;
  }
  return false;
}

// Filters and terms may read hidden columns. Their SQL is then not shown.
std::string unless_hidden(const lens::Lens& lens, const std::string& sql) {
  const std::string lowered = lens::lower(sql);
  for (const lens::Entity& entity : lens.entities) {
    for (const std::string& column : entity.hidden_columns) {
      if (may_name_hidden(lens, lowered, column)) return "";
    }
  }
  return sql;
}

// What `time` means for it: several dates where its operands differ.
void add_times(const lens::Lens& lens, lens::MetricRef at, std::vector<lens::MemberRef>& times) {
  const lens::Metric& metric = lens.metric(at);
  if (metric.time) {
    add_once(times, {at.entity, *metric.time});
  } else if (metric.operands.empty()) {
    for (const lens::MemberRef time : lens::nearest_times(lens, at.entity)) add_once(times, time);
  } else {
    for (const lens::MetricRef operand : metric.operands) add_times(lens, operand, times);
  }
}

std::string calendar_json(const lens::Lens& lens, calendar::Date today) {
  constexpr std::array weekdays{"monday", "tuesday",  "wednesday", "thursday",
                                "friday", "saturday", "sunday"};
  const calendar::Calendar& rules = lens.calendar;
  JsonObject json;
  json.text("time_zone", lens.timezone)
      .text("today", calendar::iso_date(today))
      .text("week_starts", weekdays.at(rules.week_starts - 1));
  if (rules.has(calendar::Grain::fiscal_year)) {
    if (!rules.is_tabled(calendar::Grain::fiscal_year)) {
      json.text("fiscal_year_starts",
                lens::lower(en::month_names.at(rules.fiscal_year_starts - 1)));
    }
    json.text("fiscal_year_named_by", rules.named_by_end ? "end" : "start");
  }
  Texts grains;
  Texts parts;
  for (const calendar::Grain grain : lens::grains_of(lens)) {
    if (!rules.has(grain)) continue;
    (calendar::is_date_part(grain) ? parts : grains).push_back(lens::grain_name(lens, grain));
  }
  return json.text("periods", rules.bare_is_fiscal ? "fiscal" : "calendar")
      .raw("grains", json_strings(grains))
      .raw("date_parts", json_strings(parts))
      .lines(1);
}

const char* cardinality_of(const lens::Join& join) {
  if (join.left_is_one) return join.right_is_one ? "one_to_one" : "one_to_many";
  return join.right_is_one ? "many_to_one" : "many_to_many";
}

class LensJson {
 public:
  LensJson(const lens::Lens& lens, const Readable& readable) : lens_(lens), readable_(readable) {}

  [[nodiscard]] Texts metrics() const {
    Texts items;
    for (lens::EntityId id = 0; id < lens_.entities.size(); ++id) {
      for (lens::MetricId i = 0; i < lens_.entities[id].metrics.size(); ++i) {
        if (readable_.metric({id, i})) items.push_back(metric({id, i}));
      }
    }
    return items;
  }

  [[nodiscard]] Texts entities() const {
    Texts items;
    for (lens::EntityId id = 0; id < lens_.entities.size(); ++id) {
      if (readable_.entity(id)) items.push_back(entity(id));
    }
    return items;
  }

  // The SQL of a join is not shown, since it may name hidden columns.
  [[nodiscard]] Texts relationships() const {
    Texts items;
    for (const lens::Join& join : lens_.joins) {
      if (!readable_.entity(join.left) || !readable_.entity(join.right) ||
          !readable_.expression(join.on)) {
        continue;
      }
      const lens::Entity& right = lens_.entities[join.right];
      JsonObject json;
      json.text("name", query::spell_field(lens_, {.entity = join.right, .via = {join.left}}))
          .text("from", lens_.entities[join.left].name)
          .text("to", right.name)
          .text("cardinality", cardinality_of(join))
          .text_if_any("role", right.role)
          .text_if_any("step", join.name);
      add_texts(json, "verbs", join.verbs);
      add_flag(json, "inferred", join.inferred);
      add_flag(json, "blocked", !join.blocked.empty());
      items.push_back(json.line());
    }
    return items;
  }

  [[nodiscard]] Texts terms() const {
    Texts items;
    for (const lens::Term& term : lens_.terms) {
      if (term.about && !readable_.reference(*term.about)) continue;
      if (term.predicate && !readable_.expression(*term.predicate)) continue;
      const Texts meanings = meanings_of(term);
      if (term.ambiguous && meanings.empty()) continue;
      JsonObject json;
      json.text("name", term.name);
      add_texts(json, "aliases", term.aliases);
      json.text_if_any("summary", term.summary).text_if_any("description", lens::trim(term.body));
      if (term.about) json.text("about", spelled(*term.about));
      add_flag(json, "is_condition", term.predicate.has_value());
      if (term.predicate)
        json.text_if_any("sql", unless_hidden(lens_, lens::render(*term.predicate, lens_)));
      if (!meanings.empty()) json.raw("meanings", json_array(meanings));
      items.push_back(json.line());
    }
    return items;
  }

  [[nodiscard]] Texts refusals() const {
    Texts items;
    const auto refusal = [](const std::string& name, const char* reason) {
      return JsonObject().text("name", name).text("reason", reason);
    };
    for (lens::EntityId id = 0; id < lens_.entities.size(); ++id) {
      if (lens_.serve_ungoverned_shapes || !readable_.entity(id)) continue;
      for (const lens::Metric& metric : lens_.entities[id].metrics) {
        if (!metric.selected) items.push_back(refusal(metric.name, "excluded_metric").line());
      }
    }
    for (const lens::NotComputable& entry : lens_.not_computable) {
      JsonObject json = refusal(entry.measure, "not_computable");
      add_texts(json, "aliases", entry.aliases);
      items.push_back(json.text_if_any("description", entry.reason).line());
    }
    for (const lens::NotFor& entry : lens_.not_for) {
      items.push_back(refusal(entry.ask, "not_for").line());
    }
    return items;
  }

 private:
  [[nodiscard]] std::string spelled(const lens::Reference& target) const {
    return target.metric ? query::spell_metric(lens_, {target.entity, *target.metric})
                         : query::spell_field(lens_, {target.entity, target.member});
  }

  // Empty for one that the caller cannot ask about.
  [[nodiscard]] std::string path(lens::MemberRef at) const {
    return readable_.member(at) ? spelled({at.entity, at.member}) : "";
  }

  // None unless the caller can ask about them all: a part of a key is no key.
  [[nodiscard]] Texts paths(lens::EntityId id, const std::vector<lens::MemberId>& members) const {
    Texts all;
    for (const lens::MemberId member : members) all.push_back(path({id, member}));
    return lens::contains(all, "") ? Texts() : all;
  }

  [[nodiscard]] Texts meanings_of(const lens::Term& term) const {
    Texts meanings;
    for (const lens::Mapping& mapping : term.mappings) {
      JsonObject json;
      json.text("label", mapping.label);
      if (const auto& target = mapping.target) {
        if (!readable_.reference(*target)) continue;
        json.text(target->metric ? "metric" : "field", spelled(*target));
      }
      meanings.push_back(json.line());
    }
    return meanings;
  }

  [[nodiscard]] std::string metric(lens::MetricRef at) const {
    const lens::Metric& metric = lens_.metric(at);
    const lens::Entity& entity = lens_.entities[at.entity];
    JsonObject json;
    json.text("name", query::spell_metric(lens_, at))
        .text("entity", entity.name)
        .text_if_any("label", metric.label);
    add_aliases_and_description(json, metric);
    json.text_if_any("formula", unless_hidden(lens_, formula_of(lens_, entity, metric)))
        .text("type", lens::type_name(query::type_of(lens_, query::Value{at}).type))
        .text("format", lens::format_name(metric.format))
        .text_if_any("currency", metric.currency)
        .text_if_any("unit", metric.unit);

    std::vector<lens::MemberRef> times;
    add_times(lens_, at, times);
    Texts dates;
    for (const lens::MemberRef time : times) {
      if (readable_.member(time)) dates.push_back(path(time));
    }
    if (dates.size() == 1) json.text("time", dates.front());
    if (dates.size() > 1) add_texts(json, "times", dates);
    add_flag(json, "level", lens::any_part(lens_, metric, [](const lens::Metric& part) {
               return part.level || part.snapshot;
             }));
    if (metric.better != lens::Metric::Better::unknown) {
      json.text("better", metric.better == lens::Metric::Better::higher ? "higher" : "lower");
    }
    return json.line();
  }

  [[nodiscard]] std::string field(lens::MemberRef at) const {
    const lens::Member& member = lens_.member(at);
    JsonObject json;
    json.text("name", member.name)
        .text("path", path(at))
        .text("type", lens::type_name(member.type));
    add_flag(json, "dimension", member.dimension);
    add_aliases_and_description(json, member);
    json.text_if_any("unit", member.unit);
    if (member.unit_from) json.text_if_any("unit_from", path(*member.unit_from));
    if (member.grain != calendar::Grain::none) {
      json.text("grain", lens::grain_name(lens_, member.grain));
    }
    add_texts(json, "verbs", member.verbs);
    add_texts(json, "order", query::ranked_values(member));
    if (!member.value_aliases.empty()) {
      JsonObject aliases;
      for (const auto& [words, value] : member.value_aliases) aliases.text(words, value);
      json.raw("value_aliases", aliases.line());
    }
    return json.line();
  }

  [[nodiscard]] std::string entity(lens::EntityId id) const {
    const lens::Entity& entity = lens_.entities[id];
    JsonObject json;
    json.text("name", entity.name);
    if (entity.role_of) {
      json.text("role", entity.role).text("role_of", lens_.entities[*entity.role_of].name);
    }
    add_aliases_and_description(json, entity);
    json.text_if_any("grain", entity.grain);
    // The filter itself may name hidden columns.
    const bool is_unexplained = entity.population_filter && entity.population.empty();
    json.text_if_any("population", is_unexplained ? "Some rows are left out." : entity.population);
    add_texts(json, "key", paths(id, entity.key));
    if (entity.display) json.text_if_any("display", path({id, *entity.display}));
    if (const auto times = lens::nearest_times(lens_, id); times.size() == 1) {
      json.text_if_any("time", path(times.front()));
    }
    const Texts ends = entity.valid ? paths(id, {entity.valid->from, entity.valid->to}) : Texts();
    if (!ends.empty())
      json.raw("valid", JsonObject().text("from", ends[0]).text("to", ends[1]).line());
    add_texts(json, "pinned", paths(id, entity.pinned));

    Texts fields;
    for (lens::MemberId member = 0; member < entity.members.size(); ++member) {
      if (readable_.member({id, member})) fields.push_back(field({id, member}));
    }
    return json.raw("fields", json_lines(fields, 2)).line();
  }

  const lens::Lens& lens_;
  const Readable& readable_;
};

}  // namespace

std::string lens_json(const lens::Lens& lens, const MayRead& may_read, calendar::Date today) {
  const Readable readable(lens, may_read, today);
  const LensJson parts(lens, readable);
  return heading_of(lens)
      .raw("calendar", calendar_json(lens, today))
      .raw("metrics", json_lines(parts.metrics(), 1))
      .raw("entities", json_lines(parts.entities(), 1))
      .raw("relationships", json_lines(parts.relationships(), 1))
      .raw("terms", json_lines(parts.terms(), 1))
      .raw("refuses", json_lines(parts.refusals(), 1))
      .lines(0);
}

std::string lenses_json(const std::vector<std::shared_ptr<const lens::Lens>>& lenses) {
  Texts items;
  for (const auto& lens : lenses) items.push_back(heading_of(*lens).line());
  return JsonObject().raw("lenses", json_lines(items, 1)).lines(0);
}

}  // namespace dst::answer
