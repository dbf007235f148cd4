#include "lens/load/expression.h"

#include <utility>

#include "base/quote.h"
#include "base/strings.h"
#include "lens/limits.h"
#include "lens/names.h"
#include "lens/render.h"
#include "text/word_list.h"

namespace dst::lens {
namespace {

class Binder {
 public:
  Binder(Build& build, const Text& sql, const BindRules& rules)
      : build_(build), lens_(build.lens), text_(sql), rules_(rules) {}

  Bound bind() {
    std::optional<std::vector<Atom>> atoms = parse_fragment(text_, build_.catalog, build_.report);
    if (!atoms) return {};
    bound_.atoms = std::move(*atoms);
    bool resolved = true;
    for (std::size_t i = 0; i < bound_.atoms.size(); ++i) {
      const Atom& atom = bound_.atoms[i];
      if (atom.spaced) write(" ");
      if (atom.names.empty()) write(Expression::Piece{atom.text, std::nullopt, atom.clock});
      lens_.reads_clock = lens_.reads_clock || atom.clock != Expression::Clock::none;
      if (!atom.names.empty()) resolved = resolve(i) && resolved;
      if (inlined_bytes_ > limit::sql_bytes) {
        fail("with its computed dimensions written out, it is longer than " +
             std::to_string(limit::sql_bytes) + " bytes");
        return {};
      }
    }
    if (resolved && check()) bound_.sql = std::move(sql_);
    return std::move(bound_);
  }

 private:
  bool fail(const std::string& problem) {
    report_sql(build_.report, text_, problem);
    return false;
  }

  void write(const auto& part) {
    append(sql_, part);
    append(authored_, part);
  }

  bool resolve(std::size_t index) {
    const Atom& atom = bound_.atoms[index];
    const std::optional<EntityId> entity =
        atom.names.size() == 1 ? entity_of_bare(atom) : entity_of_qualified(atom);
    if (!entity || !build_.sources[*entity].table) return false;
    const Source& source = build_.sources[*entity];
    const std::string& name = atom.names.back();

    // A field wins, so that a computed dimension can read the column whose name it takes.
    const TableColumn* column = source.find_column(name);
    if (column != nullptr && contains(source.declared, column->name)) {
      return read_column(index, *entity, column->name);
    }
    if (const auto member = find_named(lens_.entities[*entity].members, name)) {
      const Member& found = lens_.entities[*entity].members[*member];
      if (!found.column.empty()) return read_column(index, *entity, found.column);
      if (!found.sql.pieces.empty()) return read_dimension(*entity, found);
      if (column != nullptr) return read_column(index, *entity, column->name);
      if (!source.broken.contains(lower(name))) {
        return fail(in_quotes(name) +
                    " is made from related rows, so a relationship cannot read it");
      }
    }
    const bool undeclared_is_fine =
        atom.names.size() == 1 || (rules_.any_column && entity == rules_.home);
    if (column != nullptr && (undeclared_is_fine || is_hidden(*entity, column->name))) {
      return read_column(index, *entity, column->name);
    }
    return explain_missing(*entity, name, column != nullptr);
  }

  [[nodiscard]] bool is_hidden(EntityId entity, const std::string& column) const {
    return contains(lens_.entities[entity].hidden_columns, column);
  }

  bool read_column(std::size_t index, EntityId entity, const std::string& column) {
    if (is_hidden(entity, column) && !rules_.reads_hidden) {
      return fail("column " + in_quotes(column) + " is hidden, so only a filter may read it");
    }
    write(column_expression(entity, column));
    bound_.columns[index] = {entity, column};
    settle_collations(index);
    return true;
  }

  // PostgreSQL will not choose between the collations of two compared columns. A key's own keeps
  // it unique, and its index in use.
  void settle_collations(std::size_t right) {
    if (right < 2 || !bound_.columns.contains(right - 2) ||
        !text::is_one_of(bound_.atoms[right - 1].text, "= <> != < <= > >=")) {
      return;
    }
    const auto collation_of = [&](const BoundColumn& column) {
      return build_.sources[column.entity].find_column(column.name)->collation;
    };
    const BoundColumn& first = bound_.columns.at(right - 2);
    const std::string ours = collation_of(first);
    const std::string theirs = collation_of(bound_.columns.at(right));
    const bool is_settled =
        right + 1 < bound_.atoms.size() && lower(bound_.atoms[right + 1].text) == "collate";
    if (ours.empty() || theirs.empty() || ours == theirs || is_settled) return;
    const bool is_key = build_.sources[first.entity].table->is_unique({first.name});
    write(" COLLATE " + (is_key ? ours : theirs));
  }

