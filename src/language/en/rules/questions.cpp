// Whole questions, follow-ups, and questions about the lens.
#include "language/en/rules/rules.h"

namespace dst::en {

const std::string_view question_rules = R"rules(
QUESTION = ASKED : finish(ASKED)
ASKED = ASK : ASK
ASKED = OPENER ,? ASKED ; ASKED ,? CLOSER : ASKED
OPENER = can|could|would|will you check|see? ; can|could|may i ; i? 'd|would like|love to? ; let 's
  ; i? want|need to? ; let me|us ; do you know ; i wonder ; i was|am|'m wondering|curious
  ; would you mind ; good? morning|afternoon|evening ; hi|hello|hey team|all|everyone
  ; when|if you get|have moment|chance|minute|second ; any idea
CLOSER = thank you ; many thanks ; for me ; respectively
# These are as often the first word of a name: "return rate".
COMMAND = return|report ! the|a|an|all|me|us|each|its|their
COMMAND = show|give|get|find|display|fetch|provide|retrieve|pull|tell|see|know ! me|us? out|up?
  ; calculate|compute|determine|plot|chart|graph|summarize|summarise|select|output|print|obtain|check ! me|us?
  ; give me|us rundown|overview of ; telling|showing|giving|send me|us ; tell me|us about ; what BE ; whats ; what 's in
  ; break ! down|out? ; split|slice ! ; how BE we? doing on|with ; how big|large|high BE ; how was|were
LIST = list|enumerate|identify|name ! me|out|of? ; COMMAND? list|listing of ; which|who BE

# What is shown.
ITEM = FIGURE : FIGURE
ITEM = ATTR : column(ATTR)
ITEM = DISTINCT ATTR : column(distinct(ATTR, DISTINCT))
ITEM = ONE : column(ONE) +2
ITEM = [its|their|his|her|corresponding] ONE : theirs(column(ONE)) +1
ITEM = ATTR ( ITEMS ) : beside(column(ATTR), ITEMS)
ITEM = number|amount of ATTR : column(numbers(ATTR)) +1
ITEM = AGG ,? AGGS SUMMED : aggregates(SUMMED, AGG, AGGS)
ITEM = AGG , AGG , AGG SUMMED : aggregates(SUMMED, AGG, also(AGG2, also(AGG3)))
ITEM = AGG ,? AGGS SOME_FIGURE : aggregates(SOME_FIGURE, AGG, AGGS) +1
ITEM = AGG SUMMED and SUMMED ; AGG SUMMED , SUMMED and SUMMED
  : each_of(AGG, SUMMED, SUMMED2, SUMMED3) -1
ITEM = OWNER ~ FIELD and FIELD ; OWNER ~ FIELD , FIELD and FIELD
  : columns_of(OWNER, @FIELD, @FIELD2, @FIELD3) -1
ITEM = OWNER and OWNER MEMBER : column_of_both(OWNER, OWNER2, MEMBER)
ITEM = all? other? information|info|details|detail|everything ; all columns|fields|data
  : details() +3
ITEM = corresponding? number|count|counts|numbers|total|frequency ; number of them|each
  ; how many of them|each THERE? : its_figure() +4
ITEM = corresponding|respective ITEM : ITEM
ITEM = NUMBER_OF|numbers of? NOUN and NOUN ; how many NOUN and NOUN : beside(count(NOUN), count(NOUN2)) +1
ITEM = how many ROWS ^ THERE? : count(ROWS) +1
ITEM = how many ROWS CLAUSES : count(where(ROWS, @CLAUSES)) +6
ITEM = NUMBER_OF times IT BE? DEED : count(DEED)
ITEM = ITEM ^ WHO|where? IT BE|HAS|DO? LINK IN|to|with? ; ITEM ^ IN|for|to|with which IT BE? LINK
  ; ITEM ^ involved ; ITEM ^ WHO? IT BE IN|from : theirs(ITEM) +1
ITEM = NOUN ~s : count_beside(NOUN) +2
ITEM = how many METRIC : metric(METRIC)
AGGS = and AGG : also(AGG)
AGGS = AGG ,? AGGS : also(AGG, AGGS)
SHOWN = ITEM : ITEM
SHOWN = ITS ITEM : after_its(ITEM)
ITEMS = all? of? SHOWN : SHOWN
ITEMS = SHOWN SHOWN AND ITEMS : beside(SHOWN, beside(SHOWN2, ITEMS)) +9
ITEMS = all? SHOWN ,? AND ITEMS ; all? SHOWN , ITEMS : beside(SHOWN, ITEMS)
AND = and ; as well as ; along|together with ; alongside ; next to
OF = of|for|in|from|about|regarding|on|at ; corresponding|related|belonging to ; associated with

# The rows that are asked about, or the figures.
BODY = ITEMS : asked(ITEMS)
BODY = ROWS ; all of? ROWS : listed(ROWS, "bare")
BODY = ITEMS OF NP : select(NP, @ITEMS)
BODY = ROWS|BARE 's ITEMS ; ROWS ~s ITEMS : select(possessor(ROWS), @ITEMS) +1
BODY = EACH ROWS 's ITEMS : select(ROWS, @ITEMS) +1
BODY = each ITEMS : asked(ITEMS) +5
BODY = NAMED|BARE ITEMS : select(NAMED, @ITEMS) +3
BODY = ITEMS OF EACH ROWS : select(ROWS, @ITEMS)
BODY = all? ROWS information|info|details : select(ROWS, details()) +2
BODY = all? ONE ~ information|info|details OF ROWS : select(ROWS, @details(ONE)) +2
BODY = [show|list|me|find|give|get|name] NUMBER ROWS ; any NUMBER ROWS
  : limited(listed(ROWS), NUMBER) +2
BODY = all? ROWS BY_WHAT FIGURE : select(quantity(ROWS, "each"), @FIGURE) +6
BODY = number|count and FIGURE : with_count(FIGURE) -4
BODY = FIGURE VERSUS FIGURE : beside(FIGURE, FIGURE2, "versus") +1
BODY = GROUP breakdown|distribution|split|mix of|for QTY : where(QTY, GROUP) +1
BODY = breakdown|distribution|split|summary|overview of QTY ; QTY breakdown|split : stated(QTY) +1
BODY = breakdown|distribution of ATTR : asked(beside(column(discrete(ATTR)), its_figure())) +2

ASK = COMMAND? BODY : BODY
ASK = LIST BODY : BODY +1
ASK = LIST|COMMAND all? of? ROWS : listed(ROWS) -1
ASK = BE there any ROWS ; DO we have any ROWS ; any ROWS : listed(ROWS) +1
ASK = count|counts all? of? ROWS : count(ROWS)
ASK = count|counts NUMBER_OF all? ROWS : count(ROWS)
ASK = count|return|report how many ROWS THERE? : count(ROWS)
ASK = count|return|report how many ROWS CLAUSES : count(where(ROWS, @CLAUSES))
ASK = count|counts FIGURE : tallied(FIGURE) +1
ASK = sum up? SUMMED ; add up SUMMED : aggregate("sum", SUMMED) +2
ASK = rank|sort|arrange ! list? of? BODY ; order ! the|all list? of? BODY : BODY +1
ASK = return|report|order ! ITEM ~s OF NP : select(NP, @ITEM) +1
ASK = rank|order|sort|arrange ! all? ROWS ~s BY_WHAT FIGURE : select(quantity(ROWS, "each"), @FIGURE) +1
ASK = COMMAND? alphabetically ordered list of BODY
  : sorted(BODY, sort(nothing(), degree("position", "up")))
ASK = LIST|COMMAND WAY BODY : sorted(BODY, sort(nothing(), WAY)) +1
ASK = take FIGURE ; how long BE FIGURE : FIGURE +6
ASK = what|how BE QTY looking|doing|going like? : QTY +2
ASK = compare|comparing BODY ; comparison of BODY : compared(BODY)
ASK = compare QTY PP to|with|and|against that|those? PP : where(QTY, @versus(PP, PP2)) -1
ASK = compare QTY IN|between BARE to|with|and BARE : where(QTY, @versus(link(BARE), link(BARE2)))
ASK = how DO|BE QTY compare|compared to|with|against BASELINE : from(QTY, BASELINE)
ASK = compare BARE to|with|and BARE on|by QTY : where(QTY, @versus(link(BARE), link(BARE2)))
ASK = ROWS ,? THAN BASELINE : from(count(ROWS, "bare"), BASELINE) +3
ASK = how DO QTY compare|vary|differ BREAKDOWN : where(QTY, @BREAKDOWN)
ASK = BE QTY better|worse|MORE or? better|worse|MORE? PP? than BASELINE
  : from(where(QTY, @PP), BASELINE, MORE, MORE2)
ASK = BE there MORE ROWS PP? than BASELINE
  : from(where(count(ROWS, "bare"), @PP), BASELINE, MORE)
ASK = ASK ^ ,? PP : where(ASK, @PP) +1
ASK = ASK , STORED ; STORED , ASK : where(ASK, @link(stored(STORED))) +6
BODY = FIGURE ,? MOD VERSUS MOD : where(FIGURE, @versus(MOD, MOD2)) +4
BODY = BODY ^ STORED : where(BODY, @link(stored(STORED))) +6
ASK = ASK ^ ,? POST : where(ASK, @POST) +2
ASK = PP , ASK : where(ASK, @PP) +1
ASK = FRONTED ASK : where(ASK, @FRONTED) +2
FRONTED = WHEN : dated(WHEN)
ASK = BREAKDOWN ASK : where(measuring(ASK), @BREAKDOWN) +2

FRONTED = in|for|at BARE|NAMED : link(BARE)
ASK = ASK ^ ,? NO_LIMIT : ASK
ASK = ASK , DAYS only : where(ASK, @dated(DAYS))
ASK = ASK , STORED only : where(ASK, @link(stored(STORED)))
ASK = ASK ^ ,? APIECE : apiece(ASK) +1
ASK = ASK ^ THAT_ONE NOUN : apiece(topic(ASK), @NOUN)
THAT_ONE = IN|of|from|with|by that|this ; IN|with the ; WHO? LINK IN? that|this
ASK = ASK ^ THERE : ASK +1
ASK = ASK ^ ,? AND COMMAND|LIST? ITEMS ; ASK ^ ,? with|including|showing ITEMS
  : showing(topic(ASK), @ITEMS, "too") +2
ASK = ASK ,? AND COMMAND? ITEMS OF ITS|these|those|that NOUN
  : showing(topic(ASK), @select(NOUN, @ITEMS), "too") +1
ASK = ASK , COMMAND|LIST both|only|each? ITEMS ; ASK , COMMAND|LIST ITEMS OF them|it
  : showing(topic(ASK), @ITEMS)
ASK = ASK , COMMAND|LIST ITEMS OF this|that|these|those|each? ONE
  : showing(topic(ASK), @select(ONE, @ITEMS))
ASK = ASK ,? and? how many THERE ; ASK ,? and how many DO IT LINK
  : showing(topic(ASK), its_figure(), "too") +1
ASK = ASK , include|add ITEMS : showing(topic(ASK), @ITEMS, "too") -1
ASK = ASK , only include|count DAYS ; ASK , include|count only DAYS : where(ASK, @dated(DAYS))
ASK = LIST|COMMAND each ROWS AND ITEMS ; LIST|COMMAND each ROWS with ITEMS
  : showing(topic(listed(ROWS)), @ITEMS, "too") +2
ASK = ASK , COMMAND|LIST them|it : ASK
ASK = for|of|among|in EACH ROWS ,? COMMAND|LIST? ITEMS : select(named_too(ROWS), @ITEMS) +1
ASK = for|of|among|in all|any? ROWS , COMMAND|LIST ITEMS : select(ROWS, @ITEMS) +1
NO_LIMIT = in total|all|general ; of|for|over? all time ; in database|system|table ; on record|file
  ; with|from|for us ; here ; so far ; to date ; overall|combined ; all together ; at all ; as well ; too : +1
THERE = BE there? ; exist|exists|existed ; DO|HAS? we? have|got ; DO|HAS we get|receive|received|do|make|take|process|handle
  ; DO we carry|offer|operate|own|run|manage|stock ; BE? recorded|listed|available|offered
  ; DO you|they have ; we HAS? offer|carry|sell|stock|run|taken|had|received
THERE = DO|HAS we LINK_WORD : +2
ASK = ASK ^ BE? made|placed : ASK +12
APIECE = each|apiece ; IN|of EACH one? ; IN|of EACH of them ; DO? IT|each one? LINK IN|to?
  ; WHO? HAS|BE? LINK IN|to|with|by|from? it|them|each|there ; LINK by him or her ; IN|from|by it|them ; BE|DO there? IN|of EACH
  ; HAS IT|each LINK ; IT BE IN|from ; from there ; LINK IN EACH of them

# "Which ...?"
WHICH = which|what
ASK = WHICH ROWS CLAUSES|GAP : listed(where(ROWS, @CLAUSES), "values")
ASK = WHICH NUMBER ROWS CLAUSES : listed(keeping(where(ROWS, @CLAUSES), NUMBER), "values")
ASK = WHICH of ROWS CLAUSES : listed(where(closed(ROWS), @CLAUSES), "values")
ASK = WHICH of ROWS & CLAUSES
  : listed(where(closed(ROWS), @CLAUSES), "one") -1
ASK = WHICH of ROWS is|was COMPLEMENT
  : listed(where(closed(ROWS), @COMPLEMENT), "one") -1
ASK = WHICH of ROWS has HAD : listed(where(closed(ROWS), @HAD), "one") -1
ASK = IN|from|to WHICH ROWS CLAUSES : listed(where(ROWS, @CLAUSES), "values") +1
ASK = WHICH ROWS THERE : listed(ROWS, "values") +1
ASK = IN|from? WHICH ROWS BE [!'s] ROWS|BARE IN|from|of? : listed(where(ROWS, @has(ROWS2)), "values") +2
ASK = IN|from? WHICH ATTR DO|BE [!'s] ROWS|BARE LINK? IN|from|of|to? : select(ROWS, @column(ATTR))
ASK = IN|from? WHICH ITEM AND ITEMS DO|BE ROWS|BARE LINK? IN|from|of|to?
  : select(ROWS, @beside(ITEM, ITEMS)) +1
ASK = WHICH NOUN 's ROWS HAVE DEGREE KEY : listed(where(NOUN, @ranking(DEGREE, where(KEY, @link(ROWS))))) +2
ASK = WHICH NOUN 's ROWS HAS? VERBED DEGREE FIGURE
  : listed(where(NOUN, @ranking(DEGREE, where(done(VERBED, FIGURE), @link(ROWS))))) +2
ASK = WHICH NOUN 's FIGURE HAS? MOVED DEGREE|PACE
  : listed(where(NOUN, @ranking(DEGREE, moved(FIGURE, MOVED))))
ASK = WHICH NOUN 's TESTS : listed(where(NOUN, @TESTS), "values") +1
ASK = WHICH ITEM AND ITEMS CLAUSES : where(asked(beside(ITEM, ITEMS)), @CLAUSES) +2
ASK = who CLAUSES : listed(where(people(), @CLAUSES)) +1
ASK = who VERBED BARE|NAMED : doer(VERBED, BARE)
ASK = who HAS|'s been NOUN with? us? longest : listed(ranked(NOUN, degree("age", "up")))
ASK = who BE SUPER to DEED : listed(where(people(), @some(how(DEED, SUPER))))
ASK = WHICH ROWS? HAVE|YIELD MORE QTY , NP : which_of(QTY, MORE, @link(NP), @ROWS)
ASK = WHICH ROWS? HAVE|YIELD MORE QTY , DAYS : which_of(QTY, MORE, dated(DAYS), @ROWS)
ASK = OF_THOSE ROWS , WHICH|who one? CLAUSES : listed(where(closed(ROWS), @CLAUSES), "one") -1
ASK = IN? WHICH BUCKET BE|DO DEGREE ROWS ACT?
  : listed(where(bucket(time(), BUCKET), ranking(DEGREE, count(where(ROWS, @ACT)))))
ASK = IN? WHICH ROWS BE KEY DEGREE : listed(where(ROWS, @ranking(DEGREE, KEY)))
OF_THOSE = of|among|amongst all? ; out of all? ; take|consider all? ; look at all?
ASK = OF_THOSE ROWS , COMMAND ITS FIGURE : where(FIGURE, @link(ROWS))
ASK = OF_THOSE ROWS , how many THERE? : count(ROWS)

# "How many ...?"
ASK = how many ROWS THERE? : count(ROWS)
ASK = how many ROWS THERE? CLAUSES : count(where(ROWS, @CLAUSES))
ASK = how many ROWS THERE POST : count(where(ROWS, @POST)) +1
ASK = IN|from? how many ROWS BE|DO all? ROWS LINK? IN|from? : count(where(ROWS, @has(ROWS2))) +5
ASK = how many of ROWS CLAUSES ; OF_THOSE ROWS ,? how many of? them? CLAUSES
  : count(where(closed(ROWS), @CLAUSES))
ASK = how many|much DISTINCT? FIGURE THERE? : tallied(FIGURE, DISTINCT) -2
ASK = how many|much DISTINCT? FIGURE CLAUSES : where(tallied(FIGURE, DISTINCT), @CLAUSES) -1
ASK = how many|much FIGURE DO|HAS|BE? YIELD : FIGURE
ASK = how many|much FIGURE DO|HAS|BE NP YIELD : where(FIGURE, @link(NP))
ASK = how many|much FIGURE BE? YIELD by NP : where(FIGURE, @link(NP))
ASK = how many BARE DO|HAS|BE VERBED : units_done(object(lead(VERBED, "object"), @BARE)) +2
ASK = how much DO|HAS|BE NP YIELD in|from SOME_FIGURE : where(SOME_FIGURE, @link(NP))
ASK = how much DO|HAS|BE YIELD|HAVE in SOME_FIGURE : SOME_FIGURE
ASK = how much BE BARE|NAMED ; how much DO BARE|NAMED cost : price_of(BARE) +2
ASK = how much ATTR THERE : summed(ATTR, "operand") +3
HOW_MUCH = how much money? DO|HAS|BE ; what DO|HAS
ASK = HOW_MUCH SOME_FIGURE : SOME_FIGURE
ASK = HOW_MUCH NP SOME_FIGURE : where(SOME_FIGURE, @link(NP))
ASK = how much money? DO|HAS|BE DEED|DOING : amount_done(DEED) +3
ASK = how much more DO|HAS|BE QTY PP than PP ; how many|much more QTY DO|HAS|BE? YIELD? PP than PP
  : arithmetic("subtract", sides(QTY, @PP, @PP2))
ASK = how many|much more QTY than QTY THERE? : arithmetic("subtract", QTY, QTY2)
ASK = ROWS ,? -? how many : count(ROWS) +2
ASK = ROWS|BARE HAVE how many ROWS : count(where(ROWS2, @link(ROWS))) +2
ASK = how many times DO|HAS|BE DOING|DONE_TO ; how often DO|HAS|BE DOING|DONE_TO : count(DOING)
ASK = how many ROWS DO|HAS ONE LINK IN|to? on average
  ; on average ,? how many ROWS DO|HAS EACH? ONE LINK IN|to?
  ; how many ROWS DO|HAS EACH ONE LINK IN|to? on average
  : summary("average", count(ROWS), @group(ONE))

ASK = on average ,? how many ROWS THERE? per GROUPS ; how many ROWS THERE? per GROUPS on average
  : summary("average", count(ROWS), @GROUPS) -1
ASK = on average ,? how many UNIT THERE? from|between DATE to|and DATE
  ; how many UNIT THERE? from|between DATE to|and DATE on average
  : aggregate("average", duration(DATE, @DATE2, UNIT))
TAKES = how long DO it USUALLY? take us? USUALLY? ; how many days DO it USUALLY? take us? USUALLY?
ASK = USUALLY? ,? TAKES to VERBED ROWS ,? USUALLY?
  ; USUALLY? ,? how long DO ROWS USUALLY? take USUALLY? to be|get? VERBED ,? USUALLY?
  : time_taken(VERBED, ROWS)
ASK = how long DO ROWS last|take ,? USUALLY ; USUALLY ,? how long DO ROWS last|take
  ; how long DO ROWS USUALLY last|take ; how long BE average|typical ROWS
  : aggregate("average", length_of(ROWS))

# "How old ...?", "Where ...?"
ASK = how GAUGE BE NP : select(NP, @column(attribute(GAUGE))) +2
ASK = ASK ,? on average ; on average ,? ASK : averaged(ASK) +2
ASK = how GAUGE BE average|typical ROWS : averaged(select(ROWS, @column(attribute(GAUGE))))
ASK = where BE NP located|based|situated? ; where DO NP live|reside
  : select(NP, @column(attribute("location,address,city,town,country"))) +2

# "When ...?"
ASK = when DO|BE|HAS DEED : when(DEED)
ASK = when DO|BE|HAS DOING : when(DOING)
ASK = when DO|BE|HAS NP SUPER VERBED IN|to?
  : when(how(object(lead(VERBED, "doer"), @NP), SUPER))
ASK = when BE SUPER time that? DEED|DOING : when(how(DEED, SUPER))
ASK = when BE BODY : dates(BODY) +1
ASK = when BE|DO ROWS|BARE HAVE? : when(ROWS) +1

# Shares.
ASK = COMMAND? SHARE of all|total? QTY : share(QTY)
ASK = COMMAND? QTY mix ; COMMAND? QTY SHARE ; COMMAND? QTY as SHARE of? total|whole|overall|all? : share(QTY) +1
ASK = COMMAND? SHARE of all|total? QTY ^ POST : share(QTY, @POST) +2
ASK = COMMAND? SHARE of all|total? QTY ^ THAT CLAUSES : share(QTY, @CLAUSES) -2
ASK = COMMAND? SHARE of all|total? QTY ~s & ACT : share(QTY, @ACT) -2
ASK = COMMAND? SHARE [%|percent|percentage|proportion|fraction] of all|total? QTY PP
  : share(undivided(QTY), @tested(PP)) -2
ASK = COMMAND? SHARE of all|total? QTY ^ with HAD : share(QTY, @HAD) -2
ASK = what SHARE of all|total? QTY CLAUSES : share(QTY, @CLAUSES)
ASK = what SHARE of all|total? QTY ^ POST : share(QTY, @POST) +5
ASK = what SHARE of all|total? QTY DO NP MAKE_UP ; NP MAKE_UP what SHARE of all|total? QTY
  ; COMMAND? NP 's SHARE of all|total? QTY : share(QTY, @link(NP))
ASK = COMMAND? each GROUP 's SHARE of all|total? QTY : share(where(QTY, @GROUP))
ASK = COMMAND? MOD as? SHARE of all|total? QTY : share(QTY, @MOD) +2
ASK = how much of all|total? QTY CLAUSES ,? IN_PARTS? : share(QTY, @CLAUSES)
IN_PARTS = as|in SHARE
ASK = OF_THOSE ROWS ,? what SHARE of? them? CLAUSES : share(count(closed(ROWS)), @CLAUSES)
THAT = that|who|which

# Time.
ASK = ASK ^ ,? THAN BASELINE : from(ASK, BASELINE)
ASK = ASK ^ ,? OVER MOVE? ; OVER ASK : change(ASK, OVER, MOVE)
ASK = ASK ^ ,? over time ; ASK ^ trend|trends ; COMMAND? trend|trends of|in ASK
  ; how HAS|DO ASK changed|change|trended|evolved|moved over? time? : trend(ASK) +1
ASK = COMMAND? EVERY trend|trends of|in|for QTY : where(QTY, @group(bucket(time(), EVERY)))
ASK = COMMAND? cumulative|accumulated ASK ; COMMAND? running total|sum of? ASK ; ASK ,? cumulatively
  : running(ASK)
ASK = COMMAND? running total|count of QTY : running(QTY) +1
ASK = DO|HAS|BE QTY MOVED ; by? how much DO|HAS QTY MOVED ; how DO|HAS QTY MOVED
  : moved(tallied(QTY, "metric"), MOVED) +1
ASK = by? what SHARE DO|HAS QTY MOVED : moved(tallied(QTY, "metric"), MOVED) +1
ASK = ASK ,? from|between DAY to|and DAY ; ASK ,? DAY to DAY
  : from(where(moving(ASK), dated(DAY2)), DAY) -35
ASK = ASK ^ ,? dated by DATE : dated_by(ASK, @DATE)
OVER = year over|on year ; yoy : "bare year"
OVER = quarter over|on quarter ; qoq : "bare quarter"
OVER = month over|on month ; mom : "month"
OVER = week over|on week ; wow : "week"
OVER = day over|on day : "day"

# Order.
ASK = ASK ^ ,? and? SORT : sorted(topic(ASK), @SORT)
ASK = ASK , sort|order|rank NOUN SORT : sorted(topic(apiece(topic(ASK), @NOUN)), @SORT) +1
ASK = ASK ^ ,? CUT : cut(ASK, @CUT)
ASK = ASK ,? counting|including those|ones with none|zero : fill(ASK, "members")
ASK = ASK ,? leaving out those with none ; ASK ,? excluding those|ones with none|zero
  : fill(ASK, "none")
SORTED = sorted|sort|ordered|order|ranked|rank|arranged|listed|list|sorting|ordering
  ; sort|order|list|rank|arrange|ordered|sorted|show them|it|results|result|list|records|data|output ; sort first
SORT = SORTED WAY? by|on|using ITS? SORT_KEY ,? WAY? ; SORTED according to ITS? SORT_KEY WAY?
  ; SORTED? WAY of|by|on ITS? SORT_KEY ; SORTED? WAY according to ITS? SORT_KEY
  ; SORTED? in order of|by ITS? SORT_KEY WAY? ; SORTED? by|in WAY ITS? SORT_KEY
  : sort(SORT_KEY, WAY, WAY2)
SORT = SORTED? by WAY of ITS? SORT_KEY ; SORTED? in order of WAY SORT_KEY
  ; SORTED by ITS? SORT_KEY ( WAY ) : sort(SORT_KEY, WAY)
SORT = by ITS? SORT_KEY ,? WAY : sort(SORT_KEY, WAY) +1
SORT = alphabetically ordered|sorted by ITS? SORT_KEY : sort(SORT_KEY, degree("position", "up"))
SORT = SUPER SORT_KEY first : sort(SORT_KEY, SUPER) +1
SORT = SUPER first : sort(nothing(), SUPER) +3
SORT = SORTED? WAY : sort(nothing(), WAY) +1
SORT = SORT ,? and? then|lastly|finally by? SORT_KEY WAY? ; SORT and SORT_KEY WAY? : then(SORT, sort(SORT_KEY, WAY))
SORT_KEY = KEY|COLUMN : KEY
SORT_KEY = ONE : ONE +2
SORT_KEY = this|that? count|counts|number|total|frequency : its_figure() +3
CUT = DEGREE : cut_at(DEGREE) +2
CUT = DEGREE by SORT_KEY : cut_at(DEGREE, SORT_KEY) +1
CUT = keep|show only|just? DEGREE ; only|just DEGREE : cut_at(DEGREE) +1
CUT = CUT within EACH GROUPS : within(CUT, GROUPS)
CUT = limit|limited to? NUMBER rows|results? ; first NUMBER row|rows : first_rows(NUMBER)
COLUMN = share : its("share") +1
COLUMN = difference : its("difference") +1
COLUMN = growth : its("growth") +1

# A change to the question before.
FOLLOW_UP = CHANGED : finish(CHANGED)
CHANGED = AMENDED : AMENDED
CHANGED = LEAD ,? CHANGED ; OPENER ,? CHANGED ; CHANGED ,? CLOSER : CHANGED
CHANGED = LEAD ,? ASK : ASK +12
LEAD = what|how about ; and|but|now|then|ok|okay|only|just ; same thing? but? ; COMMAND that|it|this?
  ; break|split that|it|this down|out|up? ; make|change|switch that|it|this to? ; that|it|this
  ; restrict|limit|narrow|filter that|it|this? down? to
AMENDED = CHANGE : CHANGE
AMENDED = AMENDED ,? and? PP : amend(AMENDED, @PP)
AMENDED = AMENDED ,? and? CUT : cut(AMENDED, @CUT, "again")
AMENDED = AMENDED ,? and? SORT : sorted(topic(AMENDED), @SORT)
AMENDED = AMENDED only|instead : AMENDED
CHANGE = PP : amend(earlier(), @PP)
CHANGE = ones|those? POST : amend(earlier(), @POST) +2
CHANGE = BARE|NAMED ones? : amend(earlier(), @link(BARE))
CHANGE = NOUN : amend(earlier(), @link(described(NOUN))) +1
CHANGE = BREAKDOWN instead : amend(regrouped(earlier()), @BREAKDOWN) -1
CHANGE = by|for? FIGURE : measure(earlier(), FIGURE) +1
CHANGE = add FIGURE ; FIGURE too ; FIGURE as well ; with FIGURE : showing(earlier(), FIGURE, "too")
CHANGE = ITS FIGURE : of_those(earlier(), FIGURE) +1
CHANGE = with? ITS ITEMS : showing(topic(earlier()), @ITEMS, "too") +1
CHANGE = CUT : cut(earlier(), @CUT, "again")
CHANGE = WHICH one BE|HAS SUPER ; WHICH BE|HAS SUPER : cut(earlier(), @cut_at(just_one(SUPER)), "again")
CHANGE = NUMBER : recount(earlier(), NUMBER) +3
CHANGE = SORT : sorted(topic(earlier()), @SORT)
CHANGE = BUCKET before|earlier that? ; previous|prior BUCKET : step(earlier(), BUCKET, "back") -12
CHANGE = BUCKET after|later that? : step(earlier(), BUCKET, "on") -12
CHANGE = THAN BASELINE ; compare it|that? to|with BASELINE : from(earlier(), BASELINE)
CHANGE = as SHARE of? total? : share(earlier())
CHANGE = over time : trend(earlier())
CHANGE = WHICH ones? ; LIST|COMMAND them|those|these ; who BE they ; WHICH BE they : ones(earlier())
CHANGE = WHICH of them|those|these CLAUSES ; WHICH ones CLAUSES : where(ones(earlier()), @CLAUSES)
CHANGE = how many ; how many BE there|they|that : how_many(earlier())
CHANGE = how many of them|those|these CLAUSES : where(how_many(earlier()), @CLAUSES)

NAME = METRIC|TERM|GUARD_NAME|ENTITY|MEMBER|QUOTED : METRIC
ABOUT = help ; what can|could i|we|you ask|answer|do you|about|here? about|here?
  ; what|which questions can i|we|you ask|answer here? ; what do you know about?
  ; what|which metrics|measures|dimensions|data BE|do|exist you? have|available|defined?
  ; list|show me|all? available? metrics|measures|dimensions : about()
ABOUT = what does|do NAME mean ; what do you mean by NAME ; what is meant by NAME
  ; define|explain NAME ; what? BE? definition|meaning|formula of|for NAME
  ; how BE NAME defined|calculated|computed|measured ; what counts as NAME
  ; how do you? define|calculate|compute|measure NAME : about(NAME)
ABOUT = what BE a|an TERM : about(TERM)
ABOUT = OPENER ,? ABOUT ; tell me ABOUT : ABOUT
)rules";

}  // namespace dst::en
