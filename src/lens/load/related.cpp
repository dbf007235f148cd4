#include "lens/load/related.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/strings.h"
#include "lens/limits.h"
#include "lens/links/paths.h"
#include "lens/load/related_sql.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

class RelatedBinder {
 public:
  RelatedBinder(Build& build, MemberRef member, const MemberSpec& spec, Prerequisites& needs)
      : build_(build), lens_(build.lens), member_(member), spec_(spec), needs_(needs) {
    rows_.owner = member.entity;
    related_.aggregate = spec.aggregate;
  }

  Bound bind() {
    if (!find_rows()) return {};
    const bool filtered = bind_filters();
    if (!bind_expr() || !filtered || !find_order() || !join_parents()) return {};
    std::optional<Expression> sql = related_sql(build_, rows_, needs_);
    if (!sql) {
      fail("is longer than " + std::to_string(limit::sql_bytes) + " bytes when it is written out");
      return {};
    }
    build_.budget.spend(memory_of(*sql));
    Checked<Analysis> checked = analyse(build_, *sql, member_.entity);
    if (const auto* problem = std::get_if<SqlProblem>(&checked)) {
      fail("cannot be computed: " + problem->message);
      return {};
    }
    member().related = related_;
    return {.sql = std::move(sql), .analysis = std::get<Analysis>(std::move(checked))};
  }

 private:
  Member& member() { return lens_.entities[member_.entity].members[member_.member]; }

  [[nodiscard]] std::string name_of(EntityId id) const {
    return in_quotes(lens_.entities[id].name);
  }

  bool fail(const std::string& problem) {
    build_.report.fault(spec_.from.place,
                        "dimension " + in_quotes(spec_.name.value) + " " + problem);
    return false;
  }

  // A relationship with a fault has no condition, and has been reported.
  std::optional<Path> only_path(const std::vector<Path>& paths, EntityId from, EntityId to) {
    const std::string ends = " from " + name_of(from) + " to " + name_of(to);
    if (paths.empty() && !build_.layer.incomplete) fail("has no relationships that lead" + ends);
    if (paths.size() > 1) fail("has two ways" + ends + ": " + paths_text(lens_, paths));
    const auto is_broken = [&](const Step& step) {
      return lens_.joins[step.join].on.pieces.empty();
    };
    if (paths.size() != 1 || std::ranges::any_of(paths[0], is_broken)) return std::nullopt;
    const auto is_timed = [&](const Step& step) { return lens_.joins[step.join].at_row_time; };
    if (std::ranges::any_of(paths[0], is_timed)) {
      fail("cannot cross a relationship that has at_row_time");
      return std::nullopt;
    }
    return paths[0];
  }

  bool find_rows() {
    const std::string& name = spec_.from.value;
    const std::optional<EntityId> entity = find_named(lens_.entities, name);
    if (!entity && build_.layer.find_entity(name) != nullptr) {
      return fail("is from " + in_quotes(name) + ", which lens " + in_quotes(lens_.name) +
                  " does not select");
    }
    if (!entity) {
      return !build_.layer.incomplete &&
             fail("is from " + in_quotes(name) + ", which is no entity" +
                  suggestion(name, names_of(lens_.entities)));
    }
    if (entity == rows_.owner) return fail("is from its own entity; name one that is related");
    related_.entity = *entity;
    const std::optional<Path> path =
        only_path(nearest_paths(lens_, rows_.owner, *entity), rows_.owner, *entity);
    if (path) rows_.path = *path;
    return path.has_value();
  }

  bool bind_filters() {
    for (const Text& filter : spec_.filters) {
      needs_.bind_reads(filter, related_.entity);
      Bound bound = bind_predicate(build_, filter, {.home = related_.entity, .reads_hidden = true});
      if (bound.sql) related_.filters.push_back(std::move(*bound.sql));
    }
    return related_.filters.size() == spec_.filters.size();
  }

  bool bind_expr() {
    if (!spec_.expr) return true;
    needs_.bind_reads(spec_.expr, related_.entity);
    const Bound bound = bind_value(build_, spec_.expr, {.home = related_.entity});
    related_.value = bound.sql;
    rows_.value_type = bound.analysis.type;
    if (bound.sql && bound.atoms.size() == 1 && bound.atoms[0].names.size() == 2 &&
        related_.aggregate >= Related::Aggregate::sum) {
      inherit_from(bound.atoms[0].names[0], bound.atoms[0].names[1]);
    }
    return bound.sql.has_value();
  }

  // The least of some times is in their zone, and a sum is in the unit of its parts.
  void inherit_from(const std::string& entity_name, const std::string& member_name) {
    const std::optional<EntityId> entity = find_named(lens_.entities, entity_name);
    if (!entity) return;
    const std::vector<Member>& members = lens_.entities[*entity].members;
    const std::optional<MemberId> found = find_named(members, member_name);
    if (!found) return;
    const Member& source = members[*found];
    const bool has_zone = source.type == Type::date || source.type == Type::timestamp;
    if (member().timezone.empty() && has_zone) member().timezone = source.timezone;
    if (member().unit.empty()) member().unit = source.unit;
  }

  bool find_order() {
    if (related_.aggregate < Related::Aggregate::first) return true;
    std::vector<MemberRef> order = nearest_times(lens_, related_.entity);
    if (order.size() != 1) {
      return fail("takes a row by time, so entity " + name_of(related_.entity) +
                  " needs a default_time_field");
    }
    const Entity& entity = lens_.entities[related_.entity];
    for (const MemberId key : entity.key) add_once(order, {related_.entity, key});
    for (const MemberRef by : order) {
      needs_.bind_member(by);
      if (lens_.member(by).sql.pieces.empty()) return false;
      rows_.order.push_back(lens_.member(by).sql);
    }
    // With no key to settle a tie, the value does, so that each ask gives the same.
    const bool sorts = rows_.value_type != Type::json && rows_.value_type != Type::other;
    if (entity.key.empty() && sorts && related_.value) rows_.order.push_back(*related_.value);
    return true;
  }

  bool join_parents() {
    Expression all = related_.value.value_or(Expression());
    for (const Expression& sql : related_.filters) append(all, sql);
    for (const Expression& sql : rows_.order) append(all, sql);
    for (const EntityId id : entities_read(all)) {
      const std::vector<Path> paths = nearest_paths_to_one(lens_, related_.entity, id);
      if (paths.empty()) {
        check_reach(build_, related_.entity, all, spec_.from.place);
        return false;
      }
      const std::optional<Path> path = only_path(paths, related_.entity, id);
      if (!path) return false;
      rows_.parents.push_back(*path);
    }
    return true;
  }

  Build& build_;
  Lens& lens_;
  MemberRef member_;
  const MemberSpec& spec_;
  Prerequisites& needs_;
  RelatedRows rows_;
  Related& related_ = rows_.related;
};

}  // namespace

Bound bind_related(Build& build, MemberRef member, const MemberSpec& spec, Prerequisites& needs) {
  return RelatedBinder(build, member, spec, needs).bind();
}

}  // namespace dst::lens
