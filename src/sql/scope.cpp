#include "sql/scope.h"

#include <algorithm>

#include "base/error.h"
#include "base/quote.h"
#include "base/strings.h"
#include "lens/grains.h"
#include "lens/render.h"
#include "query/expressions.h"
#include "query/population.h"

namespace dst::sql {
namespace {

constexpr std::size_t max_tables = 40;
constexpr const char* row_number_column = "dst_row";

}  // namespace

Scope::Scope(Context& context, EntityId root) : context_(context) { add(root, nullptr, {}); }

Scope::Scope(Context& context, const Origin& measured) : Scope(context, measured.entity) {
  time_ = measured.time;
  is_moved_ = measured.is_moved;
}

Scope::Scope(Scope& outer, Node& from, const Step& step)
    : context_(outer.context_), outer_(&outer) {
  join(from, step).optional = false;
}

Scope::~Scope() {
  for (const Node& node : nodes_) aliases().erase(node.alias);
  for (const Attachment& attachment : attachments_) aliases().erase(attachment.alias);
}

Node& Scope::add(EntityId entity, Node* parent, const Step& step) {
  check_interrupts();
  if (nodes_.size() == max_tables) {
    cannot_express("it joins more than " + std::to_string(max_tables) + " tables");
  }
  context_.count_table();
  add_once(context_.statement.entities, entity);
  const std::string alias = unused_name(context_.entity(entity).name, aliases());
  aliases().insert(alias);
  return nodes_.emplace_back(Node{this, entity, alias, parent, step});
}

std::set<std::string>& Scope::aliases() { return outer_ != nullptr ? outer_->aliases() : aliases_; }

Node* Scope::find(Node& from, const Step& step) {
  const bool goes_back = from.parent != nullptr && from.step.join == step.join;
  if (goes_back && (!step.to_many || from.parent->chosen)) return from.parent;
  for (Scope* scope = this; scope != nullptr; scope = scope->outer_) {
    for (Node& node : scope->nodes_) {
      if (node.parent == &from && node.step == step) return &node;
    }
  }
  return nullptr;
}

Node& Scope::join(Node& from, const Step& step) {
  const lens::Join& link = context_.lens.joins[step.join];
  if (!link.blocked.empty()) {
    std::string why = link.blocked;
    if (why.ends_with('.')) why.pop_back();
    cannot_express("the relationship between " + context_.name_of(link.left) + " and " +
                   context_.name_of(link.right) + " is not what the lens declares (" + why + ")");
  }
  Node& node = add(step.to, &from, step);
  node.optional = !step.to_many;
  if (link.inferred) add_once(context_.statement.inferred_joins, step.join);
  if (is_unproven(context_.lens, step)) {
    const std::pair crossed(step.join, step.to == link.right ? link.left : link.right);
    add_once(context_.statement.unproven_steps, crossed);
    node.repeats = std::ranges::count(context_.repeated, crossed) > 0;
  }
  if (step.to_many) require(node);
  return node;
}

Node& Scope::follow(Node& from, const Step& step) {
  if (Node* known = find(from, step)) return *known;
  return (step.to_many ? this : from.scope)->join(from, step);
}

Node& Scope::follow(Node& from, const Path& path) {
  Node* node = &from;
  for (const Step& step : path) node = &follow(*node, step);
  return *node;
}

std::string Scope::attach(const char* kind, const std::string& source, const std::string& name,
                          const std::function<std::string(const std::string&)>& on) {
  const std::string signature = kind + source + on("");
  const auto known = std::ranges::find(attachments_, signature, &Attachment::signature);
  if (known != attachments_.end()) return quote_identifier(known->alias);
  if (attachments_.size() == max_tables) {
    cannot_express("it joins more than " + std::to_string(max_tables) + " tables");
  }
  // An entity that is joined later must find its own name free.
  std::set<std::string> taken = aliases();
  for (const lens::Entity& entity : context_.lens.entities) {
    if (entity.name.starts_with(name)) taken.insert(entity.name);
  }
  const std::string alias = unused_name(name, taken);
  aliases().insert(alias);
  std::string quoted = quote_identifier(alias);
  attachments_.push_back(
      {signature, alias,
       kind + (" " + source) + (source == quoted ? "" : " AS " + quoted) + " ON " + on(quoted)});
  return quoted;
}

void Scope::keep_unmatched_rows() {
  keeps_unmatched_ = true;
  root().optional = true;
}

void Scope::require(Node& node) {
  if (keeps_unmatched_) return;

  for (Node* at = &node; at != nullptr && at->scope == this; at = at->parent) at->optional = false;
}

bool Scope::multiplies() const {
  return std::ranges::any_of(nodes_,
                             [](const Node& node) { return node.step.to_many || node.repeats; });
}

std::string Scope::render(Node& at, const lens::Expression& expression) {
  return lens::render(expression, [&](EntityId entity) {
    const Path path = context_.path(at.entity, entity);
    if (distance(path).to_many) {
      cannot_express("a definition on " + context_.name_of(at.entity) + " reads " +
                     context_.name_of(entity) + ", of which it can have several rows");
    }
    Node& node = follow(at, path);
    for (const std::string& column : columns_read(expression, entity)) node.columns.insert(column);
    return quote_identifier(node.alias);
  });
}

std::vector<std::string> Scope::identity(Node& node) {
  const lens::Entity& entity = context_.entity(node.entity);
  node.numbered = entity.key.empty() || entity.key_unproven;
  if (node.numbered) return {quote_identifier(node.alias) + "." + row_number_column};
  std::vector<std::string> key;
  for (const lens::MemberId id : entity.key) {
    key.push_back(bracket(render(node, entity.members[id].sql)));
  }
  return key;
}

std::string Scope::is_absent(Node& node) {
  const lens::Entity& entity = context_.entity(node.entity);
  for (const lens::MemberId id : entity.key) {
    const lens::Member& member = entity.members[id];
    if (!member.column.empty()) return render(node, member.sql) + " IS NULL";
  }
  if (node.parent == nullptr) {
    node.numbered = true;
    return quote_identifier(node.alias) + "." + row_number_column + " IS NULL";
  }
  const auto joined_on = columns_read(context_.lens.joins[node.step.join].on, node.entity);
  if (joined_on.empty()) cannot_express(context_.name_of(node.entity) + " has no primary_key");
  return render(node, column_expression(node.entity, joined_on.front())) + " IS NULL";
}

std::string Scope::row_flag(Node& node) {
  const auto& freshness = context_.entity(node.entity).freshness;
  if (!freshness || freshness->row_flag.empty()) {
    cannot_express(context_.name_of(node.entity) + " has no row_flag to tell stale rows by");
  }
  return render(node, column_expression(node.entity, freshness->row_flag));
}

std::string Scope::is_stale(Node& node) {
  const std::string stale = row_flag(node) + " IS NOT TRUE";
  return node.optional ? stale + " AND NOT " + is_absent(node) : stale;
}

// An excluded row counts as no row where the rows that meet it stay.
bool Scope::is_joined_as_population(const Node& node) const {
  return node.optional && (keeps_unmatched_ || !cascades(context_.lens, node.step)) &&
         (context_.entity(node.entity).population_filter ||
          !cascade_paths(context_.lens, node.entity).empty());
}

// The few excluded rows are quicker to look for than all the others are to join.
std::string Scope::cascade_condition(Node& node, const Path& path) {
  // Where several rows may match, the filter can be what picks the one, and only a join finds it.
  const auto unproven = [&](const Step& step) { return is_unproven(context_.lens, step); };
  const auto must_join = std::find_if(path.rbegin(), path.rend(), unproven).base();
  Node* at = &node;
  auto step = path.begin();
  for (; step != path.end(); ++step) {
    const Node* known = find(*at, *step);
    if (step >= must_join && (known == nullptr || known->scope != this)) break;
    at = &follow(*at, *step);
  }
  const lens::Expression& filter =
      context_.entity(path.empty() ? node.entity : path.back().to).population_filter.value();
  if (step == path.end()) {
    const std::string kept = bracket(render(*at, filter));
    return at->optional ? any_of({kept, is_absent(*at)}) : kept;
  }
  Scope excluded(*this, *at, *step);
  at = &excluded.root();
  while (++step != path.end()) at = &excluded.join(*at, *step);
  excluded.require(*at);
  const std::string left_out = bracket(excluded.render(*at, filter)) + " IS NOT TRUE";
  return "NOT EXISTS (" + excluded.joined({left_out}).text() + ")";
}

std::vector<std::string> Scope::population_conditions(Node& node) {
  std::vector<std::string> conditions;
  // The row before it was kept for the sake of this one, unless it has others too.
  const bool is_vouched_for = node.parent != nullptr && cascades(context_.lens, node.step) &&
                              !is_unproven(context_.lens, node.step);
  if (is_vouched_for || is_joined_as_population(node)) return conditions;
  if (context_.entity(node.entity).population_filter) {
    conditions.push_back(cascade_condition(node, {}));
  }
  for (const Path& path : cascade_paths(context_.lens, node.entity)) {
    const bool leads_back = node.parent != nullptr && path.front().join == node.step.join &&
                            path.front().to == node.parent->entity;
    const bool is_put_off = &node == &root() && std::ranges::count(put_off_, path) > 0;
    if (!leads_back && !is_put_off) conditions.push_back(cascade_condition(node, path));
  }
  return conditions;
}

std::vector<std::string> Scope::restrictions(Node& node) {
  if (!node.query.empty()) return {};
  std::vector<std::string> conditions = population_conditions(node);
  if (std::ranges::count(context_.stale.hidden, node.entity) > 0) {
    conditions.push_back(node.optional ? any_of({row_flag(node), is_absent(node)})
                                       : row_flag(node));
  }
  return conditions;
}

std::string Scope::link_condition(Node& node) {
  const lens::Expression& on = context_.lens.joins[node.step.join].on;
  return lens::render(on, [&](EntityId entity) {
    Node& side = entity == node.entity ? node : *node.parent;
    for (const std::string& column : columns_read(on, entity)) side.columns.insert(column);
    return quote_identifier(side.alias);
  });
}

// That the versioned side is valid at the time of the row that the way to it starts from.
std::string Scope::validity_condition(Node& node) {
  const lens::Lens& lens = context_.lens;
  const bool is_forward = node.step.to == lens.joins[node.step.join].right;
  Node& version = is_forward ? node : *node.parent;
  Node* row = is_forward ? node.parent : &node;
  while (row->parent != nullptr && !row->step.to_many) row = row->parent;
  const bool is_measured = row->parent == nullptr;
  const lens::Entity& dated = context_.entity(row->entity);
  const auto time = is_measured && row->scope->time_ ? row->scope->time_->member : dated.time;
  if (!time || (is_measured && row->scope->is_moved_)) {
    cannot_express("which " + context_.name_of(version.entity) +
                   " holds depends on the time of each " + spoken(dated.name) +
                   (time ? ", and this figure counts those at other times" : ", which has none"));
  }
  add_once(context_.statement.notes, "Each " + spoken(dated.name) + " has the " +
                                         context_.name_of(version.entity) + " that held at its " +
                                         spoken(dated.members[*time].name) + ".");
  const auto sql_of = [&](Node& at, lens::MemberId id) {
    return render(at, at_its_grain(lens.member({at.entity, id})));
  };
  const lens::Validity valid = context_.entity(version.entity).valid.value();
  const std::string moment = sql_of(*row, *time);
  const std::string end = sql_of(version, valid.to);
  return moment + " >= " + sql_of(version, valid.from) + " AND " +
         any_of({moment + " < " + end, end + " IS NULL"});
}

// The relationship's own condition has the partitions that its two sides share.
std::string Scope::join_condition(Node& node) {
  std::vector<std::string> more;
  if (context_.lens.joins[node.step.join].at_row_time) more.push_back(validity_condition(node));
  for (const lens::MemberId id : context_.entity(node.entity).partitioned_by) {
    const lens::Member& ours = context_.lens.member({node.entity, id});
    for (Node* at = &node; at->parent != nullptr && !at->step.to_many; at = at->parent) {
      const lens::Member* theirs = find_partition(context_.entity(at->parent->entity), ours.name);
      if (theirs == nullptr) continue;
      if (at != &node) {
        more.push_back(render(*at->parent, at_its_grain(*theirs)) + " = " +
                       render(node, at_its_grain(ours)));
      }
      break;
    }
  }
  const std::string on = link_condition(node);
  return more.empty() ? on : bracket(on) + " AND " + all_of(more);
}

std::string Scope::source(const Node& node) {
  const lens::Entity& entity = context_.entity(node.entity);
  const std::string alias = quote_identifier(node.alias);
  if (!node.query.empty()) return node.query == alias ? alias : node.query + " AS " + alias;
  if (is_joined_as_population(node)) {
    Scope members(context_, node.entity);
    Select population = members.select();
    for (const std::string& column : node.columns) {
      population.items.push_back(quote_identifier(members.root().alias) + "." +
                                 quote_identifier(column));
    }
    if (node.numbered) population.items.push_back(named("row_number() OVER ()", row_number_column));
    return "(" + population.text() + ") AS " + alias;
  }
  if (!node.numbered) {
    return quote_table(entity) + (node.alias == entity.table ? "" : " AS " + alias);
  }
  Select numbered{.items = {named("row_number() OVER ()", row_number_column)},
                  .from = {quote_table(entity)}};
  for (const std::string& column : node.columns) numbered.items.push_back(quote_identifier(column));
  return "(" + numbered.text() + ") AS " + alias;
}

Select Scope::joined(const std::vector<std::string>& conditions) {
  Select select;
  if (outer_ != nullptr) {
    const bool is_plain = !context_.lens.joins[root().step.join].left_columns.empty();
    select.where.push_back(is_plain ? join_condition(root()) : bracket(join_condition(root())));
  }
  // A source lists the columns that are read of it, so the joins' come first.
  std::vector<std::string> joined_on = {""};
  for (std::size_t i = 1; i < nodes_.size(); ++i) joined_on.push_back(join_condition(nodes_[i]));
  select.from.push_back(source(root()));
  for (std::size_t i = 1; i < nodes_.size(); ++i) {
    const char* outer = keeps_unmatched_ ? "FULL JOIN " : "LEFT JOIN ";
    select.from.push_back((nodes_[i].optional ? outer : "JOIN ") + source(nodes_[i]) + " ON " +
                          joined_on[i]);
  }
  for (const Attachment& attachment : attachments_) select.from.push_back(attachment.clause);
  for (const std::string& condition : conditions) add_once(select.where, condition);
  return select;
}

Select Scope::select(const std::vector<std::string>& conditions) {
  std::vector<std::string> all;
  // A population can join more tables, so the deque grows under this loop.
  for (std::size_t i = 0; i < nodes_.size(); ++i) {  // NOLINT(modernize-loop-convert)
    for (const std::string& condition : restrictions(nodes_[i])) all.push_back(condition);
  }
  all.insert(all.end(), conditions.begin(), conditions.end());
  return joined(all);
}

}  // namespace dst::sql
