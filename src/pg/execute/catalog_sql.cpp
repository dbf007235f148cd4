// A lens's SQL fragments through the server's scanner, parser and analyser.
//
// The scanner and the parser get UTF-8 whatever the database's encoding. To them every byte past
// ASCII is a letter, so their offsets hold for the core's text.
#include <functional>
#include <utility>

#include "lens/names.h"
#include "pg/edge/datum.h"
#include "pg/edge/encoding.h"
#include "pg/execute/catalog.h"
#include "pg/execute/guarded.h"
#include "pg/execute/table_shape.h"
#include "pg/inspect/inspect.h"

extern "C" {
#include <common/keywords.h>
#include <nodes/nodeFuncs.h>
#include <parser/parser.h>
#include <parser/scanner.h>
}

namespace dst::pg {
namespace {

using lens::Checked;
using lens::SqlToken;

// Before version 16 the walkers take a function pointer with no parameter list.
template <class Context>
auto as_walker(bool (*walker)(Node*, Context*)) {
#if PG_VERSION_NUM >= 160000
  using Walker = tree_walker_callback;
#else
  using Walker = bool (*)();
#endif
  return reinterpret_cast<Walker>(reinterpret_cast<void (*)()>(walker));
}

template <class Value>
Checked<Value> under_guard(const std::string& search_path, const std::function<Value()>& work) {
  Value value;
  const std::optional<Failure> failure =
      guarded({.search_path = search_path}, [&] { value = work(); });
  if (failure) return lens::SqlProblem{failure->message};
  return value;
}

template <class Key, class Value>
Checked<Value> remembered(std::map<Key, Checked<Value>>& known, const Key& key,
                          const std::string& search_path, const auto& work) {
  const auto found = known.find(key);
  if (found != known.end()) return found->second;
  return known.emplace(key, under_guard<Value>(search_path, work)).first->second;
}

// The token numbers are in a header that newer servers do not install, so the text decides.
SqlToken::Kind kind_of(const char* token) {
  const int keyword = ScanKeywordLookup(token, &ScanKeywords);
  if (keyword >= 0) {
    const bool reserved = ScanKeywordCategories[keyword] == RESERVED_KEYWORD ||
                          ScanKeywordCategories[keyword] == TYPE_FUNC_NAME_KEYWORD;
    return reserved ? SqlToken::Kind::reserved_word : SqlToken::Kind::name;
  }
  const std::string_view text = token;
  const auto is_digit = [&](std::size_t i) {
    return i < text.size() && text[i] >= '0' && text[i] <= '9';
  };
  if (text.starts_with('$') && is_digit(1)) return SqlToken::Kind::parameter;
  if (text.ends_with('\'') || text.starts_with('$') || is_digit(text.starts_with('.') ? 1 : 0)) {
    return SqlToken::Kind::literal;
  }
  const bool word = text.ends_with('"') || IS_HIGHBIT_SET(text[0]) ||
                    lens::is_plain_name(lens::lower(text.substr(0, 1)));
  return word ? SqlToken::Kind::name : SqlToken::Kind::symbol;
}

std::vector<SqlToken> scan_tokens(const std::string& sql) {
  core_yy_extra_type state{};
  core_yyscan_t scanner =
      server([&] { return scanner_init(sql.c_str(), &state, &ScanKeywords, ScanKeywordTokens); });
  std::vector<SqlToken> tokens;
  core_YYSTYPE value;
  int begin = 0;
  while (server([&] { return core_yylex(&value, &begin, scanner); }) != 0) {
    // The scanner ends the current token with a zero byte, as pg_stat_statements also assumes.
    const char* token = state.scanbuf + begin;
    const auto offset = static_cast<std::size_t>(begin);
    tokens.push_back({kind_of(token), offset, offset + std::strlen(token)});
  }
  return tokens;
}

// The walker runs inside server(), so all that it gathers is palloc'd.
struct ReferenceWalk {
  List* local = NIL;  // Offsets.
  List* outer = NIL;
  List* tables = NIL;  // The names that the enclosing subqueries' FROM lists bring in.
  bool in_from_scope = false;
};

List* add_table_names(List* names, Node* item) {
  check_stack_depth();
  const Alias* alias = nullptr;
  if (IsA(item, RangeVar)) {
    const RangeVar* table = castNode(RangeVar, item);
    return lappend(names, table->alias != nullptr ? table->alias->aliasname : table->relname);
  }
  if (IsA(item, RangeTableSample)) {
    return add_table_names(names, castNode(RangeTableSample, item)->relation);
  }
  if (IsA(item, JoinExpr)) {
    const JoinExpr* join = castNode(JoinExpr, item);
    names = add_table_names(add_table_names(names, join->larg), join->rarg);
    alias = join->alias;
  }
  if (IsA(item, RangeSubselect)) alias = castNode(RangeSubselect, item)->alias;
  if (IsA(item, RangeFunction)) alias = castNode(RangeFunction, item)->alias;
  return alias != nullptr ? lappend(names, alias->aliasname) : names;
}

bool is_local(const ColumnRef* reference, const ReferenceWalk* walk) {
  const int parts = list_length(reference->fields);
  if (parts == 1) return walk->in_from_scope;
  const char* qualifier = strVal(list_nth(reference->fields, parts - 2));
  for (int i = 0; i < list_length(walk->tables); ++i) {
    if (std::strcmp(static_cast<const char*>(list_nth(walk->tables, i)), qualifier) == 0) {
      return true;
    }
  }
  return false;
}

bool find_references(Node* node, ReferenceWalk* walk) {
  if (node == nullptr) return false;
  if (IsA(node, ColumnRef)) {
    const ColumnRef* reference = castNode(ColumnRef, node);
    List*& found = is_local(reference, walk) ? walk->local : walk->outer;
    found = lappend_int(found, reference->location);
    return false;
  }
  const int tables = list_length(walk->tables);
  const bool in_from_scope = walk->in_from_scope;
  if (IsA(node, SelectStmt)) {
    const List* from = castNode(SelectStmt, node)->fromClause;
    for (int i = 0; i < list_length(from); ++i) {
      walk->tables = add_table_names(walk->tables, static_cast<Node*>(list_nth(from, i)));
      walk->in_from_scope = true;
    }
  }
  raw_expression_tree_walker(node, as_walker(find_references), walk);
  walk->tables = list_truncate(walk->tables, tables);
  walk->in_from_scope = in_from_scope;
  return false;
}

std::vector<lens::ColumnReference> parse_references(const std::string& sql) {
  const std::string opening = "SELECT (";
  const std::string select = opening + sql + ")";
  ReferenceWalk walk;
  server([&] {
    find_references(linitial_node(RawStmt, raw_parser(select.c_str(), RAW_PARSE_DEFAULT))->stmt,
                    &walk);
  });
  std::vector<lens::ColumnReference> references;
  for (const List* found : {walk.local, walk.outer}) {
    for (int i = 0; i < list_length(found); ++i) {
      references.push_back({list_nth_int(found, i) - opening.size(), found == walk.local});
    }
  }
  return references;
}

lens::Analysis analyse_select(const std::string& select) {
  const std::string sql = to_server(select);
  ::Query* query = analyse_safely(
      server([&] { return linitial_node(RawStmt, raw_parser(sql.c_str(), RAW_PARSE_DEFAULT)); }),
      sql.c_str());
  const Oid type = server([&] {
    if (list_length(query->targetList) != 1) {
      ereport(ERROR, (errcode(ERRCODE_SYNTAX_ERROR), errmsg("it must be a single value")));
    }
    return exprType(reinterpret_cast<Node*>(linitial_node(TargetEntry, query->targetList)->expr));
  });
  require_plain_select(query);
  const Column result = column_of("", type);
  lens::Analysis analysis{
      .type = result.type,
      .sql_type = result.sql_type,
      .per_row = !query->hasAggs && !query->hasWindowFuncs && !query->hasTargetSRFs,
      .enumeration = describe_enum(type)};
  guard::Inspection uses;
  collect_uses(query, uses);
  for (const guard::TableRead& read : uses.tables) {
    for (const std::string& column : read.columns) {
      analysis.columns.push_back({read.schema, read.table, column});
    }
  }
  for (const guard::FunctionUse& use : uses.functions) {
    using Kind = guard::FunctionUse::Kind;
    if (use.kind == Kind::other || use.kind == Kind::allowed) {
      analysis.functions.push_back(use.signature);
    }
  }
  return analysis;
}

}  // namespace

Checked<std::vector<SqlToken>> Catalog::scan(const std::string& sql) {
  return remembered(scans_, sql, "pg_temp", [&] { return scan_tokens(sql); });
}

Checked<std::vector<lens::ColumnReference>> Catalog::column_references(const std::string& sql) {
  return remembered(parses_, sql, "pg_temp", [&] { return parse_references(sql); });
}

Checked<lens::Analysis> Catalog::analyse(const std::string& select,
                                         const std::string& search_path) {
  return remembered(analyses_, Pair(select, search_path), search_path,
                    [&] { return analyse_select(select); });
}

}  // namespace dst::pg