  bool read_dimension(EntityId entity, const Member& dimension) {
    if (build_.sources[entity].broken.contains(lower(dimension.name))) return false;
    const Expression inlined = concatenated("(", dimension.sql, ")");
    const std::map<std::string, std::string>& types = build_.sources[entity].related_types;
    if (const auto type = types.find(lower(dimension.name)); type != types.end()) {
      reads_related_ = true;
      append(sql_, inlined);
      append(authored_, "(NULL::" + type->second + ")");
    } else {
      write(inlined);
    }
    build_.budget.spend(memory_of(dimension.sql));
    inlined_bytes_ += text_size(dimension.sql);
    return true;
  }

  bool explain_missing(EntityId entity, const std::string& name, bool is_column) {
    const Source& source = build_.sources[entity];
    const std::string owner = "entity " + in_quotes(lens_.entities[entity].name);
    if (source.broken.contains(lower(name))) return false;
    for (const MetricSpec& spec : source.spec->metrics) {
      if (!same_name(spec.metric.name, name) || is_column) continue;
      bound_.names_metric = true;
      if (rules_.may_name_metric) return false;
      return fail(in_quotes(name) + " is a metric; use it as {" + name + "} in a derived metric");
    }
    if (is_column) {
      return fail("column " + in_quotes(name) + " is not among the fields of " + owner);
    }
    return fail(owner + " has no member " + in_quotes(name) +
                suggestion(name, names_of(lens_.entities[entity].members)));
  }

  std::optional<EntityId> entity_of_bare(const Atom& atom) {
    if (rules_.any_column && rules_.home) return rules_.home;
    if (build_.selected == 1) return rules_.home.value_or(0);
    const std::string owner = rules_.home ? lens_.entities[*rules_.home].name : "<entity>";
    fail("write " + atom.text + " as " + owner + "." + atom.text + ", since lens " +
         in_quotes(lens_.name) + " has several entities");
    return std::nullopt;
  }

  std::optional<EntityId> entity_of_qualified(const Atom& atom) {
    const std::string& first = atom.names.front();
    if (atom.names.size() == 2) {
      if (const auto found = rules_.renamed.find(lower(first)); found != rules_.renamed.end()) {
        return found->second;
      }
      if (const std::optional<EntityId> entity = find_named(lens_.entities, first)) return entity;
      if (const EntitySpec* spec = build_.layer.find_entity(first)) {
        bound_.outside = spec->entity.name;
        if (rules_.may_leave_lens) return std::nullopt;
        fail("lens " + in_quotes(lens_.name) + " does not select entity " + in_quotes(first));
        return std::nullopt;
      }
    }
    return entity_of_table(atom);
  }

  std::optional<EntityId> entity_of_table(const Atom& atom) {
    const std::vector<std::string>& names = atom.names;
    const std::string& table = names[names.size() - 2];
    std::vector<EntityId> found;
    for (EntityId id = 0; id < build_.selected; ++id) {
      const Entity& entity = lens_.entities[id];
      if (same_name(entity.table, table) &&
          (names.size() == 2 || same_name(entity.schema, names[names.size() - 3]))) {
        found.push_back(id);
      }
    }
    if (found.empty()) {
      if (!build_.layer.incomplete) {
        fail("entity " + in_quotes(table) + " does not exist" +
             suggestion(table, names_of(lens_.entities)));
      }
      return std::nullopt;
    }
    const std::string advice =
        "write " + atom.text + " as " + lens_.entities[found[0]].name + "." + names.back();
    if (found.size() > 1) {
      fail("several entities read table " + in_quotes(table) + "; for one, " + advice);
      return std::nullopt;
    }
    if (!rules_.takes_table_names) {
      fail(advice);
      return std::nullopt;
    }
    build_.report.warning(text_.place, advice + ", by the entity's name");
    return found[0];
  }

  bool check() {
    if (rules_.home && !build_.sources[*rules_.home].table) return false;
    Checked<Analysis> analysed = analyse(build_, sql_, rules_.home);
    if (const auto* problem = std::get_if<SqlProblem>(&analysed)) return fail(problem->message);
    bound_.analysis = std::get<Analysis>(analysed);
    if (reads_related_) analysed = analyse(build_, authored_, rules_.home);
    if (const auto* problem = std::get_if<SqlProblem>(&analysed)) return fail(problem->message);
    return std::ranges::all_of(std::get<Analysis>(analysed).columns,
                               [&](const ColumnRead& read) { return note_read(read); });
  }

  // This also sees the columns that a subquery reads, which resolve() leaves alone.
  bool note_read(const ColumnRead& read) {
    bool hidden = false;
    bool visible = false;
    for (EntityId id = 0; id < lens_.entities.size(); ++id) {
      Entity& entity = lens_.entities[id];
      if (entity.schema != read.schema || entity.table != read.table) continue;
      const TableColumn* column = build_.sources[id].find_column(read.column);
      if (column == nullptr) continue;
      (is_hidden(id, read.column) ? hidden : visible) = true;
      if (id == rules_.home && !is_hidden(id, read.column)) {
        entity.readable_columns[column->name] = column->sql_type;
      }
    }
    if (!hidden || visible || rules_.reads_hidden) return true;
    return fail("column " + in_quotes(read.column) + " is hidden, so only a filter may read it");
  }

