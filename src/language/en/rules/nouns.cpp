// Columns, rows, and the phrases that describe them.
#include "language/en/rules/rules.h"

namespace dst::en {

const std::string_view noun_rules = R"rules(
# A column.
FIELD = MEMBER : member(MEMBER)
FIELD = UNIT MEMBER : in_unit(member(MEMBER), UNIT) +1
FIELD = number|numbers|amount|amounts of MEMBER : amounts(member(MEMBER)) +7
ATTR = FIELD : FIELD
ATTR = OWNER ~ FIELD ; OWNER 's FIELD : owned(OWNER, @FIELD) +1
ATTR = OWNER ~s FIELD : owned(OWNER, @FIELD) +4
ATTR = FIELD [!number|amount] of ITS|all? OWNER : owned(OWNER, @FIELD) +4
ATTR = ATTR in UNIT : in_unit(ATTR, UNIT)
ATTR = FIELD value|values|information|info|column|field : FIELD +4
ATTR = date|dates|time : time() +2
ATTR = ATTR ( in UNIT ) : in_unit(ATTR, UNIT)
ATTR = BUCKET ~ : bucket(time(), BUCKET) +1
ATTR = BUCKET ~s : plural(bucket(time(), BUCKET)) +1
ATTR = OWN_GRAIN ~ : own_bucket(time(), OWN_GRAIN) +3
ATTR = OWN_GRAIN ~s : plural(own_bucket(time(), OWN_GRAIN)) +3
ATTR = OWN_GRAIN of DATE ; DATE OWN_GRAIN : own_bucket(DATE, OWN_GRAIN) +4
ATTR = BUCKET of DATE ; DATE BUCKET ; BUCKET IT? BE? DATE : bucket(DATE, BUCKET) +2
ATTR = date|dates|time IT? BE|of? EVENT ; EVENT date|dates|time : date_of(EVENT) +3
ATTR = ENTITY ~ date|dates|time : date_of(ENTITY) +3
DATE = EVENT|ENTITY : date_of(EVENT)
DATE = being EVENT ; IT BE EVENT : date_of(EVENT)
DATE = FIELD : FIELD
DATE = OWNER ~ FIELD ; OWNER 's FIELD : owned(OWNER, @FIELD) +1
OWNER = ENTITY : things(ENTITY)
OWNER = TERM_THING : things(TERM_THING) +1

# Rows, with all that comes before their noun.
HEAD = ENTITY|TERM_THING ; ENTITY ~ record|records|entry|entries|rows : things(ENTITY)
HEAD = ENTITY table : things(ENTITY) +3
HEAD = ATTR : ATTR +1
HEAD = FIELD : referent(FIELD) +1
HEAD = name|names of all? FIELD : texts(FIELD) +1
HEAD = STORED : of_that_kind(stored(STORED)) +6
HEAD = type|types|kind|kinds of ATTR : ATTR +2
NOUN = HEAD : HEAD
NOUN = TERM_THING and TERM_THING : two_sorts(things(TERM_THING), things(TERM_THING2))
NOUN = MOD NOUN : before(NOUN, @MOD)
NOUN = corresponding|associated|related|respective|listed|various NOUN : NOUN +1
NOUN = DISTINCT NOUN : distinct(NOUN, DISTINCT)
NOUN = OWNER ~ HEAD : before(entities(HEAD), @compound(OWNER)) +4
NOUN = NOUN 's HEAD : before(entities(HEAD), @link(lead("of"), @described(NOUN))) +2
NOUN = DEGREE NOUN : ranked(NOUN, DEGREE)
NOUN = DEGREE BEST NOUN : ranked(NOUN, DEGREE, @BEST)
NOUN = DEGREE [highest|lowest] MEASURE NOUN : ranked(NOUN, DEGREE, MEASURE) +2
MEASURE = METRIC : metric(METRIC)
NOUN = PACE MOVED NOUN : ranked(NOUN, PACE, MOVED)
NOUN = DEGREE [!highest|lowest] VERBED NOUN : where(NOUN, @some(how(VERBED, DEGREE))) +1
BEST = RANKING_METRIC : metric(RANKING_METRIC)

# Rows that a value picks out.
NAMED = ONE ~ LITERALS ; ONE ~ with name|title of? LITERALS : called(ONE, LITERALS)
NAMED = ONE ~ of LITERALS : called(no_role(ONE), LITERALS)
NAMED = ONE ~s STORED : called(ONE, STORED) +2
NAMED = STORED as? ONE ~ : called(ONE, STORED) +1
NAMED = both ONE ITEM_HELD and MORE_HELD : called(ONE, join(ITEM_HELD, MORE_HELD, "both")) +1
NAMED = ONE ~ with id|number of? NUMBER ; ONE ~ whose id is NUMBER : numbered(ONE, NUMBER) +6
NAMED = ONE ~ #|number|no? NUMBER : numbered(ONE, NUMBER) +2
NAMED = ONE NUMBER or NUMBER : numbered(ONE, NUMBER, NUMBER2) +3
NAMED = ATTR ~ of? LITERALS : valued(ATTR, LITERALS) +1
NAMED = ATTR ~s STORED : valued(ATTR, STORED) +3
NAMED = HELD FIELD OR_MORE : valued(FIELD, onwards(HELD, OR_MORE), "held") +1
NAMED = HELD FIELD : valued(FIELD, HELD, "held") +1
ONE = ENTITY : things(ENTITY)
BARE = STORED : stored(STORED)
BARE = PLAIN_VALUE : stored(literal(PLAIN_VALUE)) +24
BARE = BARE but|and not|never IN|from|to|by? BARE : but_not(BARE, BARE2)

LITERAL = VALUE|QUOTED|NUMBER : literal(VALUE)
LITERAL = PLAIN_VALUE : literal(PLAIN_VALUE) +3
LITERAL = UNKNOWN : literal(UNKNOWN) +8
LITERALS = LITERAL : LITERAL
LITERALS = either? LITERAL or LITERALS : join(LITERAL, LITERALS, "or")
LITERALS = LITERAL and LITERALS : join(LITERAL, LITERALS, "and")
LITERALS = both LITERAL and LITERALS : join(LITERAL, LITERALS, "both")
LITERALS = LITERAL , LITERALS : join(LITERAL, LITERALS, "more")
LITERALS = LITERAL VERSUS LITERALS : join(LITERAL, LITERALS, "versus")
ITEM_HELD = VALUE|QUOTED : literal(VALUE)
ITEM_HELD = PLAIN_VALUE : literal(PLAIN_VALUE) +8
STORED = VALUE|QUOTED : literal(VALUE)
STORED = ITEM_HELD OR_MORE : onwards(ITEM_HELD, OR_MORE)
STORED = SIGN [least|most] HELD : onwards(HELD, SIGN)
STORED = either? ITEM_HELD or MORE_HELD : join(ITEM_HELD, MORE_HELD, "or")
STORED = ITEM_HELD and MORE_HELD : join(ITEM_HELD, MORE_HELD, "and")
STORED = [a|an] ITEM_HELD and [a|an] MORE_HELD : join(ITEM_HELD, MORE_HELD, "both") -1
STORED = both ITEM_HELD and MORE_HELD : join(ITEM_HELD, MORE_HELD, "both")
STORED = ITEM_HELD , STORED : join(ITEM_HELD, STORED, "more")
STORED = ITEM_HELD VERSUS in|from|for? MORE_HELD : join(ITEM_HELD, MORE_HELD, "versus")
MORE_HELD = STORED : STORED
MORE_HELD = PLAIN_VALUE : literal(PLAIN_VALUE) +8
HELD = STORED : STORED
HELD = PLAIN_VALUE : literal(PLAIN_VALUE) +1
VERSUS = v|vs|versus|against ; compared|relative to|with|against

# What stands before a noun or a figure.
MOD = STORED : link(stored(STORED, "own"))
MOD = PLAIN_VALUE : link(stored(literal(PLAIN_VALUE), "ordinary")) +1
MOD = NAMED : link(NAMED) +1
MOD = BARE|NAMED 's : link(lead("of"), @BARE)
MOD = STATE : STATE
MOD = STATE VERSUS STATE : versus(STATE, STATE2)
MOD = STATE VERSUS|and non|not STATE : versus(STATE, not(STATE2))
MOD = STATE and STATE : opposed(STATE, STATE2)
MOD = ASIDE : source(ASIDE)
MOD = MOD ( TEST ) : and(MOD, TEST)
MOD = non|not MOD : not(MOD)
MOD = DAYS 's? : dated(DAYS) +1
MOD = EVENT : happened(event(EVENT)) +3
MOD = NUMBER|ORDINAL FIELD ~ : test(FIELD, than(sign("="), amount(NUMBER))) +5
MOD = upcoming|future|forthcoming : dated(ahead())
MOD = current : dated(now()) +1
STATE = TERM|FLAG : state(TERM)

ROWS = NOUN : NOUN
ROWS = NAMED : NAMED
ROWS = ROWS ^ POST : where(ROWS, @POST)
ROWS = ROWS ^ , POST ; ROWS ^ ( POST ) : where(ROWS, @POST) +2
ROWS = ROWS ^ BY_WHAT KEY : ranked_by(pending(ROWS), @KEY)
ROWS = ROWS ^ for|on FIGURE : ranked_by(pending(ROWS), @FIGURE) +4
ROWS = ROWS ^ ,? among|of those|ones POST : where(ROWS, @POST) +6
ROWS = ROWS ,? among|of those|ones POST : where(with_ranking(ROWS), @POST)
ROWS = [!than|least|most|over|under|exactly|only] NUMBER ROWS : keeping(ROWS, NUMBER)
ROWS = those ROWS : described(ROWS)
ROWS = DEGREE of all? ROWS : ranked(ROWS, DEGREE) +1
BY_WHAT = by ; in terms of ; based on ; according to ; ranked by

# Rows with a word for how many.
NP = ROWS|BARE : ROWS
NP = ITS ROWS : their_own(ROWS)
NP = any|some ROWS ; any type|kind of ROWS ; any|some|one of ROWS : ROWS
NP = anyone|anybody|someone|somebody from|at|in BARE : BARE
NP = all of? ROWS : quantity(ROWS, "all")
NP = no|zero ROWS|BARE ; none of ROWS|BARE ; neither ROWS|BARE : quantity(ROWS, "none")
NP = neither ITEM_HELD nor IN|from|to? MORE_HELD
  : quantity(stored(join(ITEM_HELD, MORE_HELD, "or")), "none")
NP = only ROWS|BARE ; nothing but ROWS|BARE : quantity(ROWS, "only")
NP = EACH OWNER 's ROWS : where(ROWS, @group(OWNER)) -2
NP = each of? ROWS : quantity(ROWS, "each")
NP = every ROWS : quantity(with_every(ROWS), "each")
NP = HOW_MANY of? ROWS ; HOW_MANY number of ROWS : counted(ROWS, HOW_MANY)
NP = NUMBER NOUN OR_MORE : counted(NOUN, than(OR_MORE, amount(NUMBER)))
NP = DEGREE ROWS ; DEGREE [most|fewest] of ROWS : most(ROWS, DEGREE)
NP = DEGREE total? number|count|numbers of? ROWS : most(ROWS, as_quantity(DEGREE))
NP = DEGREE total? amount of? ROWS : most(countless(ROWS), as_quantity(DEGREE))
NP = both ROWS and IN? ROWS : both(ROWS, ROWS2)
NP = ROWS but no|not ROWS : but_not(ROWS, ROWS2) +1
NP = either? ROWS or IN? ROWS : either(ROWS, ROWS2) +2
HOW_MANY = SIGN NUMBER : than(SIGN, amount(NUMBER))
HOW_MANY = NUMBER OR_MORE : than(OR_MORE, amount(NUMBER))
HOW_MANY = between NUMBER and|to NUMBER ; from? NUMBER to NUMBER
  : between(amount(NUMBER), amount(NUMBER2))
HOW_MANY = [!the] only|just? NUMBER : than(sign("="), amount(NUMBER)) +2
HOW_MANY = at least a|an : than(sign(">="), "1")
HOW_MANY = multiple|several : than(sign(">"), "1")
HOW_MANY = only|just single : than(sign("="), "1")

# A phrase that starts with a preposition. A figure takes these too.
PP = WHEN : dated(WHEN)
PP = IN NP : link(inside(NP))
PP = over|under BARE : link(BARE) +1
PP = over|under ONE ~ LITERALS : link(called(ONE, LITERALS)) +2
PP = of NP : link(lead("of"), @NP)
PP = for NP : link(lead("of"), @NP) -1
PP = from NP : link(lead("from"), @NP)
PP = to NP : link(lead("to"), @NP)
PP = by NP : link(lead("by"), @NP)
PP = IN|from|of? STATE ones? : STATE +1
PP = IN|from ONE ~ #|number|no? NUMBER : link(numbered(ONE, NUMBER)) +1
PP = IN ORDINAL FIELD ~ : test(FIELD, than(sign("="), amount(ORDINAL))) +6
PP = IN|from|per ASIDE ; according to ASIDE : source(ASIDE)
PP = IN|from|of same ATTR|ONE as BARE|ROWS : test(ATTR, same(BARE))
PP = for|of those|ones POST : POST +2
PP = IN|from same ATTR as ITS ONE : than_its(ATTR, sign("="), ONE)
PP = IN|from different ATTR from|than|to ITS ONE
  : than_its(ATTR, sign("="), ONE, "differs")
PP = because of STORED ; due|down to STORED : link(stored(STORED, "own")) +1
PP = not PP : not(PP)
PP = EXCEPT those|ones? NP : not(excepted(link(described(NP))))
PP = EXCEPT those|ones? POST : not(excepted(POST)) +1
PP = IN|from all|every ENTITY|MEMBER but|except|excluding for? BARE
  : not(link(of_kind(BARE, ENTITY)))
PP = IN|from everything|anything|all but|except for? NP : not(link(NP))
PP = without BARE : not(link(BARE)) +1
PP = PP or PP : or(PP, PP2) +1
PP = either PP or PP : or(PP, PP2)
PP = both? PP and also? PP : both(PP, PP2) +2
PP = PP ,? but|and not|never|none PP : but_not(PP, PP2)
PP = neither PP nor PP : not(or(PP, PP2))
PP = PP VERSUS those|that? PP : versus(PP, PP2)
PP = BREAKDOWN : BREAKDOWN
EXCEPT = excluding|except|exclude|outside|besides|ignoring of|for? ; from outside of? ; other than ; apart|aside from
  ; leaving|leave out ; not counting|including

BREAKDOWN = BY GROUPS : grouped(GROUPS, "by")
BREAKDOWN = per GROUPS : grouped(GROUPS, "per")
BREAKDOWN = IN|of|from|by|to|with each GROUPS : GROUPS +1
BREAKDOWN = IN|of|from|by|to|with every GROUPS : with_every(GROUPS) +1
BREAKDOWN = each BUCKET : group(bucket(time(), BUCKET)) +2
BREAKDOWN = every BUCKET : with_every(group(bucket(time(), BUCKET))) +2
BREAKDOWN = within EACH GROUPS : grouped(GROUPS, "within") -1
BREAKDOWN = distributed|spread|divided? across different? GROUPS : GROUPS +2
BREAKDOWN = distributed|spread|divided? between different? GROUP : GROUP +2
BREAKDOWN = in|for|of|from|by|with [!a] different GROUPS : GROUPS -1
BREAKDOWN = EVERY ; on? EVERY basis : group(bucket(time(), EVERY)) +1
BY = by ; broken? down|out by ; grouped|split|segmented|group|breakdown|break by
  ; broken down|out across ; split across
GROUP = ROWS : group(ROWS)
GROUP = number|no of ATTR : group(numbers(ATTR)) +1
GROUP = FLAG : group(flagged(FLAG)) +1
GROUPS = GROUP : GROUP
GROUPS = GROUP and|then then? by|per|each? GROUPS ; GROUP , GROUPS : and(GROUP, GROUPS)
)rules";

}  // namespace dst::en
