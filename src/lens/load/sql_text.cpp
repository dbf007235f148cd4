#include "lens/load/sql_text.h"

#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "lens/files/typed_sql.h"
#include "lens/limits.h"
#include "lens/names.h"
#include "text/word_list.h"

namespace dst::lens {
namespace {

using Kind = SqlToken::Kind;

std::string unquote(const std::string& name) {
  if (!name.starts_with('"')) return name;
  std::string plain;
  for (std::size_t i = 1; i + 1 < name.size(); i += name[i] == '"' ? 2 : 1) plain += name[i];
  return plain;
}

// What would let the fragment reach outside the brackets that a query puts around it.
std::string find_escape(const std::vector<Atom>& atoms) {
  int depth = 0;
  for (const Atom& atom : atoms) {
    if (atom.kind == Kind::parameter) return "it cannot take a parameter";
    if (atom.text == ";") return "it must be one expression, with no semicolon";
    if (atom.text == "(") ++depth;
    if (atom.text == ")" && --depth < 0) break;
  }
  if (depth != 0) return "its brackets do not balance";
  return atoms.empty() ? "it holds only a comment" : "";
}

// Joins "a", ".", "b" into the atom at `first`, and returns the index after them.
std::size_t take_reference(const std::vector<Atom>& atoms, std::size_t first, Atom& reference) {
  reference.names = {unquote(atoms[first].text)};
  std::size_t next = first + 1;
  for (; next + 1 < atoms.size() && atoms[next].text == "."; next += 2) {
    reference.text += "." + atoms[next + 1].text;
    reference.names.push_back(unquote(atoms[next + 1].text));
  }
  return next;
}

// The call at `first` as one atom, if it reads the clock. Returns the index after the atom.
std::size_t take_clock(const std::vector<Atom>& atoms, std::size_t first, Atom& call) {
  using Clock = Expression::Clock;
  const auto word = [&](std::size_t i) { return i < atoms.size() ? lower(atoms[i].text) : ""; };
  if (first > 0 && text::is_one_of(word(first - 1), ". as")) return first + 1;
  const std::size_t name =
      word(first) == "pg_catalog" && word(first + 1) == "." ? first + 2 : first;
  std::size_t next = first + 1;
  if (word(first) == "current_date") {
    call.clock = Clock::date;
  } else if (text::is_one_of(word(first), "current_timestamp localtimestamp")) {
    call.clock = word(first) == "localtimestamp" ? Clock::local_time : Clock::instant;
    if (word(next) == "(" && word(next + 2) == ")") next += 3;  // A precision.
  } else if (text::is_one_of(word(name), "now transaction_timestamp statement_timestamp") &&
             word(name + 1) == "(" && word(name + 2) == ")") {
    call.clock = Clock::instant;
    next = name + 3;
  }
  for (std::size_t i = first + 1; i < next; ++i) call.text += atoms[i].text;
  return next;
}

std::vector<Atom> with_clocks_marked(const std::vector<Atom>& tokens) {
  std::vector<Atom> atoms;
  for (std::size_t i = 0; i < tokens.size();) {
    i = take_clock(tokens, i, atoms.emplace_back(tokens[i]));
  }
  return atoms;
}

}  // namespace

void report_sql(Report& report, const Text& sql, const std::string& problem) {
  constexpr std::size_t most_quoted = 80;
  const bool brief = sql.value.size() <= most_quoted && sql.value.find('\n') == std::string::npos;
  report.fault(sql.place,
               "invalid SQL" + (brief ? " " + in_quotes(sql.value) : "") + ": " + problem);
}

std::optional<std::vector<Atom>> scan_fragment(const Text& typed, Catalog& catalog,
                                               Report& report) {
  check_interrupts();
  const Text sql = plain_sql(typed, report, &Report::slip);
  if (sql.value.size() > limit::sql_bytes) {
    report_sql(report, sql, "it is longer than " + std::to_string(limit::sql_bytes) + " bytes");
    return std::nullopt;
  }
  const Checked<std::vector<SqlToken>> scanned = catalog.scan(sql.value);
  if (const auto* problem = std::get_if<SqlProblem>(&scanned)) {
    report_sql(report, sql, problem->message);
    return std::nullopt;
  }
  std::vector<Atom> atoms;
  std::size_t end = 0;
  for (const SqlToken& token : std::get<0>(scanned)) {
    Atom atom{sql.value.substr(token.begin, token.end - token.begin), token.kind,
              !atoms.empty() && token.begin > end};
    // Entities are often called order, user or group.
    if (atom.text == "." && !atoms.empty() && atoms.back().kind == Kind::reserved_word) {
      atoms.back().text = in_quotes(lower(atoms.back().text));
    }
    atoms.push_back(std::move(atom));
    end = token.end;
  }
  if (const std::string escape = find_escape(atoms); !escape.empty()) {
    report_sql(report, sql, escape);
    return std::nullopt;
  }
  return with_clocks_marked(atoms);
}

std::optional<std::vector<Atom>> scan_slots(const Text& expr, Catalog& catalog, Report& report) {
  const std::optional<std::vector<Atom>> tokens = scan_fragment(expr, catalog, report);
  if (!tokens) return std::nullopt;
  std::vector<Atom> atoms;
  std::optional<std::string> name;
  bool has_operand = false;
  for (const Atom& token : *tokens) {
    if (!name) {
      atoms.push_back(token);
      if (token.text == "{") name.emplace();
    } else if (token.text == "}") {
      std::erase(*name, '"');  // The scanner has quoted the "order" of order.total.
      atoms.back().names = {trim(*name)};
      name.reset();
      has_operand = true;
    } else {
      *name += (token.spaced ? " " : "") + token.text;
    }
  }
  if (has_operand && !name) return atoms;
  report_sql(report, expr, "a formula must name other metrics, each as {name}");
  return std::nullopt;
}

std::optional<std::vector<Atom>> parse_fragment(const Text& sql, Catalog& catalog, Report& report) {
  const std::optional<std::vector<Atom>> tokens = scan_fragment(sql, catalog, report);
  if (!tokens) return std::nullopt;
  std::string text;
  std::vector<std::size_t> offsets;
  for (const Atom& token : *tokens) {
    if (token.spaced) text += ' ';
    offsets.push_back(text.size());
    text += token.text;
  }
  const Checked<std::vector<ColumnReference>> parsed = catalog.column_references(text);
  if (const auto* problem = std::get_if<SqlProblem>(&parsed)) {
    report_sql(report, sql, problem->message);
    return std::nullopt;
  }
  std::set<std::size_t> starts;
  for (const ColumnReference& reference : std::get<0>(parsed)) {
    if (!reference.local) starts.insert(reference.begin);
  }
  std::vector<Atom> atoms;
  for (std::size_t i = 0; i < tokens->size();) {
    Atom& atom = atoms.emplace_back((*tokens)[i]);
    i = starts.contains(offsets[i]) ? take_reference(*tokens, i, atom) : i + 1;
  }
  return atoms;
}

}  // namespace dst::lens
