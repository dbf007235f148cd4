// A reading, word for word: one rule for each thing that the printer says. No question's rule uses
// these. See read/formal/verbatim.h.
#include "language/en/rules/rules.h"

namespace dst::en {

const std::string_view verbatim_rules = R"rules(
VERBATIM = V_QUERY : whole_query(V_QUERY)
V_TABLE = V_LEAD? V_VALUES : table_of(V_VALUES, V_LEAD)
V_TABLE = V_LEAD? V_PLAIN : table_of(in_turn(V_PLAIN), V_LEAD)
V_TABLE = number of V_ROWS : count_of_players(V_ROWS)
V_LEAD = share of : "share"
V_LEAD = running total of : "running"
V_HEAD = V_TABLE : V_TABLE
V_HEAD = V_TABLE by V_VALUES : with_keys(V_TABLE, @V_VALUES)
V_HEAD = list V_ROWS : list_of(V_ROWS)
V_HEAD = list V_ROWS showing DISTINCT? V_VALUES : with_keys(list_of(V_ROWS, DISTINCT), @V_VALUES)
V_HEAD = V_PLACES V_FIELD by V_VALUE : ranking_of(V_PLACES, V_FIELD, V_VALUE)
V_PLACES = top NUMBER : ranks("down", NUMBER)
V_PLACES = bottom NUMBER : ranks("up", NUMBER)
V_PLACES = ORDINAL highest : ranks("down", ORDINAL)
V_PLACES = ORDINAL lowest : ranks("up", ORDINAL)
V_QUERY = V_HEAD : V_HEAD
V_QUERY = V_HEAD V_SAID : with_tests(V_HEAD, @V_SAID, "where")
V_QUERY = V_QUERY for which V_TESTS : with_tests(V_QUERY, @V_TESTS, "part")
V_QUERY = V_QUERY , within each V_VALUES : with_whole(V_QUERY, @V_VALUES)
V_QUERY = V_QUERY V_DAYS compared with period V_DAYS
  ; V_QUERY V_DAYS compared with period V_DAYS dated by V_FIELD
  : with_periods(V_QUERY, V_DAYS, V_DAYS2, V_FIELD)
V_QUERY = V_QUERY , OVER change : with_change(V_QUERY, OVER)
V_QUERY = V_QUERY having V_TESTS : with_tests(V_QUERY, @V_TESTS, "having")
V_QUERY = V_QUERY , V_PLACES by V_VALUE ; V_QUERY , V_PLACES by V_VALUE within each V_VALUES
  : with_top(V_QUERY, V_PLACES, @V_VALUE, @V_VALUES)
V_QUERY = V_QUERY , in any order : unordered(V_QUERY)
V_QUERY = V_QUERY , sorted|then by V_VALUE V_WAY : with_order(V_QUERY, @V_VALUE, V_WAY)
V_WAY = ascending : "up"
V_WAY = descending : "down"
V_QUERY = V_QUERY , first NUMBER row|rows : with_limit(V_QUERY, NUMBER)
V_QUERY = V_QUERY , leaving out those with none : fill(V_QUERY, "none")
V_QUERY = V_QUERY , including empty periods : fill(V_QUERY, "buckets")
V_QUERY = V_QUERY , counting those with none : fill(V_QUERY, "members")
V_QUERY = V_QUERY , without|keeping missing V_VALUE : odd_null(V_QUERY, @V_VALUE)

V_ENTITY = ENTITY : named_entity(ENTITY)
V_ROWS = V_ENTITY : playing(V_ENTITY)
V_ROWS = ENTITY as ENTITY : cast(ENTITY, ENTITY2)
V_MEMBER = MEMBER ; ENTITY 's? MEMBER : named_member(MEMBER, ENTITY)
V_FIELD = V_ENTITY|V_MEMBER : V_ENTITY
V_FIELD = date : time()
V_FIELD = BUCKET : at_grain(time(), BUCKET)
V_FIELD = BUCKET of V_MEMBER : at_grain(V_MEMBER, BUCKET)
V_FIELD = V_FIELD via V_ENTITY : by_way_of(V_FIELD, V_ENTITY)

V_LITERAL = NUMBER : as_typed(NUMBER)
V_LITERAL = QUOTED : constant(QUOTED)
V_LITERAL = true : as_typed("true")
V_LITERAL = false : as_typed("false")
V_LITERALS = V_LITERAL ; V_LITERAL or V_LITERALS : in_turn(V_LITERAL, V_LITERALS)
V_VALUES = V_VALUE ; V_VALUE and V_VALUES ; V_VALUE , V_VALUES : in_turn(V_VALUE, V_VALUES)
V_VALUE = V_FIELD : exact(V_FIELD)
V_VALUE = V_LITERAL : V_LITERAL
V_VALUE = share : as_typed("share")
V_VALUE = difference : as_typed("difference")
V_VALUE = growth : as_typed("growth")
V_VALUE = METRIC : named_metric(METRIC)
V_VALUE = number of V_ROWS : row_count(V_ROWS)
V_VALUE = FUNCTION V_MEMBER : of_column(FUNCTION, V_MEMBER)
V_VALUE = its own V_VALUE : per(V_VALUE, subject())
V_VALUE = overall V_VALUE : per(V_VALUE)
V_VALUE = ( V_VALUE|V_PLAIN|V_WORKING ) : V_VALUE
V_PLAIN = V_VALUE OPERATOR V_VALUE : combine(OPERATOR, V_VALUE, V_VALUE2)
V_PLAIN = FUNCTION V_VALUE per V_VALUE : summary_per(FUNCTION, V_VALUE, V_VALUE2)
V_WORKING = V_VALUE for its V_VALUES : per(V_VALUE, V_VALUES)
V_WORKING = V_VALUE averaged over rolling LENGTH : averaged(V_VALUE, shift("rolling", LENGTH))
V_WORKING = UNIT from V_VALUE to V_VALUE : lasting(UNIT, V_VALUE, V_VALUE2)
V_WORKING = FUNCTION V_VALUE over V_ENTITY ; FUNCTION V_VALUE over V_ENTITY in order of V_FIELD
  : over(V_ENTITY, FUNCTION, @V_VALUE, V_FIELD)
V_WORKING = V_VALUE where V_TESTS : only_where(V_VALUE, @V_TESTS)
V_WORKING = V_VALUE V_DAYS : only_where(V_VALUE, is_during(time(), V_DAYS))
V_WORKING = grand total of V_VALUE WITHIN? : total(V_VALUE, WITHIN)
V_WORKING = FUNCTION V_VALUE across groups WITHIN? : across(FUNCTION, V_VALUE, WITHIN)
V_WORKING = V_VALUE SHIFT ; V_VALUE SHIFT along V_FIELD : shifted(V_VALUE, SHIFT, V_FIELD)
V_WORKING = FUNCTION figure NUMBER of ( V_QUERY ) : summary_of_query(FUNCTION, V_QUERY, NUMBER)
V_WORKING = number of rows of ( V_QUERY ) : summary_of_query("count", V_QUERY)

V_DAYS = on|from? PERIOD : just_days(PERIOD)
V_DAYS = at any time : just_days("all")
V_DAYS = on no day : just_days("none")
V_NOT = not|no : "not"
V_SIGN = equal to : sign("=")
V_SIGN = under : sign("<")
V_SIGN = at most : sign("<=")
V_SIGN = over : sign(">")
V_SIGN = at least : sign(">=")
V_TERM = TERM|TERM_THING : named_term(TERM)
V_TERM = V_TERM via V_ENTITY : by_way_of(V_TERM, V_ENTITY)
V_TEST = V_VALUE is? V_NOT? V_SIGN V_VALUE : unless(compares(V_VALUE, V_SIGN, V_VALUE2), V_NOT)
V_TEST = V_FIELD is V_NOT? V_LITERALS : unless(is_one_of(V_FIELD, V_LITERALS), V_NOT)
V_TEST = V_FIELD does? V_NOT? MATCH QUOTED : unless(has_text(V_FIELD, MATCH, QUOTED), V_NOT)
V_TEST = V_VALUE is V_NOT? missing : unless(is_missing(V_VALUE), V_NOT)
V_TEST = V_FIELD is V_NOT? V_DAYS : unless(is_during(V_FIELD, V_DAYS), V_NOT)
V_TEST = V_FIELD is V_NOT? among ( V_QUERY ) : unless(is_among(V_FIELD, !V_QUERY), V_NOT)
V_TEST = V_NOT? V_TERM applies : unless(V_TERM, V_NOT)
V_TEST = there is some? V_NOT? V_FIELD ; there is some? V_NOT? V_FIELD ( V_SAID )
  : unless(some_row(V_FIELD, @V_SAID), V_NOT)
V_TEST = V_NOT? for every V_FIELD it holds ( V_SAID ) : unless(every_row(V_FIELD, @V_SAID), V_NOT)
V_TEST = V_NOT? for every V_FIELD ( V_SAID ) it holds ( V_SAID )
  : unless(every_row(V_FIELD, @V_SAID2, @V_SAID), V_NOT)
V_TEST = V_NOT? ( V_TESTS ) : unless(all_hold(V_TESTS), V_NOT)
V_TEST = V_NOT? ( V_CHOICES ) : unless(any_holds(V_CHOICES), V_NOT)
V_TEST = V_NOT? ( V_TESTS on one linked row ) : unless(hold_together(V_TESTS), V_NOT)
V_TEST = always : all_hold()
V_TEST = never : any_holds()
V_TESTS = V_TEST : V_TEST
V_TESTS = V_TEST and V_TESTS : in_turn(V_TEST, V_TESTS)
V_CHOICES = V_TEST or V_TEST : in_turn(V_TEST, V_TEST2)
V_CHOICES = V_TEST or V_CHOICES : in_turn(V_TEST, V_CHOICES)
V_WHERE = where V_TESTS : V_TESTS
V_WHERE = for V_TERM : V_TERM
V_WHERE = for V_TERM where V_TESTS : in_turn(V_TERM, V_TESTS)
V_SAID = V_WHERE : V_WHERE
V_SAID = V_DAYS : is_during(time(), V_DAYS)
# Of several periods, it is the first that is said last.
V_SAID = V_WHERE V_DAYS : in_turn(is_during(time(), V_DAYS), V_WHERE)
)rules";

}  // namespace dst::en
