// Connects as psql would, and prints all that libpq settled on, so that a server can do the same
// with no service file, password file or environment.
//
// The connection string comes in DST_SIDECAR_CONNECTION, since any user can read arguments. Each
// name and each value ends with a zero byte. The last, "database", is JSON about the database.
#include <fcntl.h>
#include <libpq-fe.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <iostream>
#include <map>
#include <memory>
#include <set>
#include <string>

namespace {

using Connection = std::unique_ptr<PGconn, decltype(&PQfinish)>;
using OptionList = std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)>;
using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;
using Options = std::map<std::string, std::string>;

// The columns that hold the locale differ by version.
constexpr const char* database_sql =
    "SELECT pg_catalog.to_jsonb(d) || pg_catalog.jsonb_build_object("
    " 'encoding', pg_catalog.pg_encoding_to_char(encoding),"
    " 'timezone', pg_catalog.current_setting('TimeZone'),"
    " 'lc_monetary', pg_catalog.current_setting('lc_monetary'))"
    " FROM pg_catalog.pg_database AS d WHERE datname = pg_catalog.current_database()";
constexpr int oldest_server = 120000;

int fail(const std::string& message) {
  std::cerr << "dst-sidecar: " << message << (message.ends_with('\n') ? "" : "\n");
  return EXIT_FAILURE;
}

std::string or_empty(const char* text) { return text == nullptr ? "" : text; }

Options given_in(const OptionList& list) {
  Options options;
  for (const PQconninfoOption* option = list.get(); option->keyword != nullptr; ++option) {
    const std::string value = or_empty(option->val);
    if (!value.empty() && value != or_empty(option->compiled) && *option->dispchar != 'D') {
      options[option->keyword] = value;
    }
  }
  return options;
}

Connection connect_with(const std::string& text, const char* password) {
  const std::array<const char*, 4> names{"dbname", "password", "client_encoding", nullptr};
  const std::array<const char*, 4> values{text.c_str(), password, "UTF8", nullptr};
  return {PQconnectdbParams(names.data(), values.data(), 1), PQfinish};
}

bool has_terminal() {
  const int terminal = open("/dev/tty", O_RDWR);
  return terminal >= 0 && close(terminal) == 0;
}

Options settled_options(PGconn* connection) {
  static const std::set<std::string> of_this_client{
      "service",         "servicefile",      "passfile",
      "client_encoding", "application_name", "fallback_application_name"};
  Options options = given_in({PQconninfo(connection), PQconninfoFree});
  std::erase_if(options, [](const auto& option) { return of_this_client.contains(option.first); });
  options.try_emplace("host", PQhost(connection));
  options.try_emplace("port", PQport(connection));
  options.erase("password");
  if (PQconnectionUsedPassword(connection) != 0) options["password"] = PQpass(connection);
  return options;
}

}  // namespace

int main() {
  const std::string text = or_empty(std::getenv("DST_SIDECAR_CONNECTION"));
  // Any other text is a database's name. libpq's own complaint might quote a password.
  if (text.find('=') != std::string::npos || text.find("://") != std::string::npos) {
    const OptionList parsed(PQconninfoParse(text.c_str(), nullptr), PQconninfoFree);
    if (!parsed) {
      return fail(
          "invalid connection string; write postgresql://USER@HOST:PORT/DATABASE, or "
          "'host=HOST user=USER dbname=DATABASE'");
    }
    if (given_in(parsed).contains("password")) {
      std::cerr << "dst-sidecar: warning: your shell's history may keep that password; leave it "
                   "out, and you are asked for it\n";
    }
  }

  setenv("PGCONNECT_TIMEOUT", "10", 0);
  Connection connection = connect_with(text, nullptr);
  if (PQconnectionNeedsPassword(connection.get()) != 0 && has_terminal()) {
    const std::string prompt = "Password for remote role " + or_empty(PQuser(connection.get()));
    connection = connect_with(text, getpass((prompt + ": ").c_str()));
  }
  if (PQstatus(connection.get()) != CONNECTION_OK) {
    const bool lacks_password = PQconnectionNeedsPassword(connection.get()) != 0;
    return fail(std::string("could not connect: ") + PQerrorMessage(connection.get()) +
                (lacks_password ? "Give the password in PGPASSWORD or in ~/.pgpass." : ""));
  }
  if (PQserverVersion(connection.get()) < oldest_server) {
    return fail("the remote server must be PostgreSQL 12 or later");
  }
  const Result database(PQexec(connection.get(), database_sql), PQclear);
  if (PQntuples(database.get()) != 1) {
    return fail(std::string("could not read the catalog: ") + PQerrorMessage(connection.get()));
  }

  for (const auto& [name, value] : settled_options(connection.get())) {
    std::cout << name << '\0' << value << '\0';
  }
  std::cout << "database" << '\0' << PQgetvalue(database.get(), 0, 0) << '\0' << std::flush;
  return std::cout ? EXIT_SUCCESS : EXIT_FAILURE;
}
