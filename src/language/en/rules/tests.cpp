// What is said of a value: comparisons, text, dates and absence.
#include "language/en/rules/rules.h"

namespace dst::en {

const std::string_view test_rules = R"rules(
STANDARD = AMOUNT : AMOUNT
STANDARD = overall? average|mean : average()
STANDARD = overall? average|mean QTY : average(QTY)
STANDARD = overall? average|mean QTY? per|of|for|across all? ONE : average(QTY, ONE)
STANDARD = overall? average|mean ONE ~ : average(nothing(), ONE) -2
STANDARD = overall? FIGURE : FIGURE +2
STANDARD = ITS|corresponding? ATTR : ATTR +1
STANDARD = BARE|NAMED 's? ; that|those of|for BARE|NAMED : others(BARE, "one") +2
STANDARD = that|those of|for|in ROWS : others(ROWS, "every") +1
STANDARD = that|those? of? every|all other|of? ROWS : others(ROWS, "every")
STANDARD = that|those? of? some ROWS ; that|those? of? at least one ROWS : others(ROWS, "some")
STANDARD = ATTR of|for every|all other|of? ROWS : others(ROWS, "every", @ATTR)
STANDARD = ATTR of|for some ROWS : others(ROWS, "some", @ATTR)
STANDARD = ATTR of|for ROWS|BARE : others(ROWS, "one", @ATTR) +1

LIMIT = SIGN STANDARD : than(SIGN, STANDARD)
LIMIT = AMOUNT OR_MORE : than(OR_MORE, AMOUNT)
LIMIT = between AMOUNT and|to AMOUNT ; from? AMOUNT to|through AMOUNT
  ; in|within range of? AMOUNT and|to AMOUNT : between(AMOUNT, AMOUNT2)
LIMIT = within AMOUNT : than(sign("<="), AMOUNT) +1
LIMIT = not LIMIT : not(LIMIT)
LIMIT = either? LIMIT or BE? LIMIT : or(LIMIT, LIMIT2)
LIMIT = LIMIT and|but BE? LIMIT : and(LIMIT, LIMIT2)

MATCH = contains|contain|containing|contained|includes|include|including|like
  ; mentions|mention|mentioning : "contains"
MATCH = starts|start|starting|started|begins|begin|beginning with|by : "starts"
MATCH = ends|end|ending with|in : "ends"
ANNOUNCED = word|letter|letters|text|string|substring|phrase|character
TEXT = QUOTED : literal(QUOTED)
TEXT = UNKNOWN|VALUE : literal(UNKNOWN) +3
TEXT = WORDING : WORDING
WORDING = ANNOUNCED QUOTED|ANY_WORD|UNKNOWN : literal(QUOTED)
WORDING = ANNOUNCED QUOTED|ANY_WORD or ANNOUNCED? QUOTED|ANY_WORD [!word|letter|letters]
  : join(literal(QUOTED), literal(QUOTED2), "or") -3
BLANK = missing|null|empty|blank|unknown|unset

PRED = BE? LIMIT ; of LIMIT : LIMIT
PRED = BE? SIGN HELD : one_of(onwards(HELD, SIGN), "held") +1
PRED = BE? HELD OR_MORE : one_of(onwards(HELD, OR_MORE), "held") +1
PRED = IS LITERALS : one_of(LITERALS)
PRED = IS_NOT LITERALS : not(one_of(LITERALS))
PRED = BE? neither LITERAL nor LITERALS : not(one_of(join(LITERAL, LITERALS, "or")))
PRED = BE|of|at|= AMOUNT : than(sign("="), AMOUNT) +1
PRED = BE|DO? MATCH TEXT : matching(MATCH, TEXT)
PRED = has|have|having|with WORDING|QUOTED_TEXT : matching("contains", WORDING) +1
QUOTED_TEXT = QUOTED : literal(QUOTED)
PRED = MATCH ANY_WORD : matching(MATCH, literal(ANY_WORD)) +12
PRED = BE? BLANK : missing()
PRED = BE set|known|present|filled|recorded ; on file|record : not(missing())
PRED = BE? in|on|during|of? DAYS : during(DAYS)
PRED = BE? LATER STANDARD : than(LATER, STANDARD)
PRED = BE|= true|yes : one_of("true")
PRED = BE|= false|no : one_of("false") +1
PRED = BE same as STANDARD ; BE equal to STANDARD : than(sign("="), STANDARD)
PRED = BE? different from ATTR ; differs|differ from ITS? ATTR : not(than(sign("="), ATTR))
PRED = BE|DO? not PRED : not(PRED) +1
PRED = that|which PRED : PRED
PRED = either? PRED or PRED : or(PRED, PRED2) +1
PRED = PRED and|but PRED : and(PRED, PRED2) +1
IS = BE ; =|equals|as ; BE? equal|equals to ; BE in ; BE one|any|either of? ; BE? set to ; BE named|called|from
IS = of : +1
IS_NOT = !=|<> ; BE? not ; BE? not in|of|from ; BE? not equal to ; DO not equal ; BE none of
  ; BE? anything? other than ; BE anything but|except ; BE? different from

# A test of a row by one of its columns.
TEST = ATTR PRED : test(ATTR, PRED)
TEST = ATTR ~ LITERALS : test(ATTR, one_of(LITERALS)) +1
TEST = ATTR ~s STORED : test(ATTR, one_of(STORED)) +2
TEST = NUMBER as ITS? FIELD : test(FIELD, one_of(literal(NUMBER))) +2
TEST = HELD as|for? ITS? FIELD : test(FIELD, one_of(HELD, "held")) +1
TEST = ONE ~ IS LITERALS : link(called(ONE, LITERALS, "by name"))
TEST = ONE ~ IS_NOT LITERALS : not(link(called(ONE, LITERALS, "by name")))
TEST = missing|null|empty|blank ATTR ; null value|values for|in ATTR : test(ATTR, missing())
TEST = TEXT in ITS ATTR : test(ATTR, matching("contains", TEXT)) +1
TEST = WORDING|QUOTED_TEXT in ATTR : test(ATTR, matching("contains", WORDING)) +1
TEST = ANY_WORD in ITS? ATTR : test(naming(ATTR), matching("contains", literal(ANY_WORD))) +8
TEST = MORE ATTR than STANDARD : test(ATTR, than(MORE, STANDARD))
TEST = MORE ATTR than ITS ONE : than_its(ATTR, MORE, ONE)
TEST = SIGN average ATTR : test(ATTR, than(SIGN, average()))
TEST = same ATTR|ONE as BARE|ROWS : test(ATTR, same(BARE))
TEST = same ATTR as ITS ONE : than_its(ATTR, sign("="), ONE)
TEST = SIGN AMOUNT in|of? ATTR long? : test(of_one_row(ATTR), than(SIGN, AMOUNT)) +1
TEST = between AMOUNT and AMOUNT in|of? ATTR : test(ATTR, between(AMOUNT, AMOUNT2)) +1
TEST = FIELD HAS|BE? DEED : some(recorded_in(DEED, FIELD))
TEST = AMOUNTED : tally(AMOUNTED)
TESTS = TEST : TEST
TESTS = either? TESTS or TESTS : or(TESTS, TESTS2)
TESTS = TESTS and|but whose|where? TESTS : and(TESTS, TESTS2)
TESTS = TEST , TESTS : joined(TEST, TESTS)

# The same, where an adjective or a unit says which column.
IMPLIED = LIMIT long? : implied(LIMIT) +1
IMPLIED = SIGN AMOUNT STATE [overdue|due] : lasted(STATE, SIGN, AMOUNT, "due")
IMPLIED = older than AMOUNT : lasted(nothing(), sign(">"), AMOUNT) +4
IMPLIED = LIMIT old ; LIMIT years old ; LIMIT years of age : implied(LIMIT, "age")
IMPLIED = NUMBER years old ; NUMBER years of age : implied(than(sign("="), amount(NUMBER)), "age")
IMPLIED = NUMBER years old OR_MORE : implied(than(OR_MORE, amount(NUMBER)), "age")
IMPLIED = MEASURES LIMIT : implied(LIMIT, MEASURES)
IMPLIED = MEASURES AMOUNT : implied(than(sign("="), AMOUNT), MEASURES) +1
IMPLIED = SIGN FIELD of? AMOUNT : test(FIELD, than(SIGN, AMOUNT)) +1
IMPLIED = past ITS? ATTR : test(ATTR, than(sign("<"), today()))
IMPLIED = named|called|titled|entitled LITERALS : link(called(subject(), LITERALS))
IMPLIED = MATCH WORDING in? IT? : implied(matching(MATCH, WORDING)) +2
IMPLIED = MATCH QUOTED_TEXT : implied(matching(MATCH, QUOTED_TEXT)) +5
IMPLIED = have|has|having|with WORDING in? IT? : implied(matching("contains", WORDING)) +2
IMPLIED = mention|mentions|mentioning TEXT : implied(matching("contains", TEXT), "subject,title,name,comment,text,description")
IMPLIED = starts|start|starting|begins|begin|beginning with TEXT : implied(matching("starts", TEXT))
IMPLIED = ends|end|ending with|in TEXT : implied(matching("ends", TEXT))
IMPLIED = MATCH TEXT in ITS? ATTR : test(ATTR, matching(MATCH, TEXT))
)rules";

}  // namespace dst::en
