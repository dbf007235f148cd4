#include "lens/files/project.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "lens/limits.h"
#include "lens/names.h"
#include "lens/typed_text.h"
#include "text/words.h"

namespace dst::lens {
namespace {

bool is_yaml(std::string_view path) { return path.ends_with(".yaml") || path.ends_with(".yml"); }

bool is_page(const std::string& path) {
  return path.ends_with(".md") && lower(path.substr(folder_of(path).size())) != "readme.md";
}

struct Page {
  std::string frontmatter;  // With its first "---", so that line numbers hold.
  std::string body;
};

std::optional<Page> split_page(const std::string& text) {
  bool opened = false;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = std::min(text.find('\n', begin), text.size());
    const std::string line = as_seen(text.substr(begin, end - begin));
    const bool rule = line == "---" && text[begin] == '-';
    if (rule && opened) return Page{text.substr(0, begin), text.substr(end)};
    if (!rule && !opened && !line.empty()) break;
    opened = opened || rule;
    begin = end + 1;
  }
  return std::nullopt;
}

class ProjectReader {
 public:
  explicit ProjectReader(Report& report) : report_(report), yaml_(report) {}

  Project read(const Files& files) {
    take_files(files);
    for (const auto& [path, text] : project_.files) {
      if (stem_of(path) == folder_of(path) + "lens" && path_in_layer(path).empty()) add_lens(path);
    }
    for (const auto& [path, text] : project_.files) {
      check_interrupts();
      add_file(path);
    }
    std::ranges::sort(project_.lenses, {}, [](const LensSpec& spec) { return spec.lens.name; });
    return std::move(project_);
  }

 private:
  void take_files(const Files& files) {
    SizeCheck size;
    for (const auto& [given, text] : files) {
      const std::string path = clean_path(given);
      if (contains(split(path, '/'), "..")) report_.fault({given}, "a path cannot hold \"..\"");
      if (!is_project_path(path)) continue;
      size.add(path, text.size());
      if (!is_text(text)) {
        report_.fault({path}, "the file is not UTF-8 text; save it as UTF-8");
        project_.shared.incomplete = true;
      } else if (!project_.files.emplace(path, clean_text(text)).second) {
        report_.fault({path}, "the project holds this path twice");
      }
    }
  }

  std::optional<Keys> read_map(const std::string& path, const std::string& text) {
    const NodePtr root = yaml_.read(path, text);
    if (!root) return std::nullopt;
    return Keys(root, path, "", report_);
  }

  std::optional<Keys> read_map(const std::string& path) {
    return read_map(path, project_.files.at(path));
  }

  std::vector<Keys> read_list(const std::string& path) {
    const NodePtr root = yaml_.read(path, project_.files.at(path));
    if (!root || root->kind == Node::Kind::null) return {};
    if (root->kind != Node::Kind::list) {
      report_.fault({path, root->line}, "the file must be a list");
    }
    std::vector<Keys> entries;
    for (const NodePtr& item : root->items) entries.emplace_back(item, path, "", report_);
    return entries;
  }

  // Whether this is the first file to define `identity` within `scope`.
  bool claim(const void* scope, const std::string& identity, const std::string& what,
             const Place& place) {
    const auto [first, is_new] = claims_.emplace(std::pair(scope, identity), place);
    if (is_new) return true;
    report_.fault(place, what + " is already defined in " + first->second.file + ":" +
                             std::to_string(first->second.line));
    return false;
  }

  void add_lens(const std::string& path) {
    std::optional<std::size_t>& index = lens_folders_[folder_of(path)];
    std::optional<Keys> keys = read_map(path);
    if (!keys) return;
    LensSpec spec = read_lens(*keys);
    const std::string& name = spec.lens.name;
    if (name.empty() || !claim(&project_, name, "lens " + in_quotes(name), spec.place)) return;
    if (index) report_.fault({path}, "the folder holds both lens.yaml and lens.yml");
    spec.folder = folder_of(path);
    spec.files.push_back(path);
    index = project_.lenses.size();
    project_.lenses.push_back(std::move(spec));
  }

