// What the names in a lens say of the kind of thing that a row or a member is.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "base/strings.h"
#include "lens/lens.h"
#include "query/query.h"
#include "text/words.h"

namespace dst::en {

using Words = std::vector<std::string>;

inline Words words_of(std::string_view name) { return split(text::name_words(name), ' '); }

inline bool is_any(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// Whether an entity's rows are people, going by its having a first and a last name.
bool names_people(const lens::Entity& entity);

// A person or a firm: something with a name that can be written to or rung.
bool is_party(const lens::Entity& entity);

bool has_text_display(const lens::Entity& entity);

// Its rows are called by words, and not by a number or a code.
bool has_names(const lens::Entity& entity);

// Its name ends as those of people do who are called for their work, and its rows have names.
bool is_doer(const lens::Entity& entity);

// It is people in general, whom other entities give a part.
bool is_bare_person(const lens::Entity& entity);

bool holds_sex(const lens::Member& member);

// Its rows only pair those of two other entities.
bool is_bridge(const lens::Lens& lens, lens::EntityId entity);

// Whether a number's name says that it is an amount of something, which a total makes sense of.
bool is_quantity(const lens::Member& member);

// Whether what people contest of a term is which sum of money it is.
bool contests_money(const lens::Lens& lens, const lens::Term& term);

// Whether its values are causes, the top ones of which are the commonest.
bool holds_reasons(const lens::Member& member);

// "name", "id": any row may have one, so it is never taken from another entity.
bool is_generic_name(const std::string& name);

// Whether its values say what sort of thing a row is.
bool is_kind(const lens::Member& member);

std::string name_for_number_of(const lens::Entity& entity);
Words names_of_summaries(const lens::Member& member);

bool holds_years(const lens::Member& member);
bool holds_places(const lens::Member& member);

// A date that is known before it comes.
bool is_set_ahead(const lens::Member& member);
std::optional<lens::MemberId> due_date(const lens::Entity& entity);

// The "settlement date": the one that records the act, else the one that dates the rows.
std::optional<lens::MemberId> date_named_for(const lens::Entity& entity);

// Whether "35%" is stored in it as 35.
bool holds_points(const lens::Member& member);

// "from" or "to", where a column or a role is named for that end of a journey; else empty.
std::string_view journey_end(const std::string& name);

// What a list of the rows shows, where the question names no column.
std::vector<query::Field> listed_by_default(const lens::Lens& lens, lens::EntityId entity);

// Whether a member identifies a row, of its own entity or of another, rather than measuring it.
bool is_identifier(const lens::Lens& lens, lens::EntityId entity, lens::MemberId member);

}  // namespace dst::en
