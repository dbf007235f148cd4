-- The door for a Query: whatever gives an excluded metric is refused, and no other figure is.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET LOCAL client_min_messages = warning;

CREATE TYPE bike AS ENUM ('plain', 'electric', 'cargo');
CREATE TABLE rider (id int PRIMARY KEY, name text NOT NULL, town text, student boolean NOT NULL,
                    deposit numeric NOT NULL, staff boolean NOT NULL DEFAULT false, sponsor_id int);
CREATE TABLE ride (
  id int PRIMARY KEY, rider_id int NOT NULL REFERENCES rider, day date NOT NULL, settled date,
  outcome text, bike bike NOT NULL, minutes int NOT NULL, fare numeric NOT NULL,
  toll numeric NOT NULL, tip numeric, promo text);
CREATE TABLE complaint (id int PRIMARY KEY, rider_id int NOT NULL REFERENCES rider,
                        filed date NOT NULL, topic text NOT NULL, payout numeric NOT NULL);
CREATE TABLE park (id int PRIMARY KEY, name text NOT NULL);
CREATE TABLE passage (ride_id int REFERENCES ride, park_id int REFERENCES park,
                      PRIMARY KEY (ride_id, park_id));
CREATE TABLE dock (id int PRIMARY KEY, counted date NOT NULL, bikes int NOT NULL);

INSERT INTO rider VALUES (1, 'Ines', 'Porto', true, 50), (2, 'Omar', 'Braga', false, 80),
                         (3, 'Vera', 'Porto', false, 20);
INSERT INTO ride VALUES
  (1, 1, '2024-03-01', '2024-03-02', 'docked', 'plain', 20, 4, 1, 1, NULL),
  (2, 1, '2024-03-09', '2024-03-20', 'stolen', 'electric', 95, 30, 2, NULL, 'spring'),
  (3, 2, '2024-04-02', NULL, 'towed', 'cargo', 61, 12, 0, 2, NULL),
  (4, 2, '2024-04-20', '2024-04-20', 'docked', 'electric', 8, 2, 1, NULL, NULL),
  (5, 2, '2024-04-21', '2024-04-22', 'lost', 'plain', 30, 6, 0, NULL, NULL);
INSERT INTO complaint VALUES (1, 1, '2024-03-10', 'brakes', 9), (2, 3, '2024-04-05', 'price', 3);
INSERT INTO park VALUES (1, 'Riverside'), (2, 'Hilltop');
INSERT INTO passage VALUES (1, 1), (1, 2), (2, 2);
INSERT INTO dock VALUES (1, '2024-03-01', 9), (2, '2024-04-01', 7);

-- Each lens leaves out the metrics that it is listed with.
CREATE TEMP TABLE left_out (lens text, metrics text[]);
INSERT INTO left_out VALUES
  ('counts', '{thefts, long_rides, powered_fares, kept_fares, student_fares, promo_rides, tolls,
               theft_rate, long_rate, promo_rate, margin}'),
  ('rates', '{theft_rate, long_rate, promo_rate, trouble_rate, margin}'),
  ('links', '{active_riders, fare_per_rider, deposits_in_use}'),
  ('robbed', '{robbed_riders, forfeits}'),
  ('averages', '{mean_fare, settling_days, complaints_per_ride, rides_per_rider, longest_ride}'),
  ('times', '{weekly_fares, fares_so_far, fare_change, p90_minutes, fleet}'),
  ('bases', '{fares, rider_count, bike_sightings, margin, fare_per_rider, mean_fare, theft_fare,
              rides_per_rider, weekly_fares, fares_so_far, fares_before, fare_change}'),
  ('twins', '{price_part, insured, payouts_in_cents}');

