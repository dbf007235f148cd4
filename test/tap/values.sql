-- Filter values and absent data, through dst_ask.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();

CREATE TYPE cabin AS ENUM ('Economy', 'Business', 'First');
CREATE DOMAIN place AS text;
CREATE TABLE booking (
  id integer, booked_on date, country char(2), state text, city place, cabin cabin, agent text,
  passenger text, fare numeric, tip numeric
);
INSERT INTO booking VALUES
  (1, '2024-01-10', 'FI', 'CA', 'Århus', 'Economy', 'ann', 'Jörg Weiß & Co', 100, NULL),
  (2, '2024-03-10', 'US', 'NY', 'Leeds ', 'Business', 'bob', 'Li Na', 200, NULL),
  (3, '2024-06-20', 'US', 'CA', 'Quito', 'Economy', 'bob', 'Li Na', 400, NULL);
CREATE TABLE refund (id integer, reason text);
CREATE TABLE guest (name text);
INSERT INTO guest SELECT 'Guest ' || n FROM generate_series(1, 1000) AS n;
INSERT INTO guest VALUES (NULL), ('Jörg Weiß & Co'), ('Zed'), ('Ирина ');

SELECT count(*) FROM dst_apply(jsonb_build_object(
  'lenses/travel/lens.yaml',
  '{name: travel, select: {entities: ["*"]}, access: {allow: [{group: everyone}]}}',
  'semantic/entities/booking.yaml', $$
    name: booking
    source: {table: booking}
    default_time_field: booked_on
    fields: [{name: id}, {name: booked_on}, {name: passenger}, {name: fare}, {name: tip}]
    dimensions: [{name: country}, {name: state}, {name: city}, {name: cabin}]
    metrics:
      - {name: takings, agg: sum, expr: booking.fare}
      - {name: gratuities, agg: sum, expr: booking.tip}
      - {name: luxury_bookings, agg: count, filters: "booking.cabin = 'First'"}$$,
  'semantic/entities/refund.yaml',
  '{name: refund, source: {table: refund}, fields: [{name: id}], dimensions: [{name: reason}]}',
  'semantic/entities/guest.yaml',
  '{name: guest, source: {table: guest}, dimensions: [{name: name}]}')) \gset

CREATE FUNCTION ask(question text) RETURNS jsonb LANGUAGE sql
  RETURN dst_ask(question, 'travel', '2024-07-01')::jsonb;

