// dst_apply, dst_apply_directory, dst_accept, dst_export and dst_drop_lens.
#include "pg/functions/apply.h"

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/lists.h"
#include "lens/compiled.h"
#include "lens/context.h"
#include "lens/files/new_word.h"
#include "lens/files/project.h"
#include "lens/load/bundle.h"
#include "pg/edge/encoding.h"
#include "pg/edge/function.h"
#include "pg/edge/grants.h"
#include "pg/edge/spi.h"
#include "pg/edge/transaction.h"
#include "pg/execute/catalog.h"
#include "pg/functions/apply_hooks.h"
#include "pg/functions/table.h"
#include "pg/store/compiled_lens.h"
#include "pg/store/dictionary.h"
#include "pg/store/lenses.h"
#include "pg/store/project_files.h"
#include "pg/store/rebuild.h"
#include "route/new_words.h"

namespace dst::pg {
namespace {

using ResultRows = std::vector<std::vector<Cell>>;

// It keeps applies and drops apart, and stops no read or write by anyone else.
void lock_lenses() { bookkeep("LOCK TABLE dst.stored_lens IN SHARE UPDATE EXCLUSIVE MODE"); }

struct Stored {
  long version = 0;
  std::string compiled;
  lens::Files files;
  bool same_access = false;
};

std::optional<Stored> find_stored(const lens::LoadedLens& loaded) {
  const Rows rows = bookkeep(
      "SELECT version, compiled, files, allow_everyone = $2 AND allow_roles = $3"
      " FROM dst.stored_lens WHERE name = $1 FOR NO KEY UPDATE",
      {loaded.lens.name, loaded.access.everyone, loaded.access.roles});
  if (rows.rows.empty()) return std::nullopt;
  const std::vector<Cell>& row = rows.rows.front();
  return Stored{std::stol(*row[0]), *row[1], files_from_json(*row[2]), row[3] == "true"};
}

// An update leaves the edition, since the lens's keys may still be those of another.
void write_lens(const lens::LoadedLens& loaded) {
  const lens::Lens& lens = loaded.lens;
  bookkeep(
      "INSERT INTO dst.stored_lens (name, version, display_name, description, owner, timezone,"
      "  allow_everyone, allow_roles, applied_at, applied_by, compiled, files, context, edition)"
      " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, now(), $9, $10, $11, $12, $13)"
      " ON CONFLICT (name) DO UPDATE SET (version, display_name, description, owner, timezone,"
      "  allow_everyone, allow_roles, applied_at, applied_by, compiled, files, context)"
      " = ($2, $3, $4, $5, $6, $7, $8, now(), $9, $10, $11, $12)",
      {lens.name, lens.version, lens.display_name, lens.description, lens.owner, lens.timezone,
       loaded.access.everyone, loaded.access.roles, caller_name(), lens::to_compiled(lens),
       files_to_json(loaded.files), lens::context_json(lens::context_of(lens)), current_edition()});
}

// A lens that is as it was keeps its row and its version, so no cache is dropped for it.
std::string store(lens::LoadedLens& loaded, lens::Changes& assets) {
  const std::optional<Stored> stored = find_stored(loaded);
  lens::add_changes(stored ? stored->files : lens::Files(), loaded.files, assets);
  if (stored) {
    loaded.lens.version = stored->version;
    if (const std::optional<lens::Lens> before = lens::from_compiled(stored->compiled)) {
      lens::copy_blocked_joins(*before, loaded.lens);
    } else if (const auto context = stored_context(loaded.lens.name)) {
      lens::restore_blocks(*context, loaded.lens);
    }
    if (stored->same_access && stored->files == loaded.files &&
        stored->compiled == lens::to_compiled(loaded.lens)) {
      return "unchanged";
    }
  }
  ++loaded.lens.version;
  write_lens(loaded);
  drop_changed_dictionaries(loaded.lens);
  rebuild_if_outdated(loaded.lens.name);  // Where its old files no longer loaded.
  return stored ? "updated" : "created";
}

// An apply is how a lens whose files no longer load is mended. It cannot be asked, so it passes no
// test.
Baseline baseline_of(const lens::LoadedLens& loaded) {
  try {
    rebuild_if_outdated(loaded.lens.name);
    return before_apply(loaded);
  } catch (const NotCompiled&) {
    return {};
  }
}

ResultRows store_project(std::vector<lens::LoadedLens>& lenses, lens::Report& report) {
  lock_lenses();
  std::vector<Baseline> baselines;
  baselines.reserve(lenses.size());
  std::vector<std::string> names;
  for (const lens::LoadedLens& loaded : lenses) {
    baselines.push_back(baseline_of(loaded));
    names.push_back(loaded.lens.name);
  }
  const std::vector<LensView> views = views_of(names);

  ResultRows rows;
  lens::Changes assets;
  for (lens::LoadedLens& loaded : lenses) {
    rows.push_back({"lens", loaded.lens.name, store(loaded, assets)});
  }
  for (const auto& [asset, change] : assets) rows.push_back({asset.first, asset.second, change});
  for (std::size_t i = 0; i < lenses.size(); ++i) {
    for (const ExampleChange& example : after_apply(lenses[i], baselines[i], report)) {
      rows.push_back({example.kind, example.name, example.change});
    }
  }
  report.throw_faults();
  for (const LensView& view : views) update_view(view);
  return rows;
}

// Stored with "?" in place of a character, a file would not export as it was applied.
void check_encoding(const std::vector<lens::LoadedLens>& lenses) {
  for (const lens::LoadedLens& loaded : lenses) {
    to_server(loaded.lens.name);
    for (const auto& [path, text] : loaded.files) to_server(path + text);
  }
}

ResultRows apply_project(const lens::Files& files, bool dry_run,
                         std::optional<lens::StoredContext> context = std::nullopt) {
  Catalog catalog(std::move(context));
  lens::Report report;
  std::vector<lens::LoadedLens> lenses = lens::load_project(files, catalog, report);
  report.throw_faults();
  check_encoding(lenses);

  ResultRows rows;
  const auto work = [&] { rows = store_project(lenses, report); };
  dry_run ? rehearse(work) : work();
  for (const std::string& message : report.notices()) notice(message);
  for (const std::string& message : report.warnings()) warning(message);
  return rows;
}

// The lens's files with the word added. So too for each lens that holds the same copy of the file,
// as an edit of the project would have it.
std::map<std::string, lens::Files> files_with_word(const std::string& name,
                                                   const route::Proposal& proposal) {
  const Rows own = bookkeep_latest("SELECT files FROM dst.stored_lens WHERE name = $1", {name});
  if (own.rows.empty()) throw_unknown_lens(name);
  const lens::Lens lens = read_stored_lens(name);
  const Guess guess = route::meaning_of(lens, proposal);
  if (std::optional<Error> fault = route::objection(lens, guess)) throw Error(*fault);
  std::map<std::string, lens::Files> lenses{{name, files_from_json(*own.rows[0][0])}};
  const lens::FileEdit edit = lens::with_word(lens, lenses[name], guess);
  const Rows sharers = bookkeep_latest(
      "SELECT other.name, other.files FROM dst.stored_lens AS own JOIN dst.stored_lens AS other"
      " ON other.files -> $2::text = own.files -> $2::text AND other.name <> own.name"
      " WHERE own.name = $1",
      {name, edit.path});
  for (const std::vector<Cell>& row : sharers.rows) {
    if (std::optional<Error> fault =
            route::objection_to_words(read_stored_lens(*row[0]), guess.words)) {
      fault->detail = "It shares the file " + edit.path + ".";
      throw Error(*fault);
    }
    lenses[*row[0]] = files_from_json(*row[1]);
  }
  for (auto& [holder, files] : lenses) files[edit.path] = edit.text;
  return lenses;
}

void add_certified_answers(const std::string& name, lens::Files& files) {
  if (!certified_answers_changed(name)) return;
  const std::string stem = lens::standard_folder(name) + "certified_answers";
  files.erase(stem + ".yml");
  files[stem + ".yaml"] = lens::certified_answers_yaml(certified_answers_of(name));
}

}  // namespace

DST_FUNCTION(dst_apply, call) {
  require_named_grant(call);
  return call.rows(apply_project(files_from_json(call.text(0)), call.boolean(1)));
}

DST_FUNCTION(dst_apply_directory, call) {
  require_named_grant(call);
  return call.rows(apply_project(read_directory(call.text(0)), call.boolean(1)));
}

// Each lens keeps the search path and the tables of its last apply, whoever accepts.
DST_FUNCTION(dst_accept, call) {
  require_right_to_apply(call);
  const route::Proposal proposal{call.text(0), call.text(2), call.optional_text(3).value_or(""),
                                 call.optional_text(4)};
  lock_lenses();
  ResultRows changes;
  for (const auto& [name, files] : files_with_word(call.text(1), proposal)) {
    for (std::vector<Cell>& row : apply_project(files, call.boolean(5), stored_context(name))) {
      if (row.back() != "unchanged") add_once(changes, std::move(row));
    }
  }
  return call.rows(changes);
}

lens::Files exported_files(const Cell& lens) {
  const Rows rows =
      bookkeep("SELECT name, files FROM dst.stored_lens WHERE name = $1 OR $1 IS NULL", {lens});
  std::map<std::string, lens::Files> lenses;
  for (const std::vector<Cell>& row : rows.rows) {
    add_certified_answers(*row[0], lenses[*row[0]] = files_from_json(*row[1]));
  }
  return lens::bundle(lenses);
}

DST_FUNCTION(dst_export, call) {
  require_named_grant(call);
  const Cell name = call.optional_text(0);
  const lens::Files files = exported_files(name);
  if (name && files.empty()) throw_unknown_lens(*name);
  return call.result(files_to_json(files));
}

DST_FUNCTION(dst_drop_lens, call) {
  require_named_grant(call);
  const std::string name = call.text(0);
  lock_lenses();
  if (bookkeep("SELECT FROM dst.stored_lens WHERE name = $1 FOR UPDATE", {name}).rows.empty()) {
    throw_unknown_lens(name);
  }
  before_drop(name, call.boolean(1));
  bookkeep("DELETE FROM dst.stored_lens WHERE name = $1", {name});
  return Call::nothing();
}

}  // namespace dst::pg
