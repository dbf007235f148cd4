// Clauses: what rows have, are and did. Each is built alone, so none can change another.
#include "language/en/rules/rules.h"

namespace dst::en {

const std::string_view clause_rules = R"rules(
# What follows "have" or "with".
HAD = NP : has(NP)
HAD = no NOUN ~ assigned|allocated|recorded|listed|set|given|attached : has(quantity(NOUN, "none"))
HAD = no ROWS yet : has(quantity(ROWS, "none"))
HAD = any ROWS yet : has(ROWS)
HAD = HOW_MANY record|records|rows|entries : has(how(subject(), HOW_MANY)) +3
HAD = FLAG : state(FLAG) +2
HAD = TEST : TEST
HAD = LITERALS as ITS? ONE : has(called(ONE, LITERALS)) +1
HAD = SIGN ATTR of AMOUNT : test(ATTR, than(SIGN, AMOUNT)) +1
HAD = DEGREE KEY : ranking(DEGREE, KEY)
HAD = no|zero NOUN or|nor NOUN : not(or(has(NOUN), has(NOUN2))) -2
HAD = neither ROWS nor ROWS : not(or(has(ROWS), has(ROWS2)))
HAD = ITS? SUPER ROWS WHEN : first_in(ROWS, SUPER, WHEN) -2
HAD = ROWS WHO BE all COMPLEMENT ; all of? ITS ROWS COMPLEMENT : all_are(ROWS, @COMPLEMENT)
HAD = either? HAD or HAD : or(HAD, HAD2) +1
HAD = both? HAD and|but HAD : and(HAD, HAD2) +1
HAD = HAD , HAD : joined(HAD, HAD2) +1

# What follows "be".
COMPLEMENT = PP|STATE|IMPLIED : PP
COMPLEMENT = NAMED : link(NAMED) +1
COMPLEMENT = STORED : link(stored(STORED, "own"))
COMPLEMENT = PLAIN_VALUE : link(stored(literal(PLAIN_VALUE), "ordinary")) +2
COMPLEMENT = NOUN : is_a(NOUN) +2
COMPLEMENT = among|in|of ROWS ; one of ROWS : among(ROWS)
COMPLEMENT = of? TEST : TEST +3
COMPLEMENT = DEGREE : ranking(DEGREE) +1
COMPLEMENT = DEGREE BEST : ranking(DEGREE, BEST)
COMPLEMENT = DEGREE IN|of NP : ranking(DEGREE, count(NP)) +1
COMPLEMENT = LACKING|OWING : LACKING
OWING = in METRIC [arrears|debt|credit|deficit|surplus|profit]
  : tally(bounded(metric(METRIC), than(sign(">"), "0")))
LACKING = missing|lacking ITS? ATTR : test(ATTR, missing())
LACKING = missing|lacking ITS? ATTR or ATTR : or(test(ATTR, missing()), test(ATTR2, missing()))
COMPLEMENT = EVENT : happened(event(EVENT)) +6
COMPLEMENT = still|already COMPLEMENT : COMPLEMENT
COMPLEMENT = worth HAD : HAD +2
COMPLEMENT = in|among DEGREE BY_WHAT KEY : ranking(DEGREE, KEY)
COMPLEMENT = with HAD : HAD +1
COMPLEMENT = not|never COMPLEMENT ; no longer COMPLEMENT : not(COMPLEMENT)
COMPLEMENT = neither COMPLEMENT nor COMPLEMENT : not(or(COMPLEMENT, COMPLEMENT2))
COMPLEMENT = either? COMPLEMENT or COMPLEMENT : or(COMPLEMENT, COMPLEMENT2) +2
COMPLEMENT = both? COMPLEMENT and|but COMPLEMENT : and(COMPLEMENT, COMPLEMENT2) +2
COMPLEMENT = STATE ^ PP : and(STATE, PP) +2
COMPLEMENT = FLAG ^ WHEN : flagged_when(FLAG, WHEN) -2


# A verb of the lens, with its object and all that is said of the deed.
VERBED = VERB : deed(VERB)
VERBED = EVENT : event(EVENT)
VERBED = TERM : deed(TERM) +1
DEED = VERBED anything|something? yet? ; VERBED through|with|from|to? us : VERBED
DEED = VERBED NP : object(lead(VERBED, "object"), @NP)
DEED = DEED ^ by NP : object(lead(DEED, "by"), @NP)
DEED = DEED ^ to NP : object(lead(DEED, "to"), @NP)
DEED = DEED ^ from NP : object(lead(DEED, "from"), @NP)
DEED = DEED ^ in|on|at|for|with|via|through|under|into|as NP : object(lead(DEED, "in"), @NP)
DEED = DEED ^ of NP : object(lead(DEED, "in"), @NP) +3
DEED = DEED ^ PP : where(DEED, @PP) +1
DEED = DEED ^ with HAD : where(DEED, @HAD) +2
DEED = DEED ^ HOW_OFTEN : how(DEED, HOW_OFTEN)
DEED = DEED ^ MOST : how(DEED, MOST, "or money") -1
MOST = SUPER [most|least] : SUPER
DEED = VERBED MOST BARE : how(object(lead(VERBED, "object"), @BARE), MOST, "or money")
DEED = SUPER DEED : how(DEED, SUPER) +1
DEED = only VERBED ROWS|BARE : object(lead(VERBED, "object"), @quantity(ROWS, "only"))
DEED = only VERBED with|via|by|in|at|on|from BARE|ROWS : object(lead(VERBED, "in"), @quantity(BARE, "only"))
DEED = only VERBED NUMBER ROWS
  : object(lead(VERBED, "object"), @counted(ROWS, than(sign("="), amount(NUMBER))))
DEED = VERBED nothing : quantity(VERBED, "none")
DEED = DEED ^ LATER STANDARD : timed(DEED, @than(LATER, STANDARD)) +1
DEED = DEED ^ in NUMBER : timed(DEED, than(sign("="), amount(NUMBER))) +3
DEED = DEED ^ LAPSE : lapsed(DEED, LAPSE)
DEED = DEED ^ LAPSE of|after|from DATE : lapsed(DEED, LAPSE, @DATE)
LAPSE = within AMOUNT : than(sign("<="), AMOUNT)
LAPSE = in? SIGN AMOUNT : than(SIGN, AMOUNT) +1
HOW_OFTEN = for? SIGN TIMES : than(SIGN, TIMES)
HOW_OFTEN = only|just|for? TIMES : than(sign("="), TIMES) +1
HOW_OFTEN = NUMBER OR_MORE times : than(OR_MORE, amount(NUMBER))
HOW_OFTEN = TIMES OR_MORE : than(OR_MORE, TIMES)
HOW_OFTEN = SUPER times? ; for? SUPER of? times ; in SUPER year : SUPER
HOW_OFTEN = SUPER number of times : as_quantity(SUPER)

# A clause with no auxiliary.
ACT = DEED : some(DEED)
ACT = VERBED and VERBED WHEN : both_dated(VERBED, VERBED2, WHEN)
ACT = & VALUE : link(stored(literal(VALUE), "own")) +5
ACT = & FIELD by STORED : test(FIELD, one_of(STORED, "held"))
ACT = & FIELD in|at STORED : test(FIELD, one_of(STORED, "held")) +1
ACT = & FIELD in|at NUMBER : test(FIELD, one_of(literal(NUMBER))) +4
ACT = MEASURES MOST : ranking(MOST, attribute(MEASURES)) +1
ACT = earn|earns|make|makes|last|lasts|lasted|spend|spent TEST : TEST +4
ACT = either ACT or ACT : or(ACT, ACT2) +1
ACT = VERBED or VERBED by NP
  : or(some(object(lead(VERBED, "by"), @NP)), some(object(lead(VERBED2, "by"), @NP)))
ACT = placed|made|held|created|happened|occurred SUPER [recently|first|last|earliest|latest]
  : ranking(SUPER) +3
ACT = HAVE HAD : HAD
ACT = HANDLE us? NP : has(lead("has"), @NP)
ACT = HANDLE TEST : TEST +1
ACT = LINK IN|to|with|by|of NP : has(lead("has"), @NP)
ACT = LINK from NP : has(lead("from"), @NP)
ACT = LINK to NP : has(lead("to"), @NP) -1
ACT = HAVE PP : PP +2
ACT = take|takes|took|taken SIGN AMOUNT to get|be? VERBED
  : some(lapsed(VERBED, than(SIGN, AMOUNT)))
ACT = take|takes|took|taken SIGN AMOUNT to get|for FIELD : test(FIELD, than(SIGN, AMOUNT))
ACT = placed|made|recorded|held PP ; come|comes|came in? PP ; take|takes|took|taken place PP ; happen|happened|occur|occurred PP
  : happening(PP) +1
ACT = only LINK IN|to|with|by? ROWS|BARE : has(quantity(ROWS, "only"))
ACT = LINK IN|to|with|by? ROWS HOW_OFTEN : has(how(ROWS, HOW_OFTEN)) +1
ACT = YIELD us? AMOUNTED : tally(AMOUNTED) +1
ACT = YIELD NP : has(lead("has"), @NP) +2
ACT = YIELD us? DEGREE KEY : ranking(DEGREE, KEY) +1
ACT = BE? used|appear|appears|appeared|occur|occurs|occurred SUPER times? : ranking(often(SUPER))
ACT = BE? used|appear|appears|appeared|occur|occurs|occurred HOW_OFTEN
  : has(how(subject(), HOW_OFTEN)) +1
ACT = LINK ROWS SUPER : has(how(entities(ROWS), SUPER)) +2
ACT = VERBED AMOUNTED : tally(done(VERBED, AMOUNTED))
ACT = VERBED DEGREE FIGURE : ranking(DEGREE, done(VERBED, FIGURE))
ACT = VERBED ITS? SUPER ROWS WHEN : first_in(done(VERBED, ROWS), SUPER, WHEN) -2
ACT = VERBED all of? ITS ROWS : all_are(ROWS, @some(VERBED))
ACT = & VALUE all of? ITS ROWS : all_are(ROWS, @link(stored(literal(VALUE), "own"))) +1
ACT = only VERBED STATE ; VERBED only STATE : all_are(VERBED, @STATE) +1
ACT = & VALUE ROWS : has(before(ROWS, @link(stored(literal(VALUE), "own")))) +3
ACT = ANY_WORD by|via|with STORED : link(by_means(ANY_WORD, stored(STORED, "own"))) -1
ACT = only ANY_WORD by|via|with STORED
  : link(quantity(by_means(ANY_WORD, stored(STORED, "own")), "only")) -1
ACT = use|uses|used|using ATTR ~ : has(ATTR) +3
ACT = lack|lacks|lacking any? ROWS : not(has(ROWS))
ACT = MOVED in FIGURE : tally(moved(FIGURE, MOVED)) +1
ACT = MOVED in FIGURE from|between DAY to|and DAY
  : tally(from(where(moved(FIGURE, MOVED), dated(DAY2)), DAY)) -35
ACT = MOVED FIGURE DEGREE|PACE : ranking(DEGREE, moved(FIGURE, MOVED))
ACT = MOVED PACE|DEGREE in|by QTY : ranking(PACE, moved(QTY, MOVED))
ACT = not|never LINK single ROWS : not(has(ROWS))
ACT = not|never VERBED single ROWS : not(some(object(lead(VERBED, "object"), @ROWS)))
ACT = not|never yet? been? ACT ; yet to be? ACT : not(ACT)

CLAUSE = still|already? ACT : ACT
CLAUSE = HAS once ACT ; HAS ACT before : ACT +3
CLAUSE = FIELD ~ in LITERALS : test(FIELD, one_of(LITERALS)) +8
CLAUSE = still? HAS|DO|BE already? ACT ; get|gets|got ACT : ACT
CLAUSE = BE COMPLEMENT ; get|gets|got COMPLEMENT : COMPLEMENT
CLAUSE = HAS not|never been COMPLEMENT ; HAS? never BE COMPLEMENT : not(COMPLEMENT)
CLAUSE = HAS been COMPLEMENT for SIGN AMOUNT : lasted(COMPLEMENT, SIGN, AMOUNT)
CLAUSE = HAS|'s been working|employed? here|at|with? us? longest ; HAS|'s worked here|for? us? longest
  : ranking(degree("age", "up"))
CLAUSE = cannot ACT : not(ACT)
CLAUSE = IMPLIED : IMPLIED +2
CLAUSE = DO not IMPLIED : not(IMPLIED) +1
CLAUSE = HAS|DO? SPENT : SPENT
CLAUSE = HAS|DO? not|never SPENT : not(SPENT)
CLAUSE = HAS|DO|BE GAP : GAP
CLAUSE = FIELD PRED : test(FIELD, PRED) +6
CLAUSES = CLAUSE : CLAUSE
CLAUSES = either? CLAUSES or CLAUSES : or(CLAUSES, CLAUSES2)
CLAUSES = both? CLAUSES and|but CLAUSES : and(CLAUSES, CLAUSES2)
CLAUSES = HAS? not only CLAUSES but CLAUSES : and(CLAUSES, CLAUSES2) -2
CLAUSES = neither CLAUSE nor CLAUSE : not(or(CLAUSE, CLAUSE2))
CLAUSES = CLAUSE , CLAUSES : joined(CLAUSE, CLAUSES)

# A metric that is named by a verb.
SPENT = AMOUNTED : tally(AMOUNTED) +1
SPENT = SOME_FIGURE us? DEGREE : ranking(DEGREE, SOME_FIGURE)
SPENT = SOME_FIGURE us? DEGREE PP : ranking(DEGREE, where(SOME_FIGURE, @PP))

# A clause whose object is the noun that it follows: "(books that) Ann borrowed".
DOING = NP HAS|BE? VERBED IN|to|with|from|by? : object(lead(VERBED, "doer"), @NP)
DONE_TO = NP HAS|BE? VERBED NP : object(lead(object(lead(VERBED, "doer"), @NP), "object"), @NP2) +2
DOING = DOING ^ PP : where(DOING, @PP)
DOING = DOING ^ HOW_OFTEN : how(DOING, HOW_OFTEN)
UNDONE = NP HAS|BE|DO? NOT yet? been? VERBED IN|to|with|from|by? : object(lead(VERBED, "doer"), @NP)
UNDONE = nobody HAS? VERBED ; no one HAS? VERBED : VERBED
UNDONE = UNDONE ^ PP : where(UNDONE, @PP)
GAP = DOING : some(DOING)
GAP = UNDONE : not(some(UNDONE))
GAP = NP HAS|BE|can? LINK IN|to|with|from|by|of? ; NP BE IN|from|of ; NP HAS been to
  : has(lead("has"), @NP) +1
GAP = NP HAS|BE|DO? NOT LINK IN|to|with|from|by|of? : not(has(lead("has"), @NP)) +1
GAP = NP HAS|BE? LINK IN|to|with|from|by|of? DEGREE : has(most(entities(NP), DEGREE)) +2

RELATIVE = that|which CLAUSES : CLAUSES
RELATIVE = who CLAUSES : of_people(CLAUSES)
RELATIVE = WHO GAP and|but GAP : and(GAP, GAP2) -1
RELATIVE = WHO|where GAP ; IN|from|to|with which|whom GAP : GAP +1
RELATIVE = whose|where TESTS ; for|in|of which TESTS : TESTS
RELATIVE = when|if TESTS ; such that TESTS : TESTS +2
RELATIVE = where there BE NP ; for|in which there BE NP : has(NP) +1
RELATIVE = where|when CLAUSES : CLAUSES +6
RELATIVE = WHO TESTS : TESTS +5
RELATIVE = whose NOUN CLAUSES : has(unranked(where(their_own(entities(NOUN)), @CLAUSES))) +1
RELATIVE = whose KEY BE DEGREE : ranking(DEGREE, KEY)
RELATIVE = whose ROWS BE all COMPLEMENT ; all of whose ROWS BE COMPLEMENT
    ; where all|every of? ROWS BE COMPLEMENT ; whose ROWS HAS all been COMPLEMENT
  : all_are(ROWS, @COMPLEMENT)
RELATIVE = whose ROWS BE all ACT : all_are(ROWS, @ACT) +1
RELATIVE = whose SUPER ROWS BE? placed|made? WHEN : first_in(ROWS, SUPER, WHEN) -2
RELATIVE = RELATIVE or RELATIVE : or(RELATIVE, RELATIVE2)
RELATIVE = RELATIVE and|but RELATIVE : and(RELATIVE, RELATIVE2)

# What follows a noun.
AFTER = PP : loose(PP)
AFTER = with HAD : HAD
AFTER = to ACT : ACT +4
AFTER = but BARE : not(link(BARE)) +2
AFTER = of|in|at DEGREE KEY : ranking(DEGREE, KEY) +2
AFTER = LACKING|OWING : LACKING
AFTER = FLAG ^ WHEN : flagged_when(FLAG, WHEN) -2

AFTER = STATE for SIGN AMOUNT : lasted(STATE, SIGN, AMOUNT) +1
AFTER = STORED for SIGN AMOUNT : lasted(link(stored(STORED, "own")), SIGN, AMOUNT) +1
AFTER = still COMPLEMENT : COMPLEMENT +1
AFTER = with|of IMPLIED : IMPLIED +3
AFTER = without any? ROWS : not(has(ROWS))
AFTER = without single ROWS : not(has(ROWS))
AFTER = with single ROWS : has(counted(ROWS, than(sign("="), "1")))
AFTER = without HAD : not(HAD) +1
AFTER = & ACT : loose(ACT) +1
AFTER = IMPLIED : IMPLIED +1
AFTER = CLAUSE : CLAUSE +12
AFTER = [we] CLAUSE : CLAUSE +2
AFTER = STORED : link(stored(led(STORED), "own")) +1
AFTER = GAP : GAP +3
AFTER = & TEST : TEST +2
AFTER = being|having? TEST : TEST +8
POST = AFTER|RELATIVE : AFTER
POST = either? POST or AFTER : or(POST, AFTER) +3
POST = POST and|but AFTER : and(POST, AFTER) +3
# A second "who" is more often the fellow of a first.
POST = POST or RELATIVE : or(POST, RELATIVE) +7
POST = POST and|but RELATIVE : and(POST, RELATIVE) +7
)rules";

}  // namespace dst::en
