-- The guards hold for each way of composing a request, and refuse no more than they must.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();
SET client_min_messages = error;

CREATE TYPE berth AS ENUM ('small', 'medium', 'large');
CREATE TABLE ship (id int PRIMARY KEY, name text, berth berth, class text, crew int, wage int);
CREATE TABLE voyage (id int PRIMARY KEY, ship_id int, sailed_on date, port text, dues int, paid_on date);
CREATE TABLE repair (id int PRIMARY KEY, ship_id int, done_on date);
CREATE TABLE fine (id int PRIMARY KEY, ship_id int);
CREATE TABLE offer (id int PRIMARY KEY, ship_id int, bid int, seen timestamptz, is_fresh bool);
CREATE TABLE harbour_day (day date PRIMARY KEY, season date);
INSERT INTO ship VALUES (1, 'Aino', 'small', 'economy', 2000000000, 5), (2, 'Beda', 'medium', 'comfort', 3, 6),
  (3, 'Cora', 'large', 'luxury', 4, 7);
-- A voyage each day of 2024, and a repair each day of its second half.
INSERT INTO voyage SELECT n, 1 + n % 3, date '2024-01-01' + n, (ARRAY['Kemi', 'Oulu'])[1 + n % 2], 100
  FROM generate_series(0, 365) AS n;
INSERT INTO repair SELECT n, 1, date '2024-07-01' + n FROM generate_series(0, 183) AS n;
INSERT INTO offer VALUES (1, 1, 500, now(), false), (2, 2, 10, now(), true);
INSERT INTO harbour_day SELECT date '2024-01-01' + n, date '2024-01-01' + n / 91 * 91 FROM generate_series(0, 181) AS n;

SELECT count(*) FROM dst_apply(jsonb_build_object(
  'semantic/entities/ship.yaml', $$
name: ship
source: {table: ship}
internal: [wage]
fields: [{name: id}, {name: crew}, {name: wage}]
dimensions: [{name: name}, {name: berth}, {name: class, order: [economy, comfort, luxury]}]
metrics: [{name: ships, agg: count}]
$$,
  'semantic/entities/voyage.yaml', $$
name: voyage
source: {table: voyage}
default_time_field: sailed_on
fields: [{name: ship_id}, {name: sailed_on}, {name: dues}, {name: paid_on}]
dimensions: [{name: port}]
metrics:
  - {name: voyages, agg: count}
  - {name: paid, agg: sum, expr: voyage.dues, unit: cents, currency: EUR}
  - {name: recent, type: cumulative, of: voyages, window: 30 days}
  - {name: this_season, type: cumulative, of: voyages, to_date: season}
  - {name: payments, agg: count, agg_time_field: paid_on}
  - {name: upkeep, type: ratio, numerator: repairs, denominator: voyages}
$$,
  'semantic/entities/repair.yaml', '{name: repair, source: {table: repair}, default_time_field: done_on,
     fields: [{name: ship_id}, {name: done_on}], metrics: [{name: repairs, agg: count}]}',
  'semantic/entities/fine.yaml', '{name: fine, source: {table: fine}, fields: [{name: ship_id}],
     metrics: [{name: fines, agg: count}]}',
  'semantic/entities/offer.yaml', '{name: offer, source: {table: offer}, fields: [{name: ship_id}, {name: bid}],
     freshness: {column: seen, row_flag: is_fresh, stale_rows: hide}}',
  'semantic/entities/harbour_day.yaml', '{name: harbour_day, source: {table: harbour_day}}',
  'lenses/port/lens.yaml', '{name: port, select: {entities: ["*"]},
     calendar: {table: {entity: harbour_day, day: day, grains: {season: season}}}}')
  || (SELECT jsonb_object_agg(format('semantic/relationships/%s.yaml', child),
        format('{left: %s, right: ship, on: %1$s.ship_id = ship.id}', child))
      FROM unnest(ARRAY['voyage', 'repair', 'fine', 'offer']) AS child));

CREATE FUNCTION request(request text) RETURNS jsonb LANGUAGE sql AS $$
  SELECT dst_query(request::jsonb, 'port', '2025-03-01 12:00Z')::jsonb
