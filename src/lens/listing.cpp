#include "lens/listing.h"

#include <initializer_list>

#include "base/strings.h"

namespace dst::lens {
namespace {

Cell or_null(const std::string& text) { return text.empty() ? Cell() : Cell(text); }

std::string array_of(const std::vector<std::string>& items) {
  std::vector<std::string> elements;
  for (const std::string& item : items) {
    std::string& element = elements.emplace_back("\"");
    for (const char c : item) {
      element += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    }
    element += '"';
  }
  return "{" + join(elements, ",") + "}";
}

template <class Enum>
const char* word_for(Enum value, std::initializer_list<const char*> words) {
  return std::data(words)[static_cast<std::size_t>(value)];
}

Cell reference_name(const Lens& lens, const std::optional<Reference>& reference) {
  if (!reference) return std::nullopt;
  const Entity& entity = lens.entities[reference->entity];
  if (reference->member) return entity.name + "." + entity.members[*reference->member].name;
  if (reference->metric) return entity.name + "." + entity.metrics[*reference->metric].name;
  return entity.name;
}

}  // namespace

const char* type_name(Type type) {
  return word_for(type, {"text", "integer", "number", "money", "boolean", "date", "timestamp",
                         "timestamptz", "interval", "json", "array", "other"});
}

const char* format_name(Metric::Format format) {
  return word_for(format, {"number", "currency", "percent"});
}

Listing list_metrics(const Lens& lens) {
  Listing rows;
  for (const Entity& entity : lens.entities) {
    for (const Metric& metric : entity.metrics) {
      if (!metric.selected) continue;
      rows.push_back({entity.name, metric.name, or_null(metric.label), array_of(metric.aliases),
                      or_null(metric.description),
                      word_for(metric.kind, {"simple", "ratio", "derived", "cumulative", "offset",
                                             "conversion"}),
                      format_name(metric.format), or_null(metric.currency)});
    }
  }
  return rows;
}

Listing list_dimensions(const Lens& lens) {
  Listing rows;
  for (const Entity& entity : lens.entities) {
    for (const Member& member : entity.members) {
      if (member.internal || !(member.dimension || is_time(member.type))) continue;
      rows.push_back({entity.name, member.name, array_of(member.aliases),
                      or_null(member.description), type_name(member.type)});
    }
  }
  return rows;
}

Listing list_terms(const Lens& lens) {
  Listing rows;
  for (const Term& term : lens.terms) {
    const std::optional<Reference>& about = term.about;
    if (about && about->metric && !lens.entities[about->entity].metrics[*about->metric].selected) {
      continue;
    }
    std::vector<std::string> meanings;
    meanings.reserve(term.mappings.size());
    for (const Mapping& mapping : term.mappings) meanings.push_back(mapping.label);
    rows.push_back({term.name, array_of(term.aliases), or_null(term.summary), or_null(term.body),
                    reference_name(lens, about), array_of(meanings)});
  }
  return rows;
}

}  // namespace dst::lens
