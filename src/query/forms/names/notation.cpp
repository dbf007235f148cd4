#include "query/forms/names/notation.h"

#include <chrono>

#include "base/lists.h"
#include "base/parse.h"
#include "base/strings.h"
#include "lens/grains.h"
#include "lens/names.h"
#include "text/words.h"

namespace dst::query {

const Keywords& keywords() {
  static const Keywords all;
  return all;
}

std::string spell_field(const lens::Lens& lens, const Field& field) {
  std::string text;
  for (const EntityId step : field.via) text += lens.entities.at(step).name + ".";
  if (field.entity) {
    const lens::Entity& entity = lens.entities.at(*field.entity);
    text += entity.name + (field.member ? "." + entity.members.at(*field.member).name : "");
  } else {
    text += clock_name;
  }
  return field.grain == Grain::none ? text : text + ":" + lens::grain_name(lens, field.grain);
}

std::optional<Field> exact_field(const lens::Lens& lens, std::string_view text) {
  Field field;
  if (const std::size_t colon = text.rfind(':'); colon != std::string_view::npos) {
    const auto grain = lens::find_grain(lens, text.substr(colon + 1));
    field.grain = grain.value_or(Grain::none);
    if (grain) text = text.substr(0, colon);
  }
  if (lens::same_name(text, clock_name)) return field;
  while (true) {
    if (field.entity) field.member = lens::find_named(lens.entities[*field.entity].members, text);
    if (field.member) return field;
    const std::size_t dot = text.find('.');
    const auto next = lens::find_named(lens.entities, text.substr(0, dot));
    if (!next) return std::nullopt;
    if (field.entity) field.via.push_back(*field.entity);
    field.entity = next;
    if (dot == std::string_view::npos) return field;
    text.remove_prefix(dot + 1);
  }
}

std::string spell_metric(const lens::Lens& lens, Metric metric) {
  const std::string& name = lens.metric(metric).name;
  if (exact_metrics(lens, name) == std::vector{metric} && !is_guarded(lens, name)) return name;
  return lens.entities[metric.entity].name + "." + name;
}

std::vector<Metric> exact_metrics(const lens::Lens& lens, std::string_view text) {
  std::vector<Metric> found;
  for (EntityId id = 0; id < lens.entities.size(); ++id) {
    const lens::Entity& entity = lens.entities[id];
    const std::size_t length = entity.name.size();
    auto metric = lens::find_named(entity.metrics, text);
    if (!metric && text.size() > length && text[length] == '.' &&
        lens::same_name(text.substr(0, length), entity.name)) {
      metric = lens::find_named(entity.metrics, text.substr(length + 1));
    }
    if (metric) found.push_back({id, *metric});
  }
  prefer(found, [&](Metric metric) { return text.ends_with(lens.metric(metric).name); });
  return found;
}

std::string name_key(std::string_view name) {
  const std::string words = text::name_words(name);
  return words.empty() ? std::string(name) : text::singular(words);
}

const lens::Term* contested_term(const lens::Lens& lens, std::string_view name) {
  const std::string key = name_key(name);
  const auto found = std::ranges::find_if(lens.terms, [&](const lens::Term& term) {
    return term.ambiguous && (name_key(term.name) == key || has_alias(term, key));
  });
  return found == lens.terms.end() ? nullptr : &*found;
}

const lens::NotComputable* not_computable(const lens::Lens& lens, std::string_view name) {
  const std::string key = name_key(name);
  const auto found = std::ranges::find_if(lens.not_computable, [&](const auto& entry) {
    return name_key(entry.measure) == key || has_alias(entry, key);
  });
  return found == lens.not_computable.end() ? nullptr : &*found;
}

std::string spell_days(const calendar::Period& period) {
  return (period.from ? calendar::iso_date(*period.from) : "..") + "/" +
         (period.until ? calendar::iso_date(*period.until - std::chrono::days(1)) : "..");
}

std::optional<calendar::Period> exact_days(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return std::nullopt;
  const std::string first = lens::trim(text.substr(0, slash));
  const std::string last = lens::trim(text.substr(slash + 1));
  calendar::Period period{calendar::read_day(first), calendar::read_day(last)};
  if ((!period.from && first != "..") || (!period.until && last != "..")) return std::nullopt;
  if (period.until) *period.until += std::chrono::days(1);
  return period;
}

std::string spell_span(calendar::Span span) {
  const std::string& unit = keyword(keywords().span_units, span.unit);
  const std::string plural = span.unit == calendar::Unit::half ? "halves" : unit + "s";
  return std::to_string(span.count) + " " + (span.count == 1 ? unit : plural);
}

std::optional<calendar::Span> exact_span(std::string_view text) {
  const Words words = split(lens::lower(text), ' ');
  const auto count = words.size() == 2 ? parse_number<int>(words[0]) : std::nullopt;
  const Words& units = keywords().span_units;
  for (std::size_t i = 0; count && i < units.size(); ++i) {
    const auto unit = static_cast<calendar::Unit>(i);
    if (words[1] == units[i] || "2 " + words[1] == spell_span({2, unit})) return {{*count, unit}};
  }
  return std::nullopt;
}

}  // namespace dst::query