  void add_file(const std::string& path) {
    if (const std::string inner = path_in_layer(path); !inner.empty()) {
      const std::string root = path.substr(0, path.size() - inner.size());
      const bool own = !root.empty() && lens_folders_.contains(root);
      add_shared(path, inner, own ? project_.own[root] : project_.shared);
    } else if (path.ends_with(".probe.json") || stem_of(path) == folder_of(path) + "dst") {
      ignore(path);
    } else if (LensSpec* lens = lens_holding(path)) {
      add_to_lens(path, *lens);
    }
  }

  LensSpec* lens_holding(std::string path) {
    do {
      path = folder_of(path.substr(0, path.size() - 1));
      if (const auto found = lens_folders_.find(path); found != lens_folders_.end()) {
        return found->second ? &project_.lenses[*found->second] : nullptr;
      }
    } while (!path.empty());
    return nullptr;
  }

  void ignore(const std::string& path) { report_.notice({path}, "this file is ignored"); }

  void add_shared(const std::string& path, const std::string& inner, Layer& layer) {
    bool read = true;
    if (inner.starts_with("semantic/entities/") && is_yaml(path)) {
      read = add_entity(path, layer);
    } else if (inner.starts_with("semantic/relationships/") && is_yaml(path)) {
      add_relationship(path, layer);
    } else if (inner.starts_with("semantic/definitions/") && is_page(path)) {
      read = add_term(path, layer.terms);
      if (!layer.terms.empty()) {
        layer.term_index[text::name_words(layer.terms.back().term.name)] = layer.terms.size() - 1;
      }
    } else if (is_yaml(path)) {
      ignore(path);
    }
    layer.incomplete = layer.incomplete || !read;
  }

  bool add_entity(const std::string& path, Layer& layer) {
    std::optional<Keys> keys = read_map(path);
    if (!keys) return false;
    EntitySpec spec = read_entity(*keys);
    const std::string& name = spec.entity.name;
    if (name.empty()) return false;
    if (claim(&layer.entities, lower(name), "entity " + in_quotes(name), spec.place)) {
      layer.entity_index[lower(name)] = layer.entities.size();
      layer.entities.push_back(std::move(spec));
    }
    return true;
  }

  void add_relationship(const std::string& path, Layer& layer) {
    std::optional<Keys> keys = read_map(path);
    if (!keys) return;
    RelationshipSpec spec = read_relationship(*keys);
    if (!spec.left || !spec.right) return;
    const std::string left = lower(spec.left.value);
    const std::string right = lower(spec.right.value);
    const std::string pair = join({std::min(left, right), std::max(left, right), spec.role}, "\n");
    const std::string what = "a relationship between " + in_quotes(spec.left.value) + " and " +
                             in_quotes(spec.right.value) +
                             (spec.role.empty() ? " with no role" : " with this role");
    if (claim(&layer.relationships, pair, what, spec.left.place)) {
      for (const std::string& end : {left, right}) {
        layer.relationship_index.emplace(end, layer.relationships.size());
      }
      layer.relationships.push_back(std::move(spec));
    }
  }

  bool add_term(const std::string& path, std::vector<TermSpec>& terms) {
    const std::optional<Page> page = split_page(project_.files.at(path));
    if (!page) {
      report_.fault({path, 1},
                    "a definition must start with frontmatter between two \"---\" lines");
      return false;
    }
    std::optional<Keys> keys = read_map(path, page->frontmatter);
    if (!keys) return false;
    TermSpec spec = read_term(*keys, page->body);
    const std::string& name = spec.term.name;
    if (name.empty()) return false;
    if (claim(&terms, text::name_words(name), "term " + in_quotes(name), spec.place)) {
      terms.push_back(std::move(spec));
    }
    return true;
  }

  void add_to_lens(const std::string& path, LensSpec& lens) {
    const std::string inner = path.substr(lens.folder.size());
    const std::string stem = stem_of(inner);
    if (stem == "queries") {
      if (std::optional<Keys> keys = read_map(path)) read_queries(*keys, lens.lens);
    } else if (stem == "certified_answers") {
      add_certified_answers(path, lens);
    } else if (stem == "evals/cases") {
      add_cases(path, lens);
    } else if (inner.starts_with("definitions/") && is_page(inner)) {
      add_term(path, lens.terms);
    } else {
      if (is_yaml(inner) && stem != "lens" && stem != "compiled") ignore(path);
      return;
    }
    lens.files.push_back(path);
  }

