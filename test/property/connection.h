// A libpq connection, by the PG* variables.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "datum.h"
#include "lens/lens.h"

struct pg_conn;

namespace dst::property {

class Connection {
 public:
  Connection();

  // Instants come on the clock of `zone`. Throws std::runtime_error with the server's message.
  std::vector<Data> query(const std::string& sql, const std::string& zone = "UTC");

  lens::Lens applied_lens(const std::string& name);

 private:
  std::shared_ptr<pg_conn> connection_;
};

// A number from the environment.
unsigned setting(const char* name, unsigned otherwise);

}  // namespace dst::property