  Build& build_;
  Lens& lens_;
  const Text& text_;
  const BindRules& rules_;
  Expression sql_;
  // The same without dimensions from related rows, whose joins and filters may read what is hidden.
  Expression authored_;
  bool reads_related_ = false;
  std::size_t inlined_bytes_ = 0;
  Bound bound_;
};

}  // namespace

Bound bind(Build& build, const Text& sql, const BindRules& rules) {
  return Binder(build, sql, rules).bind();
}

Bound bind_value(Build& build, const Text& sql, const BindRules& rules) {
  Bound bound = bind(build, sql, rules);
  if (bound.sql && !bound.analysis.per_row) {
    report_sql(build.report, sql, "it must be a value of one row, with no aggregate or window");
    bound.sql.reset();
  }
  return bound;
}

Bound bind_predicate(Build& build, const Text& sql, const BindRules& rules) {
  Bound bound = bind_value(build, sql, rules);
  if (bound.sql && bound.analysis.type != Type::boolean) {
    report_sql(build.report, sql,
               "it must be a condition, but is of type " + bound.analysis.sql_type);
    bound.sql.reset();
  }
  return bound;
}

Checked<Analysis> analyse(Build& build, const Expression& sql, std::optional<EntityId> home,
                          const std::string& before, const std::string& after) {
  std::set<EntityId> entities = entities_read(sql);
  if (home) entities.insert(*home);
  std::vector<std::string> tables;
  for (const EntityId id : entities) {
    const Entity& entity = build.lens.entities[id];
    tables.push_back(aliased_table(entity));
  }
  Checked<Analysis> checked =
      build.catalog.analyse("SELECT " + before + "(" + render(sql, build.lens) + ")" + after +
                                (tables.empty() ? "" : " FROM " + join(tables, ", ")),
                            build.lens.search_path);
  if (const auto* analysis = std::get_if<Analysis>(&checked)) {
    for (const std::string& function : analysis->functions) {
      add_once(build.lens.functions, function);
    }
  }
  return checked;
}

void check_reach(Build& build, EntityId home, const Expression& sql, const Place& place) {
  if (!reads_others(sql, home)) return;
  const std::set<EntityId> reached = build.reached_from(home);
  for (const EntityId other : entities_read(sql)) {
    if (reached.contains(other)) continue;
    build.report.fault(place, "no many-to-one relationships lead from " +
                                  in_quotes(build.lens.entities[home].name) + " to " +
                                  in_quotes(build.lens.entities[other].name) +
                                  ", so reading it would multiply rows");
  }
}

void append(Expression& sql, const Expression::Piece& piece) {
  const auto is_call = [](const Expression::Piece& one) {
    return one.clock != Expression::Clock::none;
  };
  if (sql.pieces.empty() || sql.pieces.back().alias || is_call(sql.pieces.back()) ||
      is_call(piece)) {
    sql.pieces.push_back(piece);
    return;
  }
  sql.pieces.back().text += piece.text;
  sql.pieces.back().alias = piece.alias;
}

void append(Expression& sql, const std::string& text) { append(sql, Expression::Piece{text}); }

void append(Expression& sql, const Expression& more) {
  for (const Expression::Piece& piece : more.pieces) append(sql, piece);
}

std::size_t text_size(const Expression& sql) {
  std::size_t size = 0;
  for (const Expression::Piece& piece : sql.pieces) size += piece.text.size();
  return size;
}

Expression column_expression(EntityId entity, const std::string& column) {
  return {{{"", entity}, {"." + quote_identifier(column), std::nullopt}}};
}

std::set<EntityId> entities_read(const Expression& sql) {
  std::set<EntityId> entities;
  for (const Expression::Piece& piece : sql.pieces) {
    if (piece.alias) entities.insert(*piece.alias);
  }
  return entities;
}

std::size_t memory_of(const Expression& sql) {
  return text_size(sql) + sql.pieces.size() * sizeof(Expression::Piece);
}

bool reads_others(const Expression& sql, EntityId home) {
  return std::ranges::any_of(sql.pieces, [&](const Expression::Piece& piece) {
    return piece.alias.value_or(home) != home;
  });
}

void replace_alias(Expression& sql, EntityId from, EntityId to) {
  for (Expression::Piece& piece : sql.pieces) {
    if (piece.alias == from) piece.alias = to;
  }
}

}  // namespace dst::lens
