#include "support/fake_catalog.h"

#include <algorithm>
#include <cctype>
#include <map>

#include "base/strings.h"
#include "lens/names.h"
#include "support/zone_rules.h"

namespace dst::test {
namespace {

using lens::SqlToken;
using Kind = SqlToken::Kind;

bool is_one_of(const std::string& word, const std::string& words) {
  return (" " + words + " ").find(" " + lens::lower(word) + " ") != std::string::npos;
}

Type type_named(const std::string& name) {
  if (is_one_of(name, "text varchar citext") || name.starts_with("enum:")) return Type::text;
  if (is_one_of(name, "int integer bigint smallint")) return Type::integer;
  if (is_one_of(name, "numeric float8 real")) return Type::number;
  if (is_one_of(name, "json jsonb")) return Type::json;
  if (name == "boolean") return Type::boolean;
  if (name == "date") return Type::date;
  if (name == "timestamp") return Type::timestamp;
  return name == "timestamptz" ? Type::timestamptz : Type::other;
}

void add_column(lens::Table& table, const std::vector<std::string>& words) {
  const std::string& name = words.at(0);
  lens::TableColumn column{name, words.at(1), type_named(words.at(1))};
  if (words[1].starts_with("enum:")) column.enumeration = {true, split(words[1].substr(5), '|')};
  for (std::size_t i = 2; i < words.size(); ++i) {
    column.not_null = column.not_null || is_one_of(words[i], "key required");
    column.indexed = column.indexed || is_one_of(words[i], "unique indexed") ||
                     (words[i] == "key" && table.primary_key.empty());
    if (words[i] == "key") table.primary_key.push_back(name);
    if (words[i] == "unique") table.unique_keys.push_back({name});
    if (words[i] != "->") continue;
    const std::vector<std::string> target = split(words.at(++i), '.');
    table.foreign_keys.push_back(
        {{name}, table.schema, target[0], {target.size() > 1 ? target[1] : "id"}});
  }
  table.columns.push_back(column);
}

bool in_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c < 0;
}

// Past the closing quote, or npos.
std::size_t end_of_quoted(const std::string& sql, std::size_t at) {
  const char quote = sql[at];
  while (at < sql.size() && sql[at] == quote) {
    at = sql.find(quote, at + 1);
    if (at == std::string::npos) return at;
    ++at;
  }
  return at;
}

SqlToken token_at(const std::string& sql, std::size_t at) {
  const char c = sql[at];
  if (c == '\'' || c == '"') {
    return {c == '"' ? Kind::name : Kind::literal, at, end_of_quoted(sql, at)};
  }
  const bool number = c >= '0' && c <= '9';
  std::size_t end = at + 1;
  if (!in_word(c) && c != '$') {
    if (is_one_of(sql.substr(at, 2), ":: <= >= <> != || ->") && at + 1 < sql.size()) ++end;
    return {Kind::symbol, at, end};
  }
  while (end < sql.size() && (in_word(sql[end]) || (number && sql[end] == '.'))) ++end;
  if (number || c == '$') return {number ? Kind::literal : Kind::parameter, at, end};
  const bool reserved = is_one_of(
      sql.substr(at, end - at),
      "and any as between case cast current_date distinct else end false from group ilike in is "
      "like not null or order select then true user when where");
  return {reserved ? Kind::reserved_word : Kind::name, at, end};
}

struct Word {
  std::string text;
  Kind kind = Kind::symbol;
  std::size_t begin = 0;
  int depth = 0;
  bool in_subquery = false;
};

// With an empty word at each end, so that every real one has neighbours.
std::vector<Word> words_of(const std::string& sql, const std::vector<SqlToken>& tokens) {
  std::vector<Word> words(1);
  int depth = 0;
  int subquery_depth = 0;
  for (const SqlToken& token : tokens) {
    const std::string text = sql.substr(token.begin, token.end - token.begin);
    if (text == ")" && depth-- == subquery_depth) subquery_depth = 0;
    if (subquery_depth == 0 && is_one_of(text, "select")) subquery_depth = depth;
    words.push_back({text, token.kind, token.begin, depth, subquery_depth > 0});
    if (text == "(") ++depth;
  }
  words.emplace_back();
  return words;
}

bool starts_reference(const std::vector<Word>& words, std::size_t i) {
  const Word& next = words[i + 1];
  return words[i].kind == Kind::name && !is_one_of(words[i - 1].text, ". :: as") &&
         !is_one_of(next.text, "( from") && !next.text.starts_with('\'') &&
         !(words[i].in_subquery && is_one_of(words[i - 1].text, "from")) &&
         (next.text == "." || !is_one_of(words[i].text, "at time zone over"));
}

std::string unquoted(std::string name) {
  std::erase(name, '"');
  return name;
}

// The type that a word gives the whole expression, with how surely it does.
std::pair<int, std::string> type_hint(const std::vector<Word>& words, std::size_t i) {
  const Word& word = words[i];
  const std::string& before = words[i - 1].text;
  const std::string& after = words[i + 1].text;
  const bool outermost = word.depth <= 1 && !is_one_of(words[3].text, "case");
  if (i == 2 && word.text == "count") return {9, "bigint"};
  if (i == 2 && word.text == "avg") return {9, "numeric"};
  if (outermost && is_one_of(word.text, "= < > <= >= <> != and or not in is like ilike exists")) {
    return {8, "boolean"};
  }
  if (outermost && before == "::" && after == ")") return {7, word.text};
  if (is_one_of(before, "then") && word.text.starts_with('\'')) return {6, "text"};
  if (is_one_of(word.text, "|| lower upper concat_ws to_char substr")) return {5, "text"};
  if (is_one_of(word.text, "extract round")) return {5, "numeric"};
  if (word.kind == Kind::literal && word.text[0] != '\'' &&
      word.text.find('.') != std::string::npos) {
    return {4, "numeric"};
  }
  if (before == "::") return {word.text == "numeric" ? 4 : 2, word.text};
  if (is_one_of(word.text, "true false")) return {1, "boolean"};
  if (word.kind == Kind::literal) return {1, word.text[0] == '\'' ? "text" : "integer"};
  return {0, "text"};
}

}  // namespace

