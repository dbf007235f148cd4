// dst_probe: reads each entity once, as the caller, and saves its dictionaries.
#include <algorithm>
#include <chrono>
#include <map>
#include <variant>

#include "base/error.h"
#include "base/strings.h"
#include "guard/values/survey.h"
#include "lens/context.h"
#include "pg/edge/function.h"
#include "pg/edge/grants.h"
#include "pg/edge/spi.h"
#include "pg/execute/guarded.h"
#include "pg/execute/remote_catalog.h"
#include "pg/execute/table_shape.h"
#include "pg/store/dictionary.h"
#include "pg/store/dictionary_store.h"
#include "pg/store/lenses.h"
#include "pg/store/rebuild.h"
#include "sql/side/duplicates.h"

namespace dst::pg {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds quiet_time(2);
constexpr std::size_t most_remembered_rows = 200'000;

void warn_of(const Failure& failure, const lens::Lens& lens, const std::string& what) {
  warning("could not probe " + what + " of lens " + in_quotes(lens.name) + ": " + failure.message,
          failure.code == timed_out ? "Raise dst.timeout and probe again." : "");
}

// By column name. ANALYZE gives a count, or minus a fraction of the rows.
std::map<std::string, double> estimated_values(const lens::Entity& entity) {
  const Rows rows = query_as_caller(
      "SELECT s.attname, max(CASE WHEN s.n_distinct < 0 THEN -s.n_distinct * c.reltuples"
      "                           ELSE s.n_distinct END)::bigint"
      " FROM pg_stats AS s"
      " JOIN pg_namespace AS n ON n.nspname = s.schemaname"
      " JOIN pg_class AS c ON c.relnamespace = n.oid AND c.relname = s.tablename"
      " WHERE s.schemaname = $1 AND s.tablename = $2 GROUP BY s.attname",
      {entity.schema, entity.table});
  std::map<std::string, double> estimates;
  for (const std::vector<Cell>& row : rows.rows) estimates[*row[0]] = std::stod(*row[1]);
  if (const auto remote = remote_table_in_detail(find_relation(entity.schema, entity.table))) {
    for (const auto& [name, column] : remote->columns) estimates[name] = column.distinct_values;
  }
  return estimates;
}

// One call of dst_probe.
class Prober {
 public:
  void probe(const std::string& name) {
    find_lens(name);  // Only a caller who may use the lens may lock it.
    lock_dictionaries(name);
    rebuild_if_outdated(name);
    check_joins(*find_lens(name));
    const std::shared_ptr<const lens::Lens> lens = find_lens(name);
    drop_unwanted_dictionaries(*lens);
    for (lens::EntityId entity = 0; entity < lens->entities.size(); ++entity) {
      probe_entity(*lens, entity);
    }
  }

  [[nodiscard]] const std::vector<std::vector<Cell>>& report() const { return report_; }

 private:
  // Lenses often share their entities, so a read is remembered.
  const std::variant<Rows, Failure>& run(const lens::Lens& lens, const std::string& sql,
                                         std::size_t max_rows) {
    const std::string key = join({lens.search_path, lens.timezone, sql}, "\n");
    if (const auto known = results_.find(key); known != results_.end()) return known->second;
    if (remembered_rows_ > most_remembered_rows) {
      results_.clear();
      remembered_rows_ = 0;
    }
    const auto& result = results_.emplace(key, run_select(lens, sql, max_rows)).first->second;
    const Rows* rows = std::get_if<Rows>(&result);
    remembered_rows_ += 1 + (rows == nullptr ? 0 : rows->rows.size());
    return result;
  }

  void show_progress(const lens::Lens& lens, const std::string& what) {
    if (Clock::now() - last_notice_ < quiet_time) return;
    notice("probing " + what + " of lens " + in_quotes(lens.name));
    last_notice_ = Clock::now();
  }

  // The members that get a dictionary and that the caller can read. One that is broken or
  // forbidden does not stop the others.
  static std::map<lens::MemberId, Provenance> readable_members(const lens::Lens& lens,
                                                               lens::EntityId id) {
    const lens::Entity& entity = lens.entities[id];
    std::map<lens::MemberId, Provenance> members;
    for (lens::MemberId member = 0; member < entity.members.size(); ++member) {
      if (guard::dictionary_capacity(entity, member) == 0) continue;
      const std::string name = entity.name + "." + entity.members[member].name;
      const std::optional<std::string> source = guard::dictionary_source(lens, {id, member});
      if (!source) continue;
      const auto inspected = inspect_select(lens, *source);
      if (const Failure* failure = std::get_if<Failure>(&inspected)) {
        warn_of(*failure, lens, name);
      } else if (Provenance provenance = provenance_of(*std::get<0>(inspected));
                 sight_of(provenance) == Sight::none) {
        warn_of({.message = "permission denied"}, lens, name);
      } else {
        members[member] = std::move(provenance);
      }
    }
    return members;
  }