  void add_certified_answers(const std::string& path, LensSpec& lens) {
    for (const Keys& keys : read_list(path)) {
      CertifiedAnswer answer = read_certified_answer(keys);
      if (answer.question.empty() || answer.sql.empty()) continue;
      if (answer.retired || claim(&lens.certified_answers, lower(answer.question),
                                  "question " + in_quotes(answer.question), keys.place())) {
        lens.certified_answers.push_back(std::move(answer));
      }
    }
  }

  void add_cases(const std::string& path, LensSpec& lens) {
    for (const Keys& keys : read_list(path)) {
      std::optional<Case> found = read_case(keys);
      if (found && claim(&lens.cases, lower(found->question), "case " + in_quotes(found->question),
                         keys.place())) {
        lens.cases.push_back(std::move(*found));
      }
    }
  }

  Report& report_;
  YamlReader yaml_;
  Project project_;
  // To an index in Project::lenses; to none where lens.yaml is broken.
  std::map<std::string, std::optional<std::size_t>> lens_folders_;
  // A scope is the address of the list that the definitions go into.
  std::map<std::pair<const void*, std::string>, Place> claims_;
};

}  // namespace

const EntitySpec* Layer::find_entity(std::string_view name) const {
  const auto found = entity_index.find(lower(name));
  return found == entity_index.end() ? nullptr : &entities[found->second];
}

std::vector<std::string> Layer::entity_names() const {
  std::vector<std::string> names;
  names.reserve(entities.size());
  for (const EntitySpec& spec : entities) names.push_back(spec.entity.name);
  return names;
}

const Layer& Project::layer_of(const LensSpec& lens) const {
  const auto found = own.find(lens.folder);
  return found == own.end() ? shared : found->second;
}

Project read_project(const Files& files, Report& report) {
  return ProjectReader(report).read(files);
}

std::string clean_path(std::string path) {
  std::ranges::replace(path, '\\', '/');
  std::vector<std::string> parts = split(path, '/');
  std::erase(parts, ".");
  return join(parts, "/");
}

bool is_project_path(std::string_view path) {
  const bool hidden = path.starts_with('.') || path.find("/.") != std::string_view::npos;
  const bool definition = path.ends_with(".md") && path.find("definitions/") != std::string::npos;
  return !hidden && (is_yaml(path) || definition || path.ends_with(".probe.json"));
}

void SizeCheck::add(const std::string& path, std::size_t bytes) {
  const auto in_megabytes = [](std::size_t size) {
    return std::to_string(size / limit::megabyte) + " MB";
  };
  if (bytes > limit::file_bytes) {
    throw Error(sqlstate::limit_exceeded,
                "file " + in_quotes(path) + " is larger than " + in_megabytes(limit::file_bytes),
                "Shorten the file, or leave it out of the project.");
  }
  bytes_ += bytes;
  if (++files_ > limit::files || bytes_ > limit::project_bytes) {
    throw Error(sqlstate::limit_exceeded,
                "the project has more than " + std::to_string(limit::files) + " files or " +
                    in_megabytes(limit::project_bytes),
                "Apply it a few lenses at a time.");
  }
}

std::string path_in_layer(const std::string& path) {
  std::size_t first = std::string::npos;
  for (const std::string folder : {"entities", "relationships", "definitions", "tables"}) {
    first = std::min(first, ("/" + path).find("/semantic/" + folder + "/"));
  }
  return first == std::string::npos ? "" : path.substr(first);
}

std::string standard_folder(const std::string& lens) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string folder;
  for (const char c : lens) {
    const auto byte = static_cast<unsigned char>(c);
    // "semantic" and a leading dot would change how the folder is read back.
    const bool misleads = folder.empty() && (c == '.' || lens == "semantic");
    if (misleads || byte < ' ' || c == '/' || c == '\\' || c == '%') {
      folder += {'%', digits[byte / digits.size()], digits[byte % digits.size()]};
    } else {
      folder += c;
    }
  }
  return "lenses/" + folder + "/";
}

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

std::string stem_of(const std::string& path) {
  return is_yaml(path) ? path.substr(0, path.rfind('.')) : "";
}

std::string clean_text(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::string clean;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) != "\r\n") clean += text[i] == '\r' ? '\n' : text[i];
  }
  return clean;
}

}  // namespace dst::lens