lens::Table table(const std::string& definition) {
  const std::size_t open = definition.find('(');
  const std::vector<std::string> name = split(definition.substr(0, open), '.');
  lens::Table table{name.size() > 1 ? name.front() : "public", name.back()};
  for (const std::string& column :
       split(definition.substr(open + 1, definition.size() - open - 2), ',')) {
    add_column(table, split(column, ' '));
  }
  if (!table.primary_key.empty()) table.unique_keys.push_back(table.primary_key);
  return table;
}

std::optional<lens::Table> FakeCatalog::find_table(const std::string& schema,
                                                   const std::string& name) {
  for (const lens::Table& table : tables) {
    if (table.schema == schema && table.name == name) return table;
  }
  return std::nullopt;
}

std::vector<std::string> FakeCatalog::table_names() {
  std::vector<std::string> names;
  names.reserve(tables.size());
  for (const lens::Table& table : tables) names.push_back(table.schema + "." + table.name);
  return names;
}

std::optional<std::string> FakeCatalog::find_timezone(const std::string& name) {
  const bool known = name == "UTC" || is_one_of(name.substr(0, name.find('/')),
                                                "africa america asia australia europe pacific");
  return known ? std::optional(name) : std::nullopt;
}

lens::Checked<std::vector<SqlToken>> FakeCatalog::scan(const std::string& sql) {
  std::vector<SqlToken> tokens;
  for (std::size_t at = 0; at < sql.size();) {
    if (sql.compare(at, 2, "--") == 0) {
      at = sql.find('\n', at);
    } else if (sql.compare(at, 2, "/*") == 0) {
      at = sql.find("*/", at + 2);
      if (at == std::string::npos) return lens::SqlProblem{"unterminated /* comment"};
      at += 2;
    } else if (std::isspace(static_cast<unsigned char>(sql[at])) != 0) {
      ++at;
    } else {
      at = tokens.emplace_back(token_at(sql, at)).end;
      if (at == std::string::npos) return lens::SqlProblem{"unterminated quoted string"};
    }
  }
  return tokens;
}

lens::Checked<std::vector<lens::ColumnReference>> FakeCatalog::column_references(
    const std::string& sql) {
  const auto tokens = scan(sql);
  if (const auto* problem = std::get_if<lens::SqlProblem>(&tokens)) return *problem;
  const std::vector<Word> words = words_of(sql, std::get<0>(tokens));
  std::vector<std::string> aliases;  // Of a subquery's tables.
  std::vector<lens::ColumnReference> references;
  for (std::size_t i = 1; i + 1 < words.size(); ++i) {
    if (words[i].in_subquery && is_one_of(words[i - 1].text, "as")) {
      aliases.push_back(words[i].text);
    }
  }
  for (std::size_t i = 1; i + 1 < words.size(); ++i) {
    if (!starts_reference(words, i)) continue;
    const bool own = words[i + 1].text != "." || lens::contains(aliases, words[i].text);
    references.push_back({words[i].begin, words[i].in_subquery && own});
  }
  return references;
}

lens::Checked<lens::Analysis> FakeCatalog::analyse(const std::string& select, const std::string&) {
  const auto tokens = scan(select);
  if (const auto* problem = std::get_if<lens::SqlProblem>(&tokens)) return *problem;
  const std::vector<Word> words = words_of(select, std::get<0>(tokens));
  std::map<std::string, lens::Table> aliases;
  for (std::size_t i = 3; i + 1 < words.size(); ++i) {
    if (!is_one_of(words[i].text, "as")) continue;
    const auto found = find_table(unquoted(words[i - 3].text), unquoted(words[i - 1].text));
    if (found) aliases[words[i + 1].text] = *found;
  }

  lens::Analysis analysis;
  std::pair<int, std::string> best{0, "text"};
  for (std::size_t i = 2; i + 1 < words.size(); ++i) {
    const Word& word = words[i];
    if (word.depth == 0 && is_one_of(word.text, "from")) break;
    if (word.text.starts_with("no_such")) return lens::SqlProblem{word.text + " does not exist"};
    const bool aggregate =
        words[i + 1].text == "(" && is_one_of(word.text, "sum count avg min max over");
    analysis.per_row = analysis.per_row && (word.in_subquery || !aggregate);
    std::pair<int, std::string> hint = type_hint(words, i);
    if (words[i - 1].text == "." && aliases.contains(words[i - 2].text)) {
      const lens::Table& table = aliases[words[i - 2].text];
      const auto index = lens::find_named(table.columns, unquoted(word.text));
      if (!index) return lens::SqlProblem{"column " + word.text + " does not exist"};
      const lens::TableColumn& column = table.columns[*index];
      analysis.columns.push_back({table.schema, table.name, column.name});
      hint = {column.type == Type::number ? 4 : 3, column.sql_type};
    }
    if (hint.first > best.first) best = hint;
  }
  analysis.sql_type = best.second;
  analysis.type = type_named(best.second);
  return analysis;
}

}  // namespace dst::test