CREATE TEMP TABLE metric (entity text, name text, keys text);
INSERT INTO metric VALUES
  ('rider', 'rider_count', 'agg: count'),
  ('rider', 'forfeits', 'agg: sum, expr: rider.deposit, filters: rider.robbed'),
  ('ride', 'ride_count', 'agg: count'),
  ('ride', 'fares', 'agg: sum, expr: ride.fare'),
  ('ride', 'tolls', 'agg: sum, expr: ride.toll'),
  ('ride', 'thefts', $$agg: count, filters: "ride.outcome = 'stolen'"$$),
  ('ride', 'troubles', $$agg: count, filters: "ride.outcome IN ('stolen', 'towed', 'lost')"$$),
  ('ride', 'long_rides', 'agg: count, filters: ride.minutes >= 60'),
  ('ride', 'promo_rides', 'agg: count, expr: ride.promo'),
  ('ride', 'powered_fares', $$agg: sum, expr: ride.fare, filters: "ride.bike <> 'plain'"$$),
  ('ride', 'kept_fares', $$agg: sum, expr: ride.fare,
                           filters: "ride.outcome <> 'stolen' OR ride.outcome IS NULL"$$),
  ('ride', 'student_fares', 'agg: sum, expr: ride.fare, filters: rider.student'),
  ('ride', 'theft_rate', 'type: ratio, numerator: thefts, denominator: ride_count'),
  ('ride', 'long_rate', 'type: ratio, numerator: long_rides, denominator: ride_count'),
  ('ride', 'promo_rate', 'type: ratio, numerator: promo_rides, denominator: ride_count'),
  ('ride', 'trouble_rate', 'type: ratio, numerator: troubles, denominator: ride_count'),
  ('ride', 'margin', 'type: derived, expr: "100 * ({fares} - coalesce({tolls}, 0)) / nullif({fares}, 0)"'),
  ('ride', 'active_riders', 'agg: count_distinct, expr: ride.rider_id'),
  ('ride', 'robbed_riders', $$agg: count_distinct, expr: ride.rider_id,
                              filters: "ride.outcome = 'stolen'"$$),
  ('ride', 'fare_per_rider', 'type: ratio, numerator: fares, denominator: active_riders'),
  ('ride', 'deposits_in_use', 'agg: sum_distinct_on, expr: rider.deposit, distinct_on: ride.rider_id'),
  ('ride', 'mean_fare', 'type: ratio, numerator: fares, denominator: ride_count'),
  ('ride', 'theft_fare', $$type: ratio, numerator: fares, denominator: ride_count,
                           filters: "ride.outcome = 'stolen'"$$),
  ('ride', 'settling_days', 'agg: avg, expr: ride.settled - ride.day'),
  ('ride', 'longest_ride', 'agg: max, expr: ride.minutes'),
  ('ride', 'rides_per_rider', 'type: ratio, numerator: ride_count, denominator: rider_count'),
  ('ride', 'weekly_fares', 'type: cumulative, of: fares, window: 7 days'),
  ('ride', 'fares_so_far', 'type: cumulative, of: fares'),
  ('ride', 'fares_before', 'type: offset, of: fares, by: 3 months'),
  ('ride', 'fare_change', 'type: derived, expr: "{fares} - {fares_before}"'),
  ('ride', 'p90_minutes', 'agg: percentile, percentile: 0.9, expr: ride.minutes'),
  ('complaint', 'complaint_count', 'agg: count'),
  ('complaint', 'complaints_per_ride', 'type: ratio, numerator: complaint_count, denominator: ride_count'),
  ('dock', 'fleet', 'agg: sum, expr: dock.bikes, additivity: level'),
  ('dock', 'bike_sightings', 'agg: sum, expr: dock.bikes'),
  ('complaint', 'about_price', $$agg: count, filters: "complaint.topic = 'price'"$$),
  ('complaint', 'about_bikes', $$agg: count, filters: "complaint.topic <> 'price'"$$),
  ('complaint', 'price_part', 'type: ratio, numerator: about_price, denominator: complaint_count'),
  ('complaint', 'bike_part', 'type: ratio, numerator: about_bikes, denominator: complaint_count'),
  ('complaint', 'payouts', 'agg: sum, expr: complaint.payout'),
  ('complaint', 'payouts_in_cents', 'agg: sum, expr: complaint.payout * 100'),
  ('complaint', 'insured', $$agg: sum, expr: complaint.payout * 0.15,
                             filters: "complaint.topic = 'brakes'"$$);

DO $$ BEGIN PERFORM FROM dst_apply((
  WITH entity(name, keys) AS (VALUES
    ('rider', 'display: name, fields: [{name: id}, {name: name}, {name: student}, {name: deposit},
               {name: staff}, {name: sponsor_id}], dimensions: [{name: town},
                 {name: robbed, from: ride, agg: any, filters: ride.outcome = ''stolen''}],
               population: No staff., population_filter: NOT rider.staff'),
    ('ride', $y$default_time_field: day,
       fields: [{name: id}, {name: rider_id}, {name: day}, {name: settled}, {name: minutes},
                {name: fare}, {name: toll}, {name: tip}],
       dimensions: [{name: outcome}, {name: bike}, {name: promo},
         {name: length, expr: "CASE WHEN ride.minutes < 60 THEN 'short' ELSE 'long' END"}]$y$),
    ('complaint', 'default_time_field: filed, fields: [{name: id}, {name: rider_id}, {name: filed},
                   {name: payout}], dimensions: [{name: topic}]'),
    ('park', 'display: name, fields: [{name: id}], dimensions: [{name: name}]'),
    ('passage', 'fields: [{name: ride_id}, {name: park_id}]'),
    ('dock', 'default_time_field: counted, fields: [{name: id}, {name: counted}, {name: bikes}]')),
  file(path, body) AS (
    SELECT format('semantic/entities/%s.yaml', e.name),
           format('{name: %s, source: {table: public.%1$s}, %s, metrics: [%s]}', e.name, e.keys,
                  (SELECT string_agg(format('{name: %s, %s}', m.name, m.keys), ', ')
                   FROM metric m WHERE m.entity = e.name))
    FROM entity e
    UNION ALL
    SELECT format('semantic/relationships/%s_%s.yaml', child, parent),
           format('{left: %1$s, right: %2$s, on: %1$s.%2$s_id = %2$s.id}', child, parent)
    FROM (VALUES ('ride', 'rider'), ('complaint', 'rider'), ('passage', 'ride'), ('passage', 'park'))
      AS link(child, parent)
    UNION ALL
    SELECT 'semantic/relationships/sponsor.yaml',
           '{left: rider, right: rider, role: sponsor, on: rider.sponsor_id = rider_sponsor.id}'
    UNION ALL
    SELECT format('lenses/%s/lens.yaml', l.lens),
           format('{name: %s, select: {definitions: "*", entities: [%s]}}', l.lens,
                  string_agg(format('{name: %s, metrics: [%s]}', e.name,
                    (SELECT string_agg(m.name, ', ') FROM metric m
                     WHERE m.entity = e.name AND m.name <> ALL (l.metrics))), ', '))
    FROM left_out l, entity e GROUP BY l.lens
    UNION ALL
    SELECT 'semantic/definitions/stolen.md',
           E'---\nterm: nicked\nsql: ride.outcome = ''stolen''\n---\nA ride whose bike was stolen.')
  SELECT jsonb_object_agg(path, body) FROM file));