$$;
-- The grade and the last figure of the first row, or else why there is none.
CREATE FUNCTION outcome(request text) RETURNS text LANGUAGE sql AS $$
  SELECT CASE r ->> 'status' WHEN 'answered' THEN concat_ws(' ', r ->> 'confidence', trim_scale((r #>> '{rows,0,-1}')::numeric))
    ELSE coalesce(r ->> 'reason', r ->> 'status') END
  FROM request(request) AS r
$$;

SELECT is(outcome(request), expected, what) FROM (VALUES
  ('a stale row does not decide a negation', 'partial 3',
   '{"metrics": ["ships"], "where": [{"not": ["offer.bid", ">", 100]}]}'),
  ('nor a figure per row', 'partial 0',
   '{"query": {"figures": ["ships"], "where": [[{"per": ["ship"], "of": {"maximum": "offer.bid"}}, ">", 100]]}}'),
  ('a test of the row itself still narrows the look for stale ones', 'verified 1',
   '{"metrics": ["ships"], "where": [["name", "=", "Beda"], {"not": ["offer.bid", ">", 100]}]}'),

  ('a ratio of data that cover different days is doubted', 'partial 0',
   '{"metrics": ["upkeep"], "group_by": ["time:quarter"]}'),
  ('and not where both cover the period', 'verified 1',
   '{"metrics": ["upkeep"], "where": [["time", "during", "2024-08-01/2024-11-30"]]}'),
  ('an empty table beside another is no plain zero', 'partial 0', '{"metrics": ["voyages", "fines"]}'),
  ('a zero of a table with rows is', 'verified 0',
   '{"metrics": ["voyages", "repairs"], "where": [["name", "=", "Beda"]]}'),
  ('a window that the data hardly fills is doubted', 'partial 5',
   '{"metrics": ["recent"], "where": [["time", "during", "2024-01-01/2024-01-05"]]}'),
  ('a full one is not', 'verified 30', '{"metrics": ["recent"], "where": [["time", "during", "May 2024"]]}'),

  ('a period inside a figure per row is checked', 'partial 3', '{"query": {"figures": ["ships"], "where":
     [[{"per": ["ship"], "of": {"only": "voyages", "where": ["time", "during", "February 2025"]}}, "=", 0]]}}'),
  ('and passes where there is data', 'verified 3', '{"query": {"figures": ["ships"], "where":
     [[{"per": ["ship"], "of": {"only": "voyages", "where": ["time", "during", "May 2024"]}}, ">", 0]]}}'),
  ('so is one among other choices', 'partial 183',
   '{"metrics": ["voyages"], "where": [{"any": [["time", "during", "February 2025"], ["port", "=", "Kemi"]]}]}'),

  ('a calendar table must reach as far as the data', 'no_data', '{"metrics": ["voyages"], "group_by": ["time:season"]}'),
  ('or as the period', 'verified 91',
   '{"metrics": ["voyages"], "group_by": ["time:season"], "where": [["time", "during", "2024-01-01/2024-06-30"]]}'),
  ('for a figure to date too', 'no_data', '{"metrics": ["this_season"]}'),
  ('which starts with the table''s period', 'verified 10',
   '{"metrics": ["this_season"], "where": [["time", "during", "2024-04-10/2024-04-10"]]}'),
  ('its periods are not months', 'not_expressible', '{"query": {"keys": ["time:season"], "figures":
     ["voyages", {"earlier": "voyages", "by": "1 quarter"}], "where": [["time", "during", "2024-01-01/2024-06-30"]]}}'),

  ('an enum compares in its own order', 'verified 2', '{"metrics": ["ships"], "where": [["berth", ">=", "Medium"]]}'),
  ('and so does a dimension with one', 'verified 1', '{"metrics": ["ships"], "where": [["class", "<", "comfort"]]}'),
  ('what is not in the order has no rank', 'not_expressible', '{"metrics": ["ships"], "where": [["berth", ">", "huge"]]}'),
  ('the alphabet gives no maximum there', 'not_expressible', '{"query": {"figures": [{"maximum": "ship.class"}]}}'),
  ('an enum can equal a text', 'verified 0',
   '{"query": {"figures": ["ships"], "where": [["ship.berth", "=", {"field": "ship.class"}]]}}'),

  ('a value that is compared with a last one is repaired', 'verified 2', '{"query": {"figures": ["ships"], "where":
     [[{"per": ["ship"], "of": {"last": "voyage.port", "by": "voyage.sailed_on"}}, "=", "oulu"]]}}'),
  ('an internal member is no filter by way of a figure', 'not_expressible',
   '{"query": {"figures": ["ships"], "where": [[{"per": ["ship"], "of": {"maximum": "ship.wage"}}, ">", 5]]}}'),
  ('though it can be measured', 'verified 7', '{"query": {"figures": [{"maximum": "ship.wage"}]}}'),
  ('a test of one entity is not put on its sibling', 'not_expressible',
   '{"metrics": ["upkeep"], "where": [["port", "=", "Kemi"]]}'),
  ('a hidden figure that cannot be computed is declined', 'not_expressible', '{"query": {"keys": ["time:month"], "top":
     {"by": {"running": {"summary": "maximum", "of": {"keys": ["ship"], "figures": ["voyages"]}}}}}}'),
  ('one that can is answered', 'verified 3', '{"query": {"figures":
     [{"summary": "count", "of": {"keys": ["ship"], "having": [["voyages", ">", 5]]}}]}}'),
  ('integers do not overflow', 'verified 4000000014',
   '{"query": {"figures": [{"sum": {"add": ["ship.crew", "ship.crew"]}, "over": "ship"}]}}')
) AS cases (what, expected, request);