  void probe_entity(const lens::Lens& lens, lens::EntityId id) {
    const lens::Entity& entity = lens.entities[id];
    const std::map<lens::MemberId, Provenance> members = readable_members(lens, id);
    if (members.empty()) return;
    show_progress(lens, entity.name);

    // Taken before the first read, which a later lens may use again.
    for (const auto& [member, provenance] : members) {
      write_marks_.try_emplace(provenance.reads, write_mark(provenance));
    }

    std::map<std::string, double> estimates = estimated_values(entity);
    std::vector<lens::MemberId> worth_reading;
    std::vector<guard::Survey> surveys;
    for (const auto& [member, provenance] : members) {
      if (guard::is_hopeless(entity, member, estimates[entity.members[member].column])) {
        surveys.push_back({member});
      } else {
        worth_reading.push_back(member);
      }
    }
    for (guard::Survey& read : survey(lens, id, worth_reading)) surveys.push_back(std::move(read));
    std::ranges::sort(surveys, {}, &guard::Survey::member);
    for (guard::Survey& read : surveys) save(lens, id, read, members.at(read.member));
  }

  // Gives nothing if the read fails, so that the old dictionaries stay.
  std::vector<guard::Survey> survey(const lens::Lens& lens, lens::EntityId id,
                                    const std::vector<lens::MemberId>& members) {
    if (members.empty()) return {};
    const auto& result = run(lens, guard::survey_sql(lens, id, members),
                             members.size() * (guard::max_dimension_values + 1));
    if (const Failure* failure = std::get_if<Failure>(&result)) {
      warn_of(*failure, lens, lens.entities[id].name);
      return {};
    }
    return guard::read_survey(lens.entities[id], members, std::get<Rows>(result));
  }

  void save(const lens::Lens& lens, lens::EntityId id, guard::Survey& survey,
            const Provenance& provenance) {
    const lens::Entity& entity = lens.entities[id];
    const Sight sight = sight_of(provenance);
    const bool is_owner = owns_sources(provenance);
    if (sight == Sight::some_rows) survey.complete = false;
    if (sight == Sight::all_rows || (sight == Sight::unsure && is_owner)) {
      save_dictionary(lens, id, survey, provenance, write_marks_.at(provenance.reads));
    } else {
      const DictionaryName name{entity.name, entity.members[survey.member].name};
      const std::vector<std::string> saved = saved_values(lens.name, name);
      const guard::Survey all = guard::with_saved_values(entity, survey, saved, is_owner);
      // One who adds nothing leaves a wider probe's findings as they are.
      if (saved.empty() || !std::ranges::is_permutation(all.values, saved)) {
        save_dictionary(lens, id, all, provenance, "");
      }
    }
    for (const std::string& fault : guard::broken_value_aliases(entity, survey)) {
      warning("in lens " + in_quotes(lens.name) + ", " + fault,
              "Give value_aliases the value exactly as it is stored.");
    }
    report_.push_back({entity.name, entity.members[survey.member].name,
                       std::to_string(survey.values.size()), survey.complete ? "true" : "false"});
  }

  // Why the join cannot be trusted to meet one row from `many`; empty if it can.
  std::string join_fault(const lens::Lens& lens, const lens::Join& join, lens::EntityId many) {
    const std::string& from = lens.entities[many].name;
    const std::string& to = lens.entities[many == join.left ? join.right : join.left].name;
    const std::string what = "the join from " + from + " to " + to;
    show_progress(lens, what);
    const auto& result = run(lens, sql::multiplies_rows_sql(lens, join, many), 1);
    if (const Failure* failure = std::get_if<Failure>(&result)) {
      warn_of(*failure, lens, what);
      return join.blocked;
    }
    if (std::get<Rows>(result).rows.at(0).at(0) != "true") return "";
    std::string fault = lens::block_of(lens, join, many);
    warning("in lens " + in_quotes(lens.name) + ", " + what + " is blocked: " + fault,
            "Remove the duplicates or correct the relationship in " + join.file +
                ", then probe again.");
    return fault;
  }

  void check_joins(const lens::Lens& lens) {
    std::map<std::size_t, std::string> blocked;
    for (std::size_t i = 0; i < lens.joins.size(); ++i) {
      const lens::Join& join = lens.joins[i];
      if (join.allows_repeats) continue;
      std::string fault = join.right_unproven ? join_fault(lens, join, join.left) : "";
      if (fault.empty() && join.left_unproven) fault = join_fault(lens, join, join.right);
      if (!fault.empty()) blocked[i] = std::move(fault);
    }
    set_blocked_joins(lens, blocked);
  }

  std::vector<std::vector<Cell>> report_;
  std::map<std::string, std::variant<Rows, Failure>> results_;
  std::map<std::vector<ColumnRead>, std::string> write_marks_;
  std::size_t remembered_rows_ = 0;
  Clock::time_point last_notice_ = Clock::now();
};

}  // namespace

DST_FUNCTION(dst_probe, call) {
  require_named_grant(call);
  Prober prober;
  const Cell named = call.optional_text(0);
  for (const std::string& lens : named ? std::vector{*named} : usable_lens_names()) {
    check_interrupts();
    if (named || !skip_with_warning(lens)) prober.probe(lens);
  }
  return call.rows(prober.report());
}

}  // namespace dst::pg
