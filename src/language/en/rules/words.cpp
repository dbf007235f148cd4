// Small words, numbers and periods.
#include "language/en/rules/rules.h"

namespace dst::en {

const std::string_view word_rules = R"rules(
BE = is|are|was|were|be|been|being|'s|'re ; has|have|had been
HAS = has|have|had|'ve
DO = do|does|did|can
NOT = not|never
WHO = that|who|which|whom
ITS = its|their|his|her ; his or her
IT = it|they|he|she|them ; he or she
IN = in|on|at|for|during|within|inside|among|amongst|across|throughout|into|through|via
DISTINCT = distinct|different|unique|separate|individual : "distinct"
EACH = each|every

# Verbs that only ever say that two things are linked.
HAVE = have|has|had|having|'ve|contain|contains|containing|contained|include|includes|included
  ; hold|holds|holding|held|feature|features|featuring|featured|own|owns|owned|owning|got
HAVE = belong|belongs|belonging|belonged ; BE? part of ; appear|appears|appearing|appeared
  ; live|lives|living|lived|reside|resides|residing|resided|located|based|situated
  ; associated|associate|linked|connected|related|corresponding|correspond|corresponds|affiliated
  ; involve|involves|involved|involving|assigned|shared|share|come|comes|came|coming
  ; participate|participates|participated|participating ; take|takes|took|taken part
  ; place|places|placed|placing|make|makes|made|making|host|hosts|hosted|recorded|listed : +1
# Between two things these say no more. With one thing alone they would.
HANDLE = work|works|working|worked|offer|offers|offered|offering|use|uses|used|using|provide
  ; provides|provided|providing|operate|operates|operated|house|houses|housed|serve|serves|served
  ; handle|handles|handled|process|processes|processed|cover|covers|covered|carry|carries|carried
  ; play|plays|played|playing|take|takes|took|taken|taking|give|gives|gave|given|shown|showed
  ; get|gets|receive|receives|received|produce|produces|produced|generate|generates|generated
  ; attend|attends|attended
  ; help|helps|helped|release|releases|released|publish|publishes|published
  ; go|goes|went|going|happen|happened|occur|occurs|occurred|do|did|done : +4
HANDLE = LINK_WORD ; HAVE to LINK_WORD
HANDLE = found|seen ; show|shows|showed|shown up ; take|takes|took|taken out
  ; serve|serves|served|act|acts|acted as : +5
LINK = HAVE|HANDLE
USUALLY = on average ; usually|typically|normally|generally
# What a figure does.
YIELD = make|makes|made|making|generate|generates|generated|earn|earns|earned|get|gets|got|done|do
  ; receive|receives|received|produce|produced|have|has|had|see|saw|come|comes|came|happened
  ; bring|brings|brought|take|takes|took|taken|come|comes|came in ; contribute|contributes|contributed
  ; occur|occurred|placed|add|added|drive|drives|drove|take|took ; take|takes|took|taken place : +1
MAKE_UP = account|accounts|accounted for ; make|makes|made up ; represent|represents ; BE
  ; contribute|contributes|contributed

AMOUNT = NUMBER : amount(NUMBER)
AMOUNT = NUMBER UNIT long? : amount(NUMBER, UNIT)
UNIT = millisecond|milliseconds|ms : "millisecond"
UNIT = second|seconds|secs : "second"
UNIT = minute|minutes|mins : "minute"
UNIT = hour|hours : "hour"
UNIT = day|days : "day"
UNIT = week|weeks : "week"
UNIT = month|months : "month"
UNIT = year|years : "year"
TIMES = NUMBER times : amount(NUMBER)
TIMES = once : "1"
TIMES = twice : "2"

BUCKET = day|days : "day"
BUCKET = week|weeks : "week"
BUCKET = month|months : "month"
BUCKET = quarter|quarters : "bare quarter"
BUCKET = year|years : "bare year"
BUCKET = calendar day|days : "day"
BUCKET = calendar week|weeks : "week"
BUCKET = calendar month|months : "month"
BUCKET = calendar quarter|quarters : "quarter"
BUCKET = calendar year|years : "year"
BUCKET = fiscal|financial quarter|quarters : "fiscal_quarter"
BUCKET = fiscal|financial year|years : "fiscal_year"
BUCKET = weekday|weekdays ; day|days of week : "day_of_week"
BUCKET = day|days of month : "day_of_month"
BUCKET = [by|per|each|every|which|what|busiest|quietest|peak|of] hour|hours ; [and] hour
  ; hour|hours of day
  : "hour_of_day"
BUCKET = [by|and|which|what|of|where] month|months of year ; month|months of [of] year
  : "month_of_year"
BUCKET = [by|and|which|what|of|where] quarter|quarters of year ; quarter|quarters of [of] year
  : "quarter_of_year"
EVERY = daily ; day by day : "day"
EVERY = weekly ; week by week : "week"
EVERY = monthly ; month by month : "month"
EVERY = quarterly ; quarter by quarter : "bare quarter"
EVERY = yearly|annual|annually ; year by year : "bare year"
EVERY = hourly : "hour_of_day"

WEEKDAY = monday|mondays : weekdays("1")
WEEKDAY = tuesday|tuesdays : weekdays("2")
WEEKDAY = wednesday|wednesdays : weekdays("3")
WEEKDAY = thursday|thursdays : weekdays("4")
WEEKDAY = friday|fridays : weekdays("5")
WEEKDAY = saturday|saturdays : weekdays("6")
WEEKDAY = sunday|sundays : weekdays("7")
WEEKDAY = weekend|weekends : weekdays("6,7")
WEEKDAY = weekdays : weekdays("1,2,3,4,5")

DAY = PERIOD ; period PERIOD : period(PERIOD)
DAY = WEEKDAY : WEEKDAY
DAYS = DAY : DAY
DAYS = either? DAY or in|on? DAYS : join(DAY, DAYS, "or")
DAYS = DAY and DAYS : join(DAY, DAYS, "and")
DAYS = both years|year? DAY and in|on? DAYS ; both? DAY and in|on DAYS : join(DAY, DAYS, "both")
DAYS = DAY VERSUS in? DAYS : join(DAY, DAYS, "versus") +2
DAYS = DAY , DAYS : join(DAY, DAYS, "more")
WHEN = DAYS ; in|on|during|for|over|within|throughout|of|from DAYS ; in years|year DAYS
  ; [!come|came|comes|go|went|gone|send|sent|pay|paid|bring|brought|get|got] back in DAYS
  : DAYS
WHEN = after CLOCK ; from|between CLOCK to|and|until CLOCK : hours(CLOCK, CLOCK2)
WHEN = before CLOCK : hours(nothing(), CLOCK)
WHEN = at WEEKDAY : WEEKDAY
WHEN = on DAY : used(DAY, "on") -1
WHEN = at|by|as? of? end|close of DAY : used(DAY, "at end")
WHEN = as of|at DAY : used(DAY, "as of")
WHEN = right? now ; currently ; at present ; at moment ; as of now : now() +1
)rules";

}  // namespace dst::en
