// The formal words in which a reading says what no everyday question does. See printer.h.
#include "language/en/rules/rules.h"

namespace dst::en {

const std::string_view exact_rules = R"rules(
ASK = ASK ,? where TESTS : restrict(ASK, @TESTS) -1
ASK = ASK ,? having TESTS : having(of_groups(ASK), @TESTS) -1
ASK = SHARE of ASK for which TESTS : share(ASK, @TESTS) -1
ASK = SHARE of ASK : share(ASK) +2
ASK = ASK , within EACH GROUPS : share_within(ASK, @GROUPS)
ASK = list ROWS showing DISTINCT? KEYS : listed_exactly(ROWS, DISTINCT, @KEYS) -3
ASK = ASK , including empty periods : fill(ASK, "buckets")
ASK = ASK , in any order : unordered(ASK)
ASK = ASK , without|keeping missing EXACT_KEY : odd_null(ASK, @EXACT_KEY)
KEYS = EXACT_KEY : column(EXACT_KEY)
KEYS = EXACT_KEY and KEYS ; EXACT_KEY , KEYS : beside(column(EXACT_KEY), KEYS)
EXACT_KEY = ATTR|ONE : ATTR
EXACT_KEY = WORKED : WORKED
GROUP = WORKED : group(WORKED)
SORT_KEY = WORKED : WORKED

ATTR = ATTR via ENTITY : via(ATTR, ENTITY)
ONE = ONE via ENTITY : via(ONE, ENTITY)
ONE = ENTITY as ENTITY : cast(ENTITY, ENTITY2)
HEAD = ONE via ENTITY : via(ONE, ENTITY)
HEAD = ENTITY as ENTITY : cast(ENTITY, ENTITY2)
STOPS = via ENTITY STOPS? : also(ENTITY, STOPS)
BUCKET = grain QUOTED : QUOTED

# Values that are worked out from others.
VALUE_PART = ATTR|ONE : exact(ATTR)
VALUE_PART = WORKED : WORKED
VALUE_PART = NUMBER|QUOTED : constant(NUMBER) +1
VALUE_PART = SOME_FIGURE : exact(SOME_FIGURE) +1
VALUE_PART = NUMBER_OF NOUN : exact(count(NOUN)) +1
WORKED = ( WORKING ) : WORKING -1
WORKED = its own VALUE_PART : per(VALUE_PART, subject()) -1
WORKED = overall ( WORKING ) : per(WORKING) -1
WORKED = overall ( ASK ) : per(exact(ASK))
WORKED = ( ASK ) : exact(ASK)
WORKING = VALUE_PART for its KEYS : per(VALUE_PART, KEYS)
WORKING = VALUE_PART averaged over rolling LENGTH : averaged(VALUE_PART, shift("rolling", LENGTH))
WORKING = VALUE_PART OPERATOR VALUE_PART : combine(OPERATOR, VALUE_PART, VALUE_PART2)
WORKING = SPAN from VALUE_PART to VALUE_PART : lasting(SPAN, VALUE_PART, VALUE_PART2)
WORKING = FUNCTION VALUE_PART over ONE : over(ONE, FUNCTION, @VALUE_PART)
WORKING = FUNCTION VALUE_PART over ONE in order of ATTR : over(ONE, FUNCTION, @VALUE_PART, @ATTR)
WORKING = VALUE_PART where TESTS : only(VALUE_PART, @TESTS)
WORKING = VALUE_PART WHEN : only(VALUE_PART, @dated(WHEN))
WORKING = grand total of VALUE_PART WITHIN? : total(VALUE_PART, WITHIN)
WORKING = FUNCTION VALUE_PART across groups WITHIN? : across(FUNCTION, VALUE_PART, WITHIN)
WORKING = VALUE_PART SHIFT ALONG? : shifted(VALUE_PART, SHIFT, @ALONG)
WORKING = FUNCTION figure NUMBER of ( ASK ) : summarised(FUNCTION, ASK, NUMBER)
WORKING = number of rows of ( ASK ) : summarised("count", ASK)
WORKING = WORKED : WORKED
OPERATOR = plus : "add"
OPERATOR = minus : "subtract"
OPERATOR = times : "multiply"
OPERATOR = divided by : "divide"
OPERATOR = as share of : "share"
OPERATOR = as growth over : "growth"
OPERATOR = or else : "otherwise"
FUNCTION = AGG : AGG
FUNCTION = count of : "count"
FUNCTION = number of distinct : "count distinct"
SHIFT = LENGTH earlier : shift("earlier", LENGTH)
SHIFT = over rolling LENGTH : shift("rolling", LENGTH)
SHIFT = from start of BUCKET : shift("to date", BUCKET)
SHIFT = for all time up to then : shift("all time")
SHIFT = as running total : shift("running")
LENGTH = NUMBER UNIT : amount(NUMBER, UNIT)
LENGTH = NUMBER quarter|quarters : amount(NUMBER, "quarter")
LENGTH = NUMBER half|halves : amount(NUMBER, "half")
ALONG = along ATTR : ATTR
WITHIN = within keys LITERALS : LITERALS
SOME_FIGURE = WORKED : figure(WORKED)
STANDARD = WORKED : WORKED
STANDARD = QUOTED : constant(QUOTED) +2

TEST = WORKED PRED : test(WORKED, PRED)
TEST = COLUMN PRED : test(COLUMN, PRED)
TEST = ONE ~ PRED : test(ONE, PRED) +3
TEST = EXACT_KEY is among ( ASK ) : among_exactly(EXACT_KEY, !ASK)
TEST = EXACT_KEY is not among ( ASK ) : not(among_exactly(EXACT_KEY, !ASK))
TEST = TERM STOPS? applies : term(TERM, STOPS)
TEST = ( TESTS ) : nested(TESTS)
TEST = ( TESTS on one linked row ) : together(TESTS)
TEST = not TEST : not(TEST) +1
TEST = is some ONE : some_exactly(ONE)
TEST = is some ONE ( SAID ) : some_exactly(ONE, @SAID)
TEST = is no ONE : not(some_exactly(ONE))
TEST = is no ONE ( SAID ) : not(some_exactly(ONE, @SAID))
TEST = for every ONE ( SAID ) it holds ( SAID ) : every(ONE, @SAID, @SAID2)
TEST = for every ONE it holds ( SAID ) : every(ONE, nested(), @SAID)

SAID = where TESTS : TESTS
SAID = DAYS : dated(DAYS)
SAID = where TESTS DAYS : and(TESTS, dated(DAYS))
)rules";

}  // namespace dst::en
