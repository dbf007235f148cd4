// Figures, and what is worked out from them.
#include "language/en/rules/rules.h"

namespace dst::en {

const std::string_view figure_rules = R"rules(
NUMBER_OF = total|overall? number|count|no|#|num of ; # ; number of total
FIGURE = numbers of DISTINCT ROWS : count(distinct(ROWS, DISTINCT))
FIGURE = total? amount of SOME_FIGURE : tallied(SOME_FIGURE)
AGG = total|overall|combined|summed|aggregate ; sum|total of : "sum"
AGG = average|avg|mean of : "average"
AGG = median of : "median"
AGG = MIDDLE : MIDDLE
MIDDLE = average|avg|mean : "average"
MIDDLE = median : "median"
AGG = maximum|max of? : "maximum"
AGG = minimum|min of? : "minimum"
AGG = highest|largest|biggest|greatest|longest : "maximum"
AGG = lowest|smallest|shortest|cheapest|least : "minimum"
AGG = oldest : "oldest"
AGG = youngest : "youngest"
AGG = typical : "average" +2
AGG = latest|last ; most recent : "last"
AGG = earliest|first : "first"
AGG = ORDINAL percentile of? ; percentile ORDINAL|NUMBER of : ORDINAL
SUMMED = NOUN : NOUN
SUMMED = [of] all NOUN ~s : NOUN +3
SUMMED = number|amount|numbers|value|values of NOUN ; NOUN value|values : NOUN +1

# A figure, with all that comes before its noun.
SOME_FIGURE = METRIC figure|figures|numbers|total|totals? : metric(METRIC)
SOME_FIGURE = MOD SOME_FIGURE : before(SOME_FIGURE, @MOD)
SOME_FIGURE = OWNER ~ SOME_FIGURE ; OWNER 's SOME_FIGURE : of_kind(SOME_FIGURE, @OWNER) +3
SOME_FIGURE = MOD NOUN ~s SOME_FIGURE : before(SOME_FIGURE, @link(before(NOUN, @MOD))) +5
SOME_FIGURE = EVERY SOME_FIGURE : before(SOME_FIGURE, @group(bucket(time(), EVERY))) +1
SOME_FIGURE = EVERY NOUN ~s : before(count(NOUN, "bare"), @group(bucket(time(), EVERY))) +3
SOME_FIGURE = AGG SUMMED : aggregate(AGG, SUMMED) +1
SOME_FIGURE = AGG SOME_FIGURE : aggregate(AGG, SOME_FIGURE)
SOME_FIGURE = MIDDLE NOUN ~ : aggregate(MIDDLE, worth(NOUN)) +3
FIGURE = AGG value|worth|amount of all? ROWS ~s : aggregate(AGG, worth(ROWS)) +3
FIGURE = value|worth of all? ROWS ~s : aggregate("sum", worth(ROWS)) +6
SOME_FIGURE = NOUN ~ count|counts : count(NOUN) +1
SOME_FIGURE = NOUN ~s count : count(NOUN) +3
SOME_FIGURE = ATTR : summed(ATTR) +7
SOME_FIGURE = AGG LAPSED : aggregate(AGG, LAPSED)
SOME_FIGURE = SOME_FIGURE in UNIT : in_unit(SOME_FIGURE, UNIT)
SOME_FIGURE = SOME_FIGURE in CURRENCY : in_currency(SOME_FIGURE, CURRENCY)
CURRENCY = dollars|usd|$ : "USD"
CURRENCY = euros|eur : "EUR"
CURRENCY = pounds|gbp : "GBP"
LAPSED = SPAN from|between DATE to|and|until DATE : duration(DATE, @DATE2, SPAN)
LAPSED = time|duration from|between DATE to|and|until DATE in? UNIT?
  : duration(DATE, @DATE2, UNIT)
LAPSED = SPAN to|until EVENT ; time to|until EVENT in? UNIT?
  : duration(nothing(), date_of(EVENT), SPAN, UNIT) +1
SPAN = number? of? UNIT : UNIT

FIGURE = SOME_FIGURE : SOME_FIGURE
FIGURE = NUMBER_OF all? ROWS ; count of? all? ROWS : count(ROWS)
FIGURE = numbers of ROWS ~s : count(ROWS) +6
FIGURE = DISTINCT count|number of ROWS : count(distinct(ROWS, DISTINCT))
FIGURE = total ROWS ~s : count(ROWS) +4
FIGURE = NUMBER_OF DISTINCT? FIGURE : tallied(FIGURE, DISTINCT) -2
FIGURE = NUMBER_OF times DOING|DONE_TO : count(DOING)
FIGURE = FIGURE ^ PP : where(FIGURE, @PP)
FIGURE = FIGURE ^ ( POST ) : where(FIGURE, @POST) +1
FIGURE = FIGURE ^ & ACT : where(FIGURE, @ACT) +2
FIGURE = FIGURE ^ YIELD : FIGURE +3
FIGURE = FIGURE ^ offered|provided|recorded|listed|processed|involved|summed : FIGURE +4
FIGURE = AGG QTY per GROUPS : summary(AGG, QTY, @GROUPS)
FIGURE = AGG QTY for|of|in|by|across all? ONE : summary(AGG, QTY, @group(ONE)) +3
FIGURE = QTY per GROUPS on average : summary("average", QTY, @GROUPS)
FIGURE = EVERY AGG QTY ; AGG EVERY QTY : summary(AGG, QTY, group(bucket(time(), EVERY))) -1
FIGURE = MOVE in|of QTY ; QTY ~ MOVE : moved(QTY, MOVE)
FIGURE = FIGURE ^ THAN BASELINE : from(FIGURE, BASELINE) +2
FIGURE = FIGURE from|between DAY to|and DAY : from(where(moving(FIGURE), dated(DAY2)), DAY) -35
QTY = FIGURE : FIGURE
QTY = ROWS : count(ROWS, "bare") +3

FIGURE = OPERAND divided by OPERAND ; ratio of|between OPERAND to|and|over OPERAND
  ; OPERAND to OPERAND ratio : arithmetic("divide", OPERAND, OPERAND2)
FIGURE = OPERAND as SHARE of total|all? OPERAND : arithmetic("share", OPERAND, OPERAND2)
FIGURE = OPERAND minus OPERAND ; OPERAND net of OPERAND ; OPERAND less OPERAND
  ; difference|gap between OPERAND and OPERAND : arithmetic("subtract", OPERAND, OPERAND2)
FIGURE = OPERAND plus OPERAND : arithmetic("add", OPERAND, OPERAND2)
FIGURE = OPERAND times NUMBER ; OPERAND multiplied by NUMBER
  : arithmetic("multiply", OPERAND, amount(NUMBER))
FIGURE = OPERAND divided by NUMBER : arithmetic("divide", OPERAND, amount(NUMBER))
FIGURE = SOME_FIGURE per SOME_FIGURE : arithmetic("divide", SOME_FIGURE, SOME_FIGURE2) +3
FIGURE = NOUN per SOME_FIGURE : arithmetic("divide", count(NOUN, "bare"), SOME_FIGURE) +5
FIGURE = ratio of MOD to MOD QTY : arithmetic("divide", sides(QTY, @MOD, @MOD2))
FIGURE = ratio of QTY PP to that|those? PP : arithmetic("divide", sides(QTY, @PP, @PP2))
FIGURE = difference|gap in|of QTY between BARE and BARE
  : arithmetic("subtract", sides(QTY, @link(BARE), @link(BARE2)))
FIGURE = difference|gap in|of|between QTY of|for|between MOD and MOD ONE
  : arithmetic("subtract", sides(of_kind(QTY, @ONE), @MOD, @MOD2))
OPERAND = QTY : QTY
OPERAND = ATTR : summed(ATTR, "operand") +2
SHARE = share|shares|percentage|percentages|percent|proportion|fraction|portion|%|pct

FIGURE = ROLLING sum|total? of? QTY : rolling(QTY, ROLLING)
FIGURE = ROLLING average|avg|mean of? QTY : rolling(QTY, ROLLING, "average") -1
FIGURE = QTY over ROLLING : rolling(QTY, ROLLING)
ROLLING = rolling|moving|trailing NUMBER UNIT ; NUMBER UNIT rolling|moving : amount(NUMBER, UNIT)

# Money that a verb speaks of.
GIVEN = VERBED : amount_done(VERBED)

# What a ranking goes by.
KEY = FIGURE : FIGURE
KEY = ATTR : ATTR
KEY = ATTR ^ PP : where(ATTR, @PP) +1
KEY = number|amount of ATTR : ATTR +1
KEY = ATTR ^ WHO? IT BE|HAS? LINK IN|to? : ATTR +3
KEY = ROWS : count(ROWS, "bare") +4
KEY = MOVE in|of QTY : moved(QTY, MOVE) -1

# A figure with a limit on it.
AMOUNTED = FIGURE WHO? BE|of? LIMIT : bounded(FIGURE, LIMIT)
AMOUNTED = FIGURE BE|of AMOUNT : bounded(FIGURE, than(sign("="), AMOUNT)) +1
AMOUNTED = HOW_MANY in|of|worth? of? SOME_FIGURE : bounded(SOME_FIGURE, HOW_MANY)
AMOUNTED = SIGN NUMBER UNIT of SOME_FIGURE : bounded(SOME_FIGURE, than(SIGN, amount(NUMBER, UNIT)))
AMOUNTED = SIGN average SOME_FIGURE : bounded(SOME_FIGURE, than(SIGN, average()))
AMOUNTED = MORE QTY ~ than STANDARD ; MORE [more|fewer|less] QTY than STANDARD
  : bounded(QTY, than(MORE, STANDARD))
AMOUNTED = MORE QTY than ROWS : bounded(QTY, than(MORE, count(ROWS, "bare"))) +3
AMOUNTED = MORE QTY than IT? did? PP : exceeds(QTY, MORE, @PP)
AMOUNTED = MORE QTY than in? BASELINE : bounded(from(QTY, BASELINE), than(MORE, "0")) +1
AMOUNTED = SOME_FIGURE BE? MORE PP than IT? did? PP
  : exceeds(where(SOME_FIGURE, @PP), MORE, @PP2)
AMOUNTED = GIVEN LIMIT ; GIVEN LIMIT in total|all : bounded(GIVEN, LIMIT) +4
AMOUNTED = any? SOME_FIGURE : bounded(SOME_FIGURE, "some") +2
AMOUNTED = no|zero SOME_FIGURE : bounded(SOME_FIGURE, "none") +1
AMOUNTED = FIGURE HAS|BE? MOVED : moved(FIGURE, MOVED) +1
AMOUNTED = FIGURE HAS|BE? MOVED by? LIMIT : bounded(moved(FIGURE, MOVED), LIMIT)
AMOUNTED = SHARE of QTY BE|of? LIMIT : bounded(share_of_all(QTY), LIMIT)
AMOUNTED = AMOUNTED from|between DAY to|and DAY
  : from(where(moving(AMOUNTED), dated(DAY2)), DAY) -35
AMOUNTED = AMOUNTED ^ PP : where(AMOUNTED, @PP)
AMOUNTED = AMOUNTED ^ THAN BASELINE : from(AMOUNTED, BASELINE)

# What a period is compared with.
THAN = VERSUS|than
BASELINE = in? DAY : DAY
BASELINE = period DAY : exactly(DAY) -3
BASELINE = in? previous|prior|preceding period ; period before|earlier : previous()
BASELINE = in? previous|prior|preceding BUCKET ; BUCKET before|earlier|ago : previous(BUCKET) -25
BASELINE = in? same period|time|BUCKET of|in? last|previous|prior year
  ; in? same period|time|BUCKET year earlier|ago|before : same_stretch(nothing(), BUCKET) -25
BASELINE = in? same period|time|BUCKET of|in? DAY : same_stretch(DAY, BUCKET)
)rules";

}  // namespace dst::en
