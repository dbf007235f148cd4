// The saved value dictionaries, as the current user may know of them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "guard/values/saved_values.h"
#include "lens/lens.h"
#include "pg/edge/boundary.h"
#include "pg/execute/calendars.h"

namespace dst::pg {

// Make one for each ask: it remembers which values it has confirmed as this caller. One that is
// made while another lives tells that of its failures too.
class Dictionary : public guard::SavedValues {
 public:
  Dictionary();
  ~Dictionary() override;
  Dictionary(const Dictionary&) = delete;
  Dictionary& operator=(const Dictionary&) = delete;

  std::vector<read::StoredValue> find(const lens::Lens& lens,
                                      const std::vector<std::string>& keys) override;
  guard::Coverage coverage(const lens::Lens& lens, guard::MemberRef column) override;
  std::vector<std::string> with_key(const lens::Lens& lens, guard::MemberRef column,
                                    const std::string& key) override;
  std::vector<std::string> all(const lens::Lens& lens, guard::MemberRef column) override;
  std::vector<read::StoredValue> search(const lens::Lens& lens,
                                        const read::Search& search) override;
  guard::ColumnTraits traits(const lens::Lens& lens, guard::MemberRef column) override;
  std::optional<std::map<std::string, std::string>> merged(const lens::Lens& lens,
                                                           guard::MemberRef column) override;
  [[nodiscard]] std::optional<NonAnswer> failure(const lens::Lens* lens) const override;

 protected:
  Outcome<calendar::Calendar> tabled_calendar(const lens::Lens& lens) override {
    return CalendarsOfAsk::fetch(lens);
  }

 private:
  using Sighting = std::tuple<std::string, guard::MemberRef, std::string>;  // Lens, column, value.

  // Keeps the values that the caller can read for themselves.
  void confirm(const lens::Lens& lens, guard::MemberRef column,
               std::vector<read::StoredValue>& values);

  void note_failure(const lens::Lens& lens, const Failure& failure);

  Dictionary* outer_;
  std::map<std::string, NonAnswer> failures_;  // By lens.
  std::map<Sighting, bool> confirmed_;
  std::map<std::pair<std::string, read::Search>, std::vector<read::StoredValue>> searched_;
};

// Whether the current user is sure to see every row that the dictionary was read from.
bool may_see_dictionary(const std::string& lens, const std::string& entity,
                        const std::string& member);

// dst_apply calls this once a lens is stored. It drops the dictionaries of members that are gone or
// now read other data; the rest stay. Dropping a lens needs no call.
void drop_changed_dictionaries(const lens::Lens& lens);

// dst_probe calls this. It drops what an earlier version saved of members that now get none.
void drop_unwanted_dictionaries(const lens::Lens& lens);

}  // namespace dst::pg
