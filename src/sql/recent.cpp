#include "sql/recent.h"

#include <algorithm>
#include <deque>

namespace dst::sql {
namespace {

constexpr std::size_t max_recent = 64;
constexpr std::size_t max_recent_bytes = 16'384;

struct Recent {
  std::weak_ptr<const lens::Lens> lens;
  calendar::Date today;
  query::Query query;
  Statement statement;
};

}  // namespace

Outcome<Statement> recent_sql(const std::shared_ptr<const lens::Lens>& lens,
                              const query::Query& query, const Setting& setting) {
  static std::deque<Recent> recent;
  if (!setting.spellings.empty() || !setting.repeated.empty() || !setting.stale.hidden.empty() ||
      !setting.stale.marked.empty()) {
    return write_sql(*lens, query, setting);
  }
  const auto known = std::ranges::find_if(recent, [&](const Recent& one) {
    return one.today == setting.today && one.lens.lock() == lens && one.query == query;
  });
  if (known != recent.end()) return known->statement;
  Outcome<Statement> written = write_sql(*lens, query, setting);
  const auto* statement = std::get_if<Statement>(&written);
  if (statement != nullptr && statement->sql.size() <= max_recent_bytes) {
    if (recent.size() == max_recent) recent.pop_back();
    recent.push_front({lens, setting.today, query, *statement});
  }
  return written;
}

}  // namespace dst::sql
