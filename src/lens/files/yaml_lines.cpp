#include "lens/files/yaml_lines.h"

#include <algorithm>
#include <set>

#include "lens/typed_text.h"

namespace dst::lens {

bool YamlLine::is_document_mark() const {
  return end - begin == content.size() &&
         (content.starts_with("---") || content.starts_with("...")) &&
         (content.size() == 3 || character_at(content, 3).is_space());
}

bool YamlLine::looks_like_entry() const {
  return content == "-" || content.starts_with("- ") || content.ends_with(':') ||
         content.find(": ") != std::string_view::npos || !leading_key(content).empty();
}

YamlLine line_after(std::string_view text, std::size_t at) {
  const std::size_t ink = text.find_first_not_of(" \t\n", text.find('\n', at));
  if (ink == std::string_view::npos) return {text.size(), text.size()};
  const std::size_t begin = text.rfind('\n', ink) + 1;
  const std::size_t end = std::min(text.find('\n', ink), text.size());
  return {begin, end, static_cast<int>(text.find_first_not_of(' ', begin) - begin),
          text.substr(ink, end - ink)};
}

std::string with_plain_indents(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size();) {
    std::string indent;
    Character next = character_at(text, at);
    for (; next.has_no_ink() && next.code != '\n'; next = character_at(text, at += next.bytes)) {
      if (next.is_space()) indent += next.code == '\t' ? '\t' : ' ';
    }
    const bool has_entry = next.bytes > 0 && next.code != '#' && next.code != '\n';
    if (!has_entry) std::ranges::replace(indent, '\t', ' ');
    plain += indent;
    const std::size_t end = std::min(text.find('\n', at), text.size() - 1) + 1;
    plain += text.substr(at, end - at);
    at = end;
  }
  return plain;
}

std::string_view leading_key(std::string_view line) {
  if (line.starts_with("- ")) line.remove_prefix(2);
  const std::size_t end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
  if (end == std::string_view::npos || line[end] != ':') return "";
  const std::string_view rest = line.substr(end + 1);
  return rest.starts_with(':') || rest.starts_with("//") ? "" : line.substr(0, end);
}

bool is_weighty_key(std::string_view key) {
  static const std::set<std::string_view> keys = {"additivity",
                                                  "agg",
                                                  "agg_time_field",
                                                  "column",
                                                  "condition",
                                                  "default_time_field",
                                                  "expr",
                                                  "filters",
                                                  "freshness",
                                                  "gates",
                                                  "hide",
                                                  "internal",
                                                  "metrics",
                                                  "not_computable",
                                                  "not_for",
                                                  "on",
                                                  "period",
                                                  "pinned_dimensions",
                                                  "population_cascades",
                                                  "population_filter",
                                                  "primary_key",
                                                  "relationship",
                                                  "search_path",
                                                  "sql",
                                                  "sql_expr",
                                                  "stale_after_days",
                                                  "status",
                                                  "timezone",
                                                  "type",
                                                  "unit_from"};
  return keys.contains(key);
}

bool looks_like_restriction(std::string_view line) {
  const std::string_view key = leading_key(line);
  static const std::set<std::string_view> never_prose = {
      "hide", "not_computable", "not_for", "pinned_dimensions", "population_filter", "sql_expr"};
  static const std::set<std::string_view> also_words = {"filters", "freshness", "gates", "internal",
                                                        "sql"};
  if (line.starts_with("- ")) return false;
  return never_prose.contains(key) ||
         (also_words.contains(key) && line.find_first_of("[{=<>_") != std::string_view::npos);
}

}  // namespace dst::lens