END $$;
DO $$ BEGIN PERFORM FROM dst_probe(); END $$;

-- In a query, 'x' is "x", and STOLEN and the like stand for the nodes below.
CREATE FUNCTION pg_temp.verdict(lens text, query text) RETURNS text LANGUAGE plpgsql AS $f$
DECLARE
  short text[];
  response jsonb;
BEGIN
  FOREACH short SLICE 1 IN ARRAY ARRAY[
    ['THEFTS', $${'only': 'ride_count', 'where': STOLEN}$$],
    ['STOLEN', $$['ride.outcome', '=', 'stolen']$$],
    ['SHARE', $${'share': ['ride_count', {'total': 'ride_count'}]}$$],
    ['ELECTRIC', $$['ride.bike', '=', 'electric']$$],
    ['MARCH', $$['time', 'during', '2024-03-01/2024-03-31']$$]]
  LOOP
    query := replace(query, short[1], short[2]);
  END LOOP;
  response := dst_query(format('{"query": {%s}}', translate(query, $$'$$, '"'))::jsonb, lens, '2024-05-01');
  RETURN CASE WHEN response ->> 'status' = 'answered' THEN 'answered'
              WHEN response ->> 'reason' = 'excluded_shape' THEN substring(response ->> 'answer' FROM '"(.*?)"')
              ELSE concat_ws(': ', response ->> 'reason', response ->> 'answer') END;
END $f$;

CREATE TEMP TABLE asked (lens text, expected text, name text, query text);

INSERT INTO asked SELECT 'counts', * FROM (VALUES
  ('thefts', 'by its filter', $$'figures': ['ride_count'], 'where': [STOLEN]$$),
  ('thefts', 'in another spelling', $$'figures': ['ride_count'], 'where': [['outcome', '=', ' Stolen ']]$$),
  ('thefts', 'by a term', $$'figures': ['ride_count'], 'where': [{'term': 'nicked'}]$$),
  ('thefts', 'filtered further and broken down',
   $$'figures': [THEFTS], 'keys': ['time:month', 'town'], 'where': [ELECTRIC, MARCH]$$),
  ('thefts', 'times a constant', $$'figures': [{'multiply': [THEFTS, 7]}]$$),
  ('thefts', 'as a count of keys', $$'figures': [{'count_distinct': 'ride.id'}], 'where': [STOLEN]$$),
  ('thefts', 'as a sum of ones', $$'figures': [{'sum': 1, 'over': 'ride'}], 'where': [STOLEN]$$),
  ('thefts', 'as all but the rest',
   $$'figures': [{'subtract': ['ride_count', {'only': 'ride_count', 'where': {'not': STOLEN}}]}]$$),
  ('thefts', 'by denying every other stored value',
   $$'figures': ['ride_count'], 'where': [['outcome', 'not in', ['docked', 'towed', 'lost']]]$$),
  ('thefts', 'by denying them one at a time', $$'figures': ['ride_count'],
     'where': [['outcome', '!=', 'docked'], ['outcome', '!=', 'towed'], ['outcome', '!=', 'lost']]$$),
  ('thefts', 'as two values less one', $$'figures': [{'subtract': [
     {'only': 'ride_count', 'where': ['outcome', 'in', ['stolen', 'lost']]},
     {'only': 'ride_count', 'where': ['outcome', '=', 'lost']}]}]$$),
  ('thefts', 'by a match that only its value has',
   $$'figures': ['ride_count'], 'where': [['outcome', 'starts with', 'sto']]$$),
  ('thefts', 'named beside another group',
   $$'figures': ['ride_count'], 'keys': ['outcome'], 'where': [['outcome', 'in', ['docked', 'stolen']]]$$),
  ('thefts', 'picked from the groups',
   $$'figures': ['ride_count'], 'keys': ['outcome'], 'having': [STOLEN]$$),
  ('thefts', 'across a bridge', $$'figures': ['ride_count'], 'keys': ['park'], 'where': [STOLEN]$$),
  ('thefts', 'through a link that leads back',
   $$'figures': ['ride_count'], 'where': [{'some': 'passage', 'where': STOLEN}]$$),
  ('thefts', 'among its own rows', $$'figures': ['ride_count'],
     'where': [['ride', 'in', {'query': {'rows': 'ride', 'keys': ['ride'], 'where': [STOLEN]}}]]$$),
  ('thefts', 'as the length of a list',
   $$'figures': [{'summary': 'count', 'of': {'rows': 'ride', 'keys': ['ride.fare'], 'where': [STOLEN]}}]$$),
  ('thefts', 'in having', $$'figures': ['fares'], 'keys': ['town'], 'having': [[THEFTS, '>', 0]]$$),
  ('thefts', 'in top', $$'figures': ['fares'], 'keys': ['town'], 'top': {'by': {'descending': THEFTS}}$$),
  ('thefts', 'in order', $$'figures': ['fares'], 'keys': ['town'], 'order': [THEFTS]$$),
  ('thefts', 'per rider', $$'rows': 'rider', 'keys': ['rider', {'per': ['rider'], 'of': THEFTS}]$$),
  ('thefts', 'in the ranking of an inner query', $$'figures': ['fares'], 'where': [['rider', 'in',
     {'query': {'keys': ['rider'], 'figures': [THEFTS], 'top': {'by': {'descending': THEFTS}}}}]]$$),
  ('thefts', 'as a total', $$'figures': ['fares', {'total': THEFTS}], 'keys': ['town']$$),
  ('thefts', 'a month earlier',
   $$'figures': [{'earlier': 'ride_count', 'by': '1 month'}], 'where': [MARCH, STOLEN]$$),
  ('thefts', 'across the groups',
   $$'figures': ['fares', {'across': 'maximum', 'of': THEFTS}], 'keys': ['town']$$),
  ('thefts', 'inside a summary',
   $$'figures': [{'summary': 'maximum', 'of': {'keys': ['town'], 'figures': [THEFTS]}}]$$),
  ('long_rides', 'by an equal bound', $$'figures': ['ride_count'], 'where': [['minutes', '>', 59]]$$),
  ('long_rides', 'by a dimension', $$'figures': ['ride_count'], 'where': [['length', '=', 'long']]$$),
  ('long_rides', 'named beside the other of a dimension',
   $$'figures': ['ride_count'], 'keys': ['length'], 'where': [['length', 'in', ['long', 'short']]]$$),
  ('long_rides', 'by each row''s own total', $$'figures': ['ride_count'],
     'where': [[{'per': ['ride'], 'of': {'sum': 'minutes'}}, '>', 59]]$$),
  ('long_rides', 'as the groups of one row that pass', $$'figures': [{'summary': 'count', 'of':
     {'keys': ['ride'], 'figures': [{'sum': 'minutes'}], 'having': [[{'sum': 'minutes'}, '>=', 60]]}}]$$),
  ('promo_rides', 'by a test for NULL', $$'figures': ['ride_count'], 'where': [['promo', 'is not null']]$$),
  ('powered_fares', 'by the other labels of an enum',
   $$'figures': ['fares'], 'where': [['bike', 'in', ['electric', 'cargo']]]$$),
  ('kept_fares', 'by a denial, which keeps NULL', $$'figures': ['fares'], 'where': [{'not': STOLEN}]$$),
  ('student_fares', 'by a parent''s flag', $$'figures': ['fares'], 'where': [['student', '=', true]]$$),
  ('student_fares', 'by its parent',
   $$'figures': ['fares'], 'where': [{'some': 'rider', 'where': ['student', '=', true]}]$$),
  ('tolls', 'inside a ratio', $$'figures': [{'divide': [{'sum': 'toll'}, 'ride_count']}]$$),
  ('tolls', 'as a difference',
   $$'figures': [{'subtract': [{'sum': {'add': ['fare', 'toll']}, 'over': 'ride'}, 'fares']}]$$),
  ('answered', 'a plain breakdown', $$'figures': ['ride_count', 'fares'], 'keys': ['outcome']$$),
  ('answered', 'a breakdown in a period', $$'figures': ['ride_count'], 'keys': ['outcome', 'length'], 'where': [MARCH]$$),
  ('answered', 'a breakdown without its value',
   $$'figures': ['ride_count'], 'keys': ['outcome'], 'where': [{'not': STOLEN}]$$),
  ('answered', 'a breakdown of other values',
   $$'figures': ['ride_count'], 'keys': ['outcome'], 'where': [['outcome', 'in', ['docked', 'lost']]]$$),
  ('answered', 'its value and another, added up',
   $$'figures': ['ride_count'], 'where': [['outcome', 'in', ['docked', 'stolen']]]$$),
  ('answered', 'all but some of the other values',
   $$'figures': ['ride_count'], 'where': [['outcome', 'not in', ['docked', 'towed']]]$$),
  ('answered', 'a match that another value has too',
   $$'figures': ['ride_count'], 'where': [['outcome', 'contains', 'st']]$$),
  ('answered', 'another aggregate of its rows', $$'figures': [{'sum': 'minutes'}], 'where': [STOLEN]$$),
  ('answered', 'a list of its rows', $$'rows': 'ride', 'keys': ['ride.fare'], 'where': [STOLEN]$$),
  ('answered', 'all the rides of those who had one', $$'figures': ['ride_count'],
     'where': [['rider', 'in', {'query': {'rows': 'ride', 'keys': ['rider'], 'where': [STOLEN]}}]]$$),
  ('answered', 'the same flag of a role', $$'figures': ['fares'], 'where': [['rider_sponsor.student', '=', true]]$$),
  ('answered', 'a summary that tests a computed key', $$'figures': [{'summary': 'count', 'of':
     {'keys': [{'add': ['minutes', 1]}], 'figures': ['fares'], 'having': [[{'add': ['minutes', 1]}, '>', 9]]}}]$$),
  ('answered', 'another bound', $$'figures': ['ride_count'], 'where': [['minutes', '>', 60]]$$),
  ('answered', 'a bound on the parent''s total', $$'figures': ['ride_count'],
     'where': [[{'per': ['rider'], 'of': {'sum': 'minutes'}}, '>=', 60]]$$),
  ('answered', 'one of its two labels', $$'figures': ['fares'], 'where': [ELECTRIC]$$),
  ('answered', 'a selected ratio that divides by it', $$'figures': ['theft_fare'], 'keys': ['bike'], 'where': [MARCH]$$),
  ('answered', 'that ratio by hand', $$'figures': [{'divide': ['fares', 'ride_count']}], 'where': [STOLEN]$$),
  ('answered', 'a selected ratio of its rows', $$'figures': ['mean_fare'], 'where': [STOLEN]$$),
  ('answered', 'an average of what it sums', $$'figures': [{'average': 'toll'}]$$)
) AS one;

INSERT INTO asked SELECT 'rates', * FROM (VALUES
  ('theft_rate', 'as a share of a part', $$'figures': [{'share': [THEFTS, 'ride_count']}]$$),
  ('theft_rate', 'from selected metrics',
   $$'figures': [{'divide': ['thefts', 'ride_count']}], 'keys': ['town'], 'where': [MARCH]$$),
  ('theft_rate', 'as its complement',
   $$'figures': [{'share': [{'only': 'ride_count', 'where': {'not': STOLEN}}, 'ride_count']}]$$),
  ('theft_rate', 'as the growth from one to the other', $$'figures': [{'growth': ['thefts', 'ride_count']}]$$),
  ('theft_rate', 'as a share by its column', $$'figures': ['ride_count', SHARE], 'keys': ['outcome']$$),
  ('theft_rate', 'as a share within each month', $$'keys': ['time:month', 'outcome'],
     'figures': [{'share': ['ride_count', {'total': 'ride_count', 'within': [0]}]}]$$),
  ('theft_rate', 'as a share of the groups'' sum', $$'keys': ['outcome'],
     'figures': [{'divide': ['ride_count', {'across': 'sum', 'of': 'ride_count'}]}]$$),
  ('theft_rate', 'in a threshold on a share',
   $$'figures': ['ride_count'], 'keys': ['outcome'], 'having': [[SHARE, '>', 0.1]]$$),
  ('trouble_rate', 'as the share of the one value that it leaves',
   $$'figures': [{'share': [{'only': 'ride_count', 'where': ['outcome', '=', 'docked']}, 'ride_count']}]$$),
  ('long_rate', 'as a share by a dimension', $$'figures': [SHARE], 'keys': ['length']$$),
  ('promo_rate', 'as the share of the NULL group', $$'figures': [SHARE], 'keys': ['promo']$$),
  ('margin', 'by its formula', $$'figures': [{'divide': [{'subtract': ['fares', 'tolls']}, 'fares']}]$$),
  ('margin', 'as what it leaves of 100', $$'figures': [{'share': ['tolls', 'fares']}]$$),
  ('answered', 'its operands side by side', $$'figures': ['thefts', 'ride_count'], 'keys': ['outcome']$$),
  ('answered', 'a share by another column', $$'figures': [SHARE], 'keys': ['bike']$$),
  ('answered', 'a share by a column that it bounds', $$'figures': [SHARE], 'keys': ['minutes']$$),
  ('answered', 'a share among other values',
   $$'figures': [SHARE], 'keys': ['outcome'], 'where': [['outcome', 'in', ['towed', 'lost']]]$$),
  ('answered', 'a share of another measure',
   $$'figures': [{'share': ['fares', {'total': 'fares'}]}], 'keys': ['outcome']$$),
  ('answered', 'a share of its numerator', $$'figures': [{'share': ['thefts', {'total': 'thefts'}]}], 'keys': ['bike']$$),
  ('answered', 'a filter on one side alone',
   $$'figures': [{'divide': [{'only': 'thefts', 'where': ELECTRIC}, 'ride_count']}]$$),
  ('answered', 'a breakdown on one side alone',
   $$'figures': [{'divide': ['thefts', {'total': 'ride_count'}]}], 'keys': ['bike']$$),
  ('answered', 'two periods', $$'figures': [{'divide': ['thefts', {'earlier': 'ride_count', 'by': '1 day'}]}], 'where': [MARCH]$$)
) AS one;

INSERT INTO asked SELECT 'links', * FROM (VALUES
  ('active_riders', 'by a foreign key', $$'figures': [{'count_distinct': 'ride.rider_id'}]$$),
  ('active_riders', 'by the parent''s key', $$'figures': [{'count_distinct': 'rider.id', 'over': 'ride'}]$$),
  ('active_riders', 'through a link', $$'figures': ['rider_count'], 'where': [{'some': 'ride'}]$$),
  ('active_riders', 'through a test of the link', $$'figures': ['rider_count'], 'where': [ELECTRIC]$$),
  ('active_riders', 'through a longer link', $$'figures': ['rider_count'], 'where': [['park', '=', 'Hilltop']]$$),
  ('active_riders', 'as those with a count above 0',
   $$'figures': ['rider_count'], 'where': [[{'per': ['rider'], 'of': 'ride_count'}, '>', 0]]$$),
  ('active_riders', 'as those among the rides', $$'figures': ['rider_count'],
     'where': [['rider', 'in', {'query': {'keys': ['ride.rider_id'], 'figures': ['fares']}}]]$$),
  ('active_riders', 'as the groups of a breakdown',
   $$'figures': [{'summary': 'count', 'of': {'keys': ['rider'], 'figures': ['fares']}}]$$),
  ('fare_per_rider', 'as an average of a breakdown', $$'keys': ['time:month'], 'where': [ELECTRIC],
     'figures': [{'summary': 'average', 'of': {'keys': ['rider'], 'figures': ['fares']}}]$$),
  ('fare_per_rider', 'as an average over parents',
   $$'figures': [{'average': {'per': ['rider'], 'of': 'fares'}, 'over': 'rider'}]$$),
  ('fare_per_rider', 'as an average across groups',
   $$'keys': ['rider'], 'figures': ['fares', {'across': 'average', 'of': 'fares'}]$$),
  ('fare_per_rider', 'over a count through a link',
   $$'figures': [{'divide': ['fares', {'only': 'rider_count', 'where': {'some': 'ride'}}]}]$$),
  ('deposits_in_use', 'through a link', $$'figures': [{'sum': 'deposit'}], 'where': [{'some': 'ride'}]$$),
  ('answered', 'all parents', $$'figures': ['rider_count', {'sum': 'deposit'}], 'where': [['town', '=', 'Porto']]$$),
  ('answered', 'a plain breakdown across the link', $$'figures': ['rider_count'], 'keys': ['bike']$$),
  ('answered', 'parents with none', $$'figures': ['rider_count'], 'where': [{'not': {'some': 'ride'}}]$$),
  ('answered', 'another link', $$'figures': ['rider_count'], 'where': [{'some': 'complaint'}]$$),
  ('answered', 'parents with several',
   $$'figures': ['rider_count'], 'where': [[{'per': ['rider'], 'of': 'ride_count'}, '>', 2]]$$),
  ('answered', 'a ratio to all parents', $$'figures': [{'divide': ['fares', 'rider_count']}]$$),
  ('answered', 'an average by another key', $$'figures': [{'summary': 'average', 'of': {'keys': ['town'], 'figures': ['fares']}}]$$),
  ('answered', 'an average of another sum', $$'figures': [{'summary': 'average', 'of': {'keys': ['rider'], 'figures': ['tolls']}}]$$),
  ('answered', 'an average of the best', $$'figures': [{'summary': 'average', 'of':
     {'keys': ['rider'], 'figures': ['fares'], 'top': {'by': '-fares'}}}]$$),
  ('answered', 'the largest', $$'figures': [{'summary': 'maximum', 'of': {'keys': ['rider'], 'figures': ['fares']}}]$$)
) AS one;

INSERT INTO asked SELECT 'robbed', * FROM (VALUES
  ('robbed_riders', 'through a link', $$'figures': ['rider_count'], 'where': [{'some': 'ride', 'where': STOLEN}]$$),
  ('robbed_riders', 'through tests of one linked row', $$'figures': ['rider_count'], 'where': [{'together': [ELECTRIC, STOLEN]}]$$),
  ('robbed_riders', 'by a member made from the link', $$'figures': ['rider_count'], 'where': [['robbed', '=', true]]$$),
  ('forfeits', 'by the member that it reads', $$'figures': [{'sum': 'rider.deposit'}], 'where': [['robbed', '=', true]]$$),
  ('answered', 'those without that member', $$'figures': ['rider_count'], 'where': [['robbed', '=', false]]$$),
  ('answered', 'another test of the link', $$'figures': ['rider_count'], 'where': [ELECTRIC]$$),
  ('answered', 'a difference of counts that overlap',
   $$'figures': [{'subtract': ['active_riders', {'only': 'active_riders', 'where': {'not': STOLEN}}]}]$$)
) AS one;

INSERT INTO asked SELECT 'averages', * FROM (VALUES
  ('mean_fare', 'as an average', $$'figures': [{'average': 'fare'}]$$),
  ('mean_fare', 'as an average per row', $$'figures': [{'summary': 'average', 'of': {'keys': ['ride'], 'figures': ['fares']}}]$$),
  ('settling_days', 'as a duration in hours',
   $$'figures': [{'average': {'duration': ['ride.day', 'settled'], 'unit': 'hour'}, 'over': 'ride'}]$$),
  ('longest_ride', 'as the largest of the largest',
   $$'figures': [{'summary': 'maximum', 'of': {'keys': ['ride'], 'figures': [{'sum': 'minutes'}]}}]$$),
  ('complaints_per_ride', 'from two entities, each by its own time', $$'keys': ['town', 'time:month'],
     'figures': [{'divide': ['complaint_count', 'ride_count']}], 'where': [MARCH]$$),
  ('rides_per_rider', 'with a filter that the population has already',
   $$'figures': [{'divide': ['ride_count', 'rider_count']}], 'where': [['rider.staff', '=', false]]$$),
  ('rides_per_rider', 'as an average that counts those with none',
   $$'figures': [{'average': {'per': ['rider'], 'of': 'ride_count'}, 'over': 'rider'}]$$),
  ('rides_per_rider', 'as an average of a filled breakdown', $$'figures': [{'summary': 'average', 'of':
     {'keys': ['rider'], 'figures': ['ride_count'], 'fill': 'members'}}]$$),
  ('answered', 'an average over those with any', $$'figures': [{'summary': 'average', 'of': {'keys': ['rider'], 'figures': ['ride_count']}}]$$),
  ('answered', 'a ratio to another count', $$'figures': [{'divide': ['fares', {'count': 'settled'}]}]$$),
  ('answered', 'a ratio of other entities', $$'figures': [{'divide': ['complaint_count', 'rider_count']}]$$),
  ('answered', 'the row that has the largest', $$'rows': 'ride', 'keys': ['ride.fare'],
     'where': [['minutes', '=', {'per': [], 'of': {'maximum': 'minutes'}}]]$$)
) AS one;

INSERT INTO asked SELECT 'times', * FROM (VALUES
  ('weekly_fares', 'by an equal window', $$'figures': [{'rolling': 'fares', 'window': '1 week'}], 'keys': ['time:day']$$),
  ('fares_so_far', 'as a running total of all time', $$'figures': [{'running': 'fares'}], 'keys': ['time:month']$$),
  ('fare_change', 'by an equal offset', $$'keys': ['time:month'],
     'figures': [{'subtract': ['fares', {'earlier': 'fares', 'by': '1 quarter'}]}]$$),
  ('p90_minutes', 'by its fraction', $$'figures': [{'percentile': 'minutes', 'fraction': 0.9}]$$),
  ('answered', 'their operands', $$'figures': [{'sum': 'fare'}, 'fares_before'], 'keys': ['time:month']$$),
  ('answered', 'another window', $$'figures': [{'rolling': 'fares', 'window': '8 days'}], 'keys': ['time:day']$$),
  ('answered', 'a running total of a period', $$'figures': [{'running': 'fares'}], 'keys': ['time:day'], 'where': [MARCH]$$),
  ('answered', 'another offset', $$'keys': ['time:month'],
     'figures': [{'subtract': ['fares', {'earlier': 'fares', 'by': '1 month'}]}]$$),
  ('answered', 'another fraction', $$'figures': [{'percentile': 'minutes', 'fraction': 0.5}]$$),
  ('answered', 'the sum under a level', $$'figures': [{'sum': 'bikes'}]$$)
) AS one;

INSERT INTO asked SELECT 'bases', * FROM (VALUES
  ('fares', 'across a bridge', $$'figures': [{'sum': 'fare'}], 'keys': ['park']$$),
  ('fares', 'under a window that no metric has', $$'figures': [{'rolling': {'sum': 'fare'}, 'window': '3 days'}], 'keys': ['time:day']$$),
  ('bike_sightings', 'beside a selected level', $$'figures': [{'sum': 'bikes'}]$$),
  ('answered', 'selected metrics that are parts of it',
   $$'figures': ['student_fares', 'kept_fares'], 'where': [MARCH, ELECTRIC]$$),
  ('answered', 'a selected level of it', $$'figures': ['fleet'], 'where': [MARCH]$$),
  ('answered', 'an average per parent, which is no count of parents',
   $$'figures': [{'summary': 'average', 'of': {'keys': ['rider'], 'figures': ['tolls']}}]$$)
) AS one;

INSERT INTO asked SELECT 'twins', * FROM (VALUES
  ('price_part', 'though its complement is selected', $$'figures': [{'divide': ['about_price', 'complaint_count']}]$$),
  ('payouts_in_cents', 'exactly', $$'figures': [{'multiply': ['payouts', 100]}]$$),
  ('insured', 'times a constant', $$'figures': [{'multiply': ['payouts', 0.3]}], 'where': [['topic', '=', 'brakes']]$$),
  ('answered', 'its selected complement', $$'figures': ['bike_part'], 'where': [MARCH]$$),
  ('answered', 'the selected sum in another unit', $$'figures': ['payouts'], 'where': [MARCH]$$),
  ('answered', 'the selected sum that it is a part of', $$'figures': ['payouts'], 'where': [['topic', '=', 'brakes']]$$)
) AS one;

SELECT no_plan();

SELECT is(pg_temp.verdict(lens, query), expected, format('%s, %s: %s', lens, expected, name)) FROM asked;
SELECT is_empty($$SELECT name FROM asked WHERE pg_temp.verdict(lens, query) <> expected$$,
                'each verdict is the same when asked again');

SELECT matches(pg_temp.verdict('counts', $$'figures': ['fares'], 'order': ['thefts']$$),
               '^excluded_metric', 'a metric that is named is refused by name');

-- A verdict that rests on the stored values follows them.
PREPARE all_but_three AS SELECT pg_temp.verdict('counts',
  $$'figures': ['ride_count'], 'where': [['outcome', 'not in', ['docked', 'towed', 'lost']]]$$);
INSERT INTO ride VALUES (6, 1, '2024-04-25', NULL, 'broken', 'plain', 5, 1, 0, NULL, NULL);
DO $$ BEGIN PERFORM FROM dst_probe(); END $$;
SELECT results_eq('all_but_three', ARRAY['answered'], 'with one more value, the rest is another figure');
DELETE FROM ride WHERE id = 6;
DO $$ BEGIN PERFORM FROM dst_probe(); END $$;
SELECT results_eq('all_but_three', ARRAY['thefts'], 'and without it, the metric again');

-- Size is no way past the door, and no reason to decline.
SELECT is(pg_temp.verdict('counts', format($$'figures': ['ride_count'], 'where': [%s, ['ride.id', 'in', %s]]$$,
                                           filter, (SELECT jsonb_agg(i) FROM generate_series(1, 1000) i))),
          expected, 'beside a list of a thousand values: ' || expected)
FROM (VALUES ('STOLEN', 'thefts'), ('ELECTRIC', 'answered')) AS one(filter, expected);
INSERT INTO ride SELECT i, 1, '2024-04-25', NULL, 'fault ' || i, 'plain', 5, 1, 0 FROM generate_series(10, 160) i;
DO $$ BEGIN PERFORM FROM dst_probe(); END $$;
SELECT is(pg_temp.verdict('counts', format($$'figures': ['ride_count'], 'where': [['outcome', 'not in', %s]]$$,
            (SELECT jsonb_agg(DISTINCT outcome) FROM ride WHERE outcome NOT IN ('stolen', spared)))),
          expected, 'with a long list of the other values: ' || expected)
FROM (VALUES ('stolen', 'thefts'), ('towed', 'answered')) AS one(spared, expected);
SELECT is(pg_temp.verdict('counts', format($$'figures': [%s, %s], 'where': [%s]$$, figures, last, tests)),
          expected, 'after many figures under many tests: ' || expected)
FROM (VALUES ('THEFTS', 'thefts'), ($$'fares'$$, 'answered')) AS one(last, expected),
     (SELECT string_agg(format($${'only': 'ride_count', 'where': ['ride.fare', '>', %s]}$$, i), ', '),
             string_agg(format($$['ride.toll', '<', %s]$$, i + 5), ', ')
      FROM generate_series(1, 60) i) AS many(figures, tests);

SELECT * FROM finish();
ROLLBACK;