SELECT alike(request('{"metrics": ["paid"]}') ->> 'answer', '%36,600 cents%', 'cents are not shown as euros');
SELECT is(request('{"query": {"figures": [{"only": "voyages", "where": ["port", "=", "Kemi"]}, "voyages"]}}') -> 'columns',
          '["voyages_Kemi", "voyages"]', 'a filtered figure does not take the name of the whole');
SELECT alike(request('{"metrics": ["recent"], "group_by": ["time:week"]}') ->> 'answer', '%data starts on 2024-01-01%',
             'a rolling trend says where the data starts');
SELECT alike(request('{"metrics": ["voyages"], "group_by": ["time:week"], "order_by": ["voyages"], "limit": 1}') ->> 'answer',
             '%data ends on 2024-12-31%', 'and a ranking of buckets where it ends');

INSERT INTO voyage VALUES (400, 1, '2025-02-03', 'Kemi', NULL);
SELECT is(request('{"query": {"keys": ["time:month"], "fill": "buckets", "where": [["time", ">=", "2024-12-01"]],
            "figures": [{"summary": "sum", "of": {"keys": ["ship"], "figures": [{"maximum": "voyage.dues"}]}}]}}') -> 'rows',
          '[["2024-12-01", 300], ["2025-01-01", 0], ["2025-02-01", null]]',
          'a filled summary is 0 with no rows, but unknown where its rows hold no value');
SELECT is(request('{"query": {"keys": ["time:year", "voyage.paid_on"], "where": [["voyage.dues", "is null"]],
            "figures": ["voyages", {"to_date": "payments", "grain": "quarter"}]}}') -> 'rows',
          '[["2025-01-01", null, 1, null]]', 'a figure to date is unknown where any key of its time is');
DELETE FROM voyage WHERE id = 400;

-- Each level has 20 passes, and each pass writes the next level again.
CREATE FUNCTION nested(depth int) RETURNS jsonb LANGUAGE sql AS $$
  SELECT jsonb_build_object('query', jsonb_build_object('keys', '["ship"]'::jsonb,
    'figures', (SELECT jsonb_agg(jsonb_build_object('rolling', 'voyages', 'window', n || ' days')) FROM generate_series(2, 21) AS n),
    'where', CASE WHEN depth = 0 THEN '[["time", "during", "May 2024"]]'
      ELSE jsonb_build_array(jsonb_build_array('ship', 'in', nested(depth - 1))) END))
$$;
SELECT is(request(nested(0)::text) ->> 'status', 'answered', 'many passes are written');
SELECT alike(request(nested(4)::text) ->> 'answer', '%SQL would be too long%', 'but not passes of passes without end');

SELECT * FROM finish();
ROLLBACK;
