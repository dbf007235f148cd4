#include "gate/declared.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/quote.h"
#include "base/strings.h"
#include "lens/gate_settings.h"

namespace dst::gate {
namespace {

std::string feed_of(const lens::Entity& entity) {
  return entity.freshness ? entity.freshness->feed : "";
}

Verdict judge_columns(const lens::Entity& entity, Evidence& evidence) {
  const Outcome<Rows> result = evidence.columns(entity);
  if (const auto* failure = std::get_if<NonAnswer>(&result)) return could_not_check(*failure);

  std::map<std::string, std::string> present;
  for (const std::vector<Cell>& row : std::get<Rows>(result).rows) {
    present[row.at(0).value_or("")] = row.at(1).value_or("");
  }
  std::map<std::string, std::string> applied = entity.retyped_columns;
  applied.insert(entity.readable_columns.begin(), entity.readable_columns.end());
  for (const auto& [name, type] : applied) {
    const auto found = present.find(name);
    if (found != present.end() && found->second == type) continue;
    const std::string change =
        found == present.end() ? " is gone" : " was " + type + " and is now " + found->second;
    return {false, "column " + in_quotes(name) + " of " + entity.name + change + "; check " +
                       entity.file + ", and apply it again"};
  }
  return {true, ""};
}

Verdict judge_schema(Evidence& evidence) {
  for (const lens::EntityId entity : evidence.entities()) {
    Verdict verdict = judge_columns(evidence.lens().entities[entity], evidence);
    if (!verdict.ok) return verdict;
  }
  return {true, "the columns are as they were applied"};
}

Verdict call_function(const std::string& function, const std::string& state, Evidence& evidence) {
  std::vector<std::string> name = split(function, '.');
  for (std::string& part : name) part = quote_identifier(part);
  const Outcome<Rows> result =
      evidence.run("SELECT ok IS TRUE, reason FROM " + join(name, ".") + "(" +
                   quote_literal(state) + "::pg_catalog.jsonb) AS verdict (ok, reason)");
  // The server's message could quote the state, which is not the caller's to see.
  if (std::holds_alternative<NonAnswer>(result)) return {false, function + " raised an error"};

  const std::vector<std::vector<Cell>>& rows = std::get<Rows>(result).rows;
  if (rows.size() != 1) return {false, function + " did not return one verdict"};
  const bool ok = rows[0].at(0) == "true";
  return {ok, one_line(rows[0].at(1).value_or(function + (ok ? " said yes" : " said no")))};
}

}  // namespace

std::vector<std::string> feeds_judged(const lens::Gate& gate, const Evidence& evidence) {
  if (gate.type == "schema") return {""};
  const std::vector<lens::Entity>& entities = evidence.lens().entities;
  std::set<std::string> read;
  for (const lens::EntityId entity : evidence.entities()) read.insert(feed_of(entities[entity]));
  read.erase("");

  const std::string own = setting(gate, "feed");
  if (!own.empty()) {
    const bool serves_an_entity = std::ranges::find(entities, own, feed_of) != entities.end();
    if (serves_an_entity && !read.contains(own)) return {};
    return {own};
  }
  // With no feed anywhere in the lens, a gate judges an empty state rather than stay open unseen.
  const bool has_feeds = std::ranges::any_of(
      entities, [](const lens::Entity& entity) { return !feed_of(entity).empty(); });
  if (read.empty() && (gate.type == "function" || !has_feeds)) return {""};
  return {read.begin(), read.end()};
}

Verdict judge(const lens::Gate& gate, const std::string& feed, Evidence& evidence) {
  if (gate.type == "schema") return judge_schema(evidence);
  const Feed& reported = evidence.feed(feed);
  const State& state = reported.state;
  if (gate.type == "coverage") {
    return judge_coverage(state, setting(gate, "resolved"), setting(gate, "total"),
                          number_setting(gate, "min"));
  }
  if (gate.type == "agreement") {
    return judge_agreement(state, setting(gate, "left"), setting(gate, "right"),
                           number_setting(gate, "tolerance"));
  }
  if (gate.type == "confidence") {
    return judge_confidence(state, setting(gate, "score"), number_setting(gate, "min"));
  }
  if (gate.type == "function") {
    return call_function(setting(gate, "function"), reported.record.state, evidence);
  }
  return {false, "unrecognized gate type " + in_quotes(gate.type)};
}

}  // namespace dst::gate
