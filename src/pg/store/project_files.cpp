#include "pg/store/project_files.h"

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json.h"
#include "base/strings.h"
#include "lens/files/project.h"
#include "lens/limits.h"
#include "lens/names.h"
#include "pg/edge/boundary.h"
#include "pg/edge/postgres.h"

extern "C" {
#include <catalog/pg_authid.h>
}

namespace dst::pg {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

[[noreturn]] void throw_not_files(const std::string& problem) {
  throw Error(sqlstate::invalid_parameter, "invalid project: " + problem,
              R"(Give the files as {"lenses/<name>/lens.yaml": "<its text>", ...}.)");
}

std::string read_file(const fs::path& path, std::size_t size) {
  std::string text(size, '\0');
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(text.data(), static_cast<std::streamsize>(size))) {
    throw fs::filesystem_error("", path, std::error_code(errno, std::generic_category()));
  }
  return text;
}

// Links to folders are followed, as a mounted ConfigMap needs; the limits end any loop.
lens::Files read_tree(const fs::path& root) {
  constexpr std::size_t most_entries = 10 * lens::limit::files;
  lens::Files files;
  lens::SizeCheck size;
  std::size_t entries = 0;
  for (fs::recursive_directory_iterator
           entry(root, fs::directory_options::follow_directory_symlink),
       end;
       entry != end; ++entry) {
    check_interrupts();
    if (++entries > most_entries) {
      throw Error(sqlstate::limit_exceeded,
                  "the folder holds more than " + std::to_string(most_entries) + " entries",
                  "Give the folder that holds semantic/ and the lenses.");
    }
    if (entry->path().filename().string().starts_with('.')) entry.disable_recursion_pending();
    const std::string path = entry->path().lexically_relative(root).string();
    if (!lens::is_project_path(path) || !lens::is_text(path) || !entry->is_regular_file()) continue;
    const std::size_t bytes = entry->file_size();
    size.add(path, bytes);
    files[path] = read_file(entry->path(), bytes);
  }
  return files;
}

}  // namespace

lens::Files files_from_json(const std::string& json) {
  // JSON's escapes can make a file's text several times longer.
  if (json.size() > 4 * lens::limit::project_bytes) {
    throw Error(sqlstate::limit_exceeded,
                "the project is larger than " +
                    std::to_string(lens::limit::project_bytes / lens::limit::megabyte) + " MB",
                "Apply it a few lenses at a time.");
  }
  lens::Files files;
  std::string path;
  // Any other shape is refused as soon as it starts, however deep it would go.
  const auto take = [&](int depth, Json::parse_event_t event, Json& value) {
    check_interrupts();
    using Event = Json::parse_event_t;
    if (depth == 0 && (event == Event::object_start || event == Event::object_end)) return true;
    if (depth == 0) throw_not_files("it is not a JSON object");
    if (event == Event::key) {
      path = value.get<std::string>();
      return true;
    }
    if (!value.is_string()) throw_not_files("the value of " + in_quotes(path) + " is not a string");
    files[path] = std::move(value.get_ref<std::string&>());
    return true;
  };
  if (Json::parse(json, take, false).is_discarded()) throw_not_files("it holds more than text");
  return files;
}

std::string files_to_json(const lens::Files& files) { return print_json(files); }

lens::Files read_directory(const std::string& path) {
  if (!server([] { return has_privs_of_role(GetUserId(), ROLE_PG_READ_SERVER_FILES); })) {
    throw Error(sqlstate::insufficient_privilege,
                "permission denied to read a folder on the server",
                "This needs the privileges of pg_read_server_files. The dst-project script applies "
                "a folder from a client.");
  }
  try {
    return read_tree(path);
  } catch (const fs::filesystem_error& problem) {
    const std::string where = problem.path1().empty() ? path : problem.path1().string();
    throw Error(sqlstate::invalid_parameter,
                "could not read " + in_quotes(where) + ": " + problem.code().message(),
                "The path is on the server, and the server's own user must be able to read it.");
  }
}

}  // namespace dst::pg
