// The frontmatter of a definition page.
#include <algorithm>
#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "base/parse.h"
#include "base/strings.h"
#include "lens/files/specs.h"
#include "lens/names.h"
#include "lens/typed_text.h"

namespace dst::lens {
namespace {

std::optional<calendar::Period> months_from(int year, int month, int count) {
  const std::chrono::year_month first = std::chrono::year(year) / month;
  if (!first.ok()) return std::nullopt;
  return calendar::Period{calendar::Date(first / 1),
                          calendar::Date((first + std::chrono::months(count)) / 1)};
}

// Editors turn the " - " of "label - target" into a longer dash, and spaces into no-break ones.
std::string with_plain_separator(const std::string& mapping) {
  std::string plain;
  for (std::size_t at = 0; at < mapping.size();) {
    const Character next = character_at(mapping, at);
    plain += next.is_space() ? " " : mapping.substr(at, next.bytes);
    at += next.bytes;
  }
  for (const std::string_view dash : {" – ", " — "}) {
    const std::size_t at = plain.rfind(dash);
    if (at != std::string::npos && plain.find(" - ") == std::string::npos) {
      plain.replace(at, dash.size(), " - ");
    }
  }
  return plain;
}

// Hints for a reader, human or model, so they join the prose.
std::string with_hints(Keys& keys, std::string body) {
  if (const Text grain = keys.text("grain")) body += "\n\nGrain: " + grain.value;
  const std::vector<std::string> sources = keys.strings("sources");
  if (!sources.empty()) body += "\n\nSources: " + join(sources, ", ");
  return trim(body);
}

// A label or a target in prose may hold a comma, so each part must be a whole mapping.
std::vector<Text> read_mappings(Keys& keys) {
  const auto is_whole = [](const Text& part) {
    return part.value.find(" - ") != std::string::npos;
  };
  std::vector<Text> parts = keys.names("possible_mappings");
  for (Text& part : parts) part.value = with_plain_separator(part.value);
  if (std::ranges::all_of(parts, is_whole)) return parts;
  parts = keys.texts("possible_mappings");
  for (Text& part : parts) part.value = with_plain_separator(part.value);
  return parts;
}

}  // namespace

std::optional<calendar::Period> read_date_range(const std::string& text) {
  if (const std::size_t slash = text.find('/'); slash != std::string::npos) {
    const std::optional<calendar::Date> first = calendar::read_day(text.substr(0, slash));
    const std::optional<calendar::Date> last = calendar::read_day(text.substr(slash + 1));
    if (!first || !last || *last < *first) return std::nullopt;
    return calendar::Period{first, *last + std::chrono::days(1)};
  }
  if (has_shape(text, "9999")) return months_from(std::stoi(text), 1, 12);
  if (has_shape(text, "9999-99")) return months_from(std::stoi(text), std::stoi(text.substr(5)), 1);
  if (!has_shape(lower(text), "9999-q9")) return std::nullopt;
  return months_from(std::stoi(text), std::stoi(text.substr(6)) * 3 - 2, 3);
}

TermSpec read_term(Keys frontmatter, const std::string& body) {
  Keys& keys = frontmatter;
  const Text name = keys.any_of({"term", "metric"});
  if (!name) keys.fault("term", "is required");

  TermSpec spec{.place = name.place};
  Term& term = spec.term;
  term.name = name.value;
  term.file = name.place.file;
  term.summary = keys.text("summary").value;
  term.aliases = keys.words("aliases");
  term.body = with_hints(keys, body);
  term.ambiguous = keys.choice("status", {"active", "ambiguous"}) == "ambiguous";
  term.audiences = keys.pairs("audiences");
  spec.about = keys.text("about");
  spec.sql = keys.any_of({"sql", "sql_expr"});
  spec.mappings = read_mappings(keys);
  spec.value_aliases = keys.pairs("value_aliases");

  if (const Text period = keys.text("period")) {
    term.period = read_date_range(period.value);
    if (!term.period) keys.fault("period", "must be YYYY, YYYY-MM or YYYY-MM-DD/YYYY-MM-DD");
  }
  if (term.ambiguous && spec.mappings.empty()) {
    keys.fault("possible_mappings", "is required for an ambiguous term");
  }
  if (!term.ambiguous && !spec.mappings.empty()) {
    keys.report().warning(keys.place("possible_mappings"),
                          "\"possible_mappings\" has no effect without \"status: ambiguous\"");
    spec.mappings.clear();
    term.audiences.clear();
  }
  if (keys.node("body")) keys.fault("body", "is not a key; write the prose below the frontmatter");
  keys.text("owner");  // These two are for people who read the file.
  keys.text("source_of_truth");
  keys.ignored({"question", "usage_mode", "verified_value"});
  keys.finish();
  return spec;
}

}  // namespace dst::lens
