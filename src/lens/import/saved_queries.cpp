// Saved queries as cases, each a request that must be answered.
#include <algorithm>
#include <span>

#include "base/json.h"
#include "lens/import/jinja.h"
#include "lens/import/parts.h"

#include "lens/load/sql_text.h"
#include "lens/names.h"
#include "text/word_list.h"

namespace dst::lens::dbt {
namespace {

using Atoms = std::span<const Atom>;

[[noreturn]] void throw_no_condition() {
  throw Unfit{"a request has no condition that says just what its filter does"};
}

Document literal_of(const Atom& atom) {
  const std::string& text = atom.text;
  if (text.starts_with('\'') && text.find('\'', 1) == text.size() - 1)
    return text.substr(1, text.size() - 2);
  Document value = parse_ordered_json(lower(text));
  if (!value.is_number() && !value.is_boolean()) throw_no_condition();
  return value;
}

Document subject_of(const Atom& atom) {
  if (atom.names.empty()) throw_no_condition();
  const Names words = split(atom.names.front(), ' ');
  if (words.size() != 3) return atom.names.front();
  return {{"metric", words[0]}, {"per", words[2]}};
}

Document clause(Document subject, const std::string& sign, Document value) {
  return Document::array({std::move(subject), sign, std::move(value)});
}

Document list_of(Atoms atoms) {
  Document values = Document::array();
  if (atoms.size() % 2 == 0) throw_no_condition();
  for (std::size_t i = 0; i < atoms.size(); i += 2) {
    if (atoms[i].text != (i == 0 ? "(" : i + 1 == atoms.size() ? ")" : ",")) throw_no_condition();
    if (i + 1 < atoms.size()) values.push_back(literal_of(atoms[i + 1]));
  }
  return values;
}

// A flag, its NOT, a comparison with a constant, a BETWEEN, an IN or a NOT IN.
void add_condition(Atoms atoms, Document& where) {
  if (atoms.empty()) throw_no_condition();
  if (atoms.size() == 1) return where.push_back(clause(subject_of(atoms[0]), "=", true));
  if (atoms.size() == 2 && lower(atoms[0].text) == "not")
    return where.push_back(clause(subject_of(atoms[1]), "=", false));
  const Document subject = subject_of(atoms[0]);
  const std::string sign = lower(atoms[1].text);
  if (sign == "in") return where.push_back(clause(subject, sign, list_of(atoms.subspan(2))));
  if (sign == "between" && atoms.size() == 5) {
    where.push_back(clause(subject, ">=", literal_of(atoms[2])));
    return where.push_back(clause(subject, "<=", literal_of(atoms[4])));
  }
  if (atoms.size() == 3 && text::is_one_of(sign, "= < <= > >="))
    return where.push_back(clause(subject, sign, literal_of(atoms[2])));
  if (atoms.size() == 3 && text::is_one_of(sign, "!= <>")) {
    where.push_back(clause(subject, "!=", literal_of(atoms[2])));
  } else if (atoms.size() > 3 && sign == "not" && lower(atoms[2].text) == "in") {
    where.push_back(clause(subject, "not in", list_of(atoms.subspan(3))));
  } else {
    throw_no_condition();
  }
  where.push_back(Document::array({subject, "is not null"}));
}

void add_filter(Import& job, const std::string& filter, Document& where) {
  Report report;
  const auto scanned = scan_slots({with_slots(filter, job.grains)}, job.catalog, report);
  if (!scanned) throw_no_condition();
  for (Atoms rest = *scanned;;) {
    const bool is_range = rest.size() > 3 && lower(rest[1].text) == "between";
    const auto end = std::find_if(rest.begin() + (is_range ? 4 : 0), rest.end(),
                                  [](const Atom& atom) { return lower(atom.text) == "and"; });

    add_condition({rest.begin(), end}, where);
    if (end == rest.end()) return;
    rest = {end + 1, rest.end()};
  }
}

Document request_of(Import& job, const SavedQuery& query) {
  Document request = Document::object();
  for (const std::string& name : query.metrics) {
    const std::string item = item_name("metric", lower(name));
    if (job.left_out.contains(item)) throw Unfit{"it needs " + item};
    request["metrics"].push_back(lower(name));
  }
  for (const std::string& call : query.group_by) {
    request["group_by"].push_back(read_reference(call, job.grains).name);
  }
  const auto is_time = [](const std::string& call) {
    return call.find("metric_time") != std::string::npos;
  };
  if (query.metrics.empty() && !std::ranges::all_of(query.group_by, is_time) &&
      (std::ranges::any_of(query.group_by, is_time) || std::ranges::any_of(query.where, is_time))) {
    throw Unfit{"it has metric_time beside other dimensions, and no metric"};
  }
  if (request.empty()) throw Unfit{"it asks for nothing"};
  for (const std::string& filter : query.where) add_filter(job, filter, request["where"]);
  for (const std::string& call : query.order_by) {
    const Reference order = read_reference(call, job.grains);
    request["order_by"].push_back((order.descending ? "-" : "") + order.name);
  }
  if (!query.limit.empty()) request["limit"] = literal_of({query.limit});
  return request;
}

}  // namespace

void add_saved_queries(Import& job) {
  for (const SavedQuery& query : job.manifest.saved_queries) {
    const std::string item = item_name("saved query", query.name);
    job.attempt(item, [&] {
      job.cases.push_back({{"question", print_ordered_json(request_of(job, query))},
                           {"expect", "answer"},
                           {"source", "dbt's saved query " + query.name},
                           {"imported", true}});
    });
  }
}

}  // namespace dst::lens::dbt