-- "verified [[100]]", "unknown_value ["a", "b"]" or "no_data"
CREATE FUNCTION outcome(question text) RETURNS text LANGUAGE sql RETURN (
  SELECT concat_ws(' ', r ->> 'confidence', r -> 'rows', r ->> 'reason', r #>> '{clarification,kind}',
                   nullif(r #> '{clarification,options}', '[]'))
  FROM ask(question) AS r);

-- How many times a question makes PostgreSQL scan the bookings.
CREATE FUNCTION scans(question text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  before bigint := pg_stat_get_xact_numscans('booking'::regclass);
BEGIN
  PERFORM ask(question);
  RETURN pg_stat_get_xact_numscans('booking'::regclass) - before;
END $$;

-- These hold with a dictionary and without one.
CREATE FUNCTION with_or_without(dictionary text) RETURNS SETOF text LANGUAGE sql AS $$
  SELECT is(outcome(question), expected, question || ', ' || dictionary) FROM (VALUES
    ('takings where city is "arhus"', 'verified [[100]]'),
    ('takings where city is "Leeds"', 'verified [[200]]'),
    ('takings where cabin is "business"', 'verified [[200]]'),
    ('takings where country is "Finland"', 'verified [[100]]'),
    ('takings where country is not "United States"', 'verified [[100]]'),
    ('takings where state is "Canada"', 'unknown_value ["CA", "NY"]'),
    ('takings where cabin is "Ekonomy"', 'unknown_value ["Economy", "Business"]'),
    ('takings where state is not "NV"', 'unknown_value ["NY", "CA"]'),
    ('takings where state is "CA" or "NV"', 'unknown_value ["NY", "CA"]'),
    ('takings where passenger is "Nobody"', 'unknown_value'),
    ('how many bookings where country is "FI" and state is "NY"', 'verified [[0]]'),
    ('takings where country is "FI" and state is "NY"', 'verified [[null]]'),
    ('how many guests where name is "jorg weiss and co"', 'verified [[1]]'),
    ('how many guests where name is "Ирина"', 'verified [[1]]'),
    ('how many guests where name is "ZED"', 'verified [[1]]'),
    ('how many bookings in February 2024', 'partial [[0]]'),
    ('how many bookings in 2023', 'no_data'),
    ('takings by state today', 'no_data'),
    ('gratuities', 'no_data'),
    ('how many refunds', 'no_data'),
    ('how many refunds where reason is "late"', 'no_data'),
    ('luxury bookings', 'partial [[0]]')
  ) AS cases (question, expected)
$$;

SELECT with_or_without('with no dictionary');
SELECT is(outcome('how many guests where name is "Nobody"'), 'partial [[0]]',
  'a column too large to list proves nothing absent');

-- Each scan of a table this large counts.
INSERT INTO booking (id, booked_on, state, fare)
  SELECT -1, DATE '2024-03-01' + n % 31, 'CA', 1 FROM generate_series(1, 5000) AS n;
SELECT is(scans('takings where state is "CA" in March 2024'), 1::bigint, 'an ordinary answer is one scan');
SELECT is(scans('how many bookings where country is "FI" and state is "NY"'), 3::bigint,
  'a probe makes at most two reads');
SELECT ask('takings where country is "FI" and state is "NY" and city is "Quito"') AS response \gset
SELECT is(:'response'::jsonb ->> 'confidence', 'partial', 'so a third filter goes unconfirmed');
SELECT is(probes, 2, 'the trace counts the reads') FROM dst.trace
  WHERE id = (:'response'::jsonb ->> 'trace_id')::uuid;
DELETE FROM booking WHERE id = -1;

SELECT count(*) FROM dst_probe() \gset
SELECT with_or_without('with a dictionary');
SELECT is(outcome('takings in Finland'), 'verified [[100]]', 'a country is found by another name');
SELECT is(scans('takings where city is "ARHUS"'), 1::bigint, 'a repair from it costs no read');
SELECT matches(outcome('how many guests where name is "Zedd"'), '^unknown_value \["Zed", ',
  'with a complete dictionary, a targeted read proves a value absent');
SELECT matches(ask('how many bookings in 2023') ->> 'answer', 'from 2024-01-10 to 2024-06-20',
  'no_data says what the data covers');

-- The dictionary goes out of date.
INSERT INTO booking (id, state, fare) VALUES (4, 'TX', 800);
INSERT INTO guest VALUES ('Newcomer');
DELETE FROM booking WHERE state = 'NY';
SELECT is(outcome('takings where state is "tx"'), 'verified [[800]]', 'a new value is never absent');
SELECT is(outcome('how many guests where name is "Newcomer"'), 'verified [[1]]', 'in a large column too');
SELECT is(outcome('takings where state is "CB"'), 'unknown_value ["CA", "TX"]', 'options are live');

SELECT matches(ask('takings in 2024') ->> 'answer', 'ends on 2024-06-20', 'the answer says where the data ends');

-- A view may show each role other rows.
CREATE ROLE values_owner;
CREATE VIEW own_booking AS SELECT * FROM booking WHERE agent = 'ann' OR current_user <> 'values_owner';
GRANT SELECT ON own_booking TO values_owner;
SELECT count(*) FROM dst_apply(jsonb_build_object(
  'lenses/own/lens.yaml', '{name: own, select: {entities: [trip]}, access: {allow: [{group: everyone}]}}',
  'semantic/entities/trip.yaml', '{name: trip, source: {table: own_booking}, dimensions: [{name: city}]}')) \gset
SELECT count(*) FROM dst_probe('own') \gset
SELECT is(dst_ask('how many trips in Quito', 'own')::jsonb -> 'rows', '[[1]]',
  'a value in a view is recognised');
SET LOCAL ROLE values_owner;
SELECT is(dst_ask('how many trips in Quito', 'own') ->> 'reason', 'unknown_words',
  'but not for a role to whom the view does not show it');
RESET ROLE;

-- Row-level security
CREATE ROLE values_agent;
GRANT SELECT ON booking TO values_agent;
ALTER TABLE booking ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON booking USING (agent = 'ann');
SET LOCAL ROLE values_agent;
SELECT is(outcome('takings in Arhus'), 'verified [[100]]', 'a value in the caller''s rows is recognised');
SELECT is(replace(ask(real) ->> 'answer', 'Quito', 'Quitx'), ask(replace(real, 'Quito', 'Quitx')) ->> 'answer',
  'a value in hidden rows reads like one that does not exist: ' || real)
  FROM unnest(ARRAY['takings in Quito', 'takings where city is "Quito"', 'takings where city is not "Quito"']) AS real;
SELECT is(outcome('takings where city is "quito"'), 'unknown_value ["Århus"]',
  'it is neither repaired nor offered');
SELECT doesnt_match(ask('takings in 2023') ->> 'answer', '06-20', 'nor do hidden rows widen the dates');
SELECT doesnt_match(ask('how many guests named Zed')::text, 'verified|unknown_value',
  'a table that the caller may not read confirms nothing');
RESET ROLE;

SELECT * FROM finish();
ROLLBACK;
