-- dst_draft on the awkward parts of a real catalog.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET client_min_messages = error;
SELECT no_plan();

CREATE SCHEMA "Bike Hire";
SET LOCAL search_path = "Bike Hire", public;
CREATE TYPE frame AS ENUM ('steel', 'carbon');
CREATE TABLE "Riders" ("RiderId" int PRIMARY KEY, "FirstName" text, "LastName" text, "PasswordHash" text);
COMMENT ON TABLE "Riders" IS 'People who hire: one row each.';
CREATE TABLE bikes (depot int, "number" int, frame frame, PRIMARY KEY (depot, "number")) PARTITION BY LIST (depot);
COMMENT ON COLUMN bikes.frame IS 'What it is made of.';
CREATE TABLE bikes_1 PARTITION OF bikes FOR VALUES IN (1);
CREATE TABLE trips (rider_id int, depot int, bike int, trip_date date, FOREIGN KEY (depot, bike) REFERENCES bikes)
  PARTITION BY RANGE (trip_date);
CREATE TABLE trips_old PARTITION OF trips FOR VALUES FROM (MINVALUE) TO ('2024-01-01');
CREATE TABLE trips_new PARTITION OF trips DEFAULT;
ALTER TABLE trips_new ADD FOREIGN KEY (rider_id) REFERENCES "Riders";
CREATE VIEW busy_days AS SELECT trip_date AS day, count(*) AS n FROM trips GROUP BY 1;
RESET search_path;

SELECT set_eq($$SELECT name FROM dst_apply(dst_draft('Bike Hire'))$$,
  ARRAY['Bike Hire', 'rider', 'bike', 'trip', 'busy_day', 'trip__rider', 'trip__bike'],
  'tables and views are entities, and partitions lend their keys to their parent');
SELECT alike(dst_draft('Bike Hire') ->> 'semantic/relationships/trip__bike.yaml',
  '%trip.depot = bike.depot AND trip.bike = bike.number%', 'a composite key is one relationship');
SELECT alike(dst_draft('Bike Hire') ->> 'semantic/entities/rider.yaml',
  '%description: "People who hire: one row each."%display: full_name%hide: [PasswordHash]%',
  'a comment, a display and a secret are found');
SELECT results_eq($$SELECT description FROM dst.dimension WHERE name = 'frame'$$, ARRAY['What it is made of.'],
  'an enum is a dimension');
SELECT is_empty('SELECT FROM dst.metric', 'no metric is invented');

SELECT throws_ok($$SELECT dst_draft('bike hire')$$, '42704', NULL, 'the schema must exist');
SELECT throws_ok($$SELECT dst_draft('public')$$, '55000', NULL, 'an extension''s views are not drafted');

CREATE ROLE draft_author;
GRANT EXECUTE ON FUNCTION dst_draft TO draft_author;
GRANT USAGE ON SCHEMA "Bike Hire" TO draft_author;
GRANT SELECT ON "Bike Hire".trips TO draft_author;
SET ROLE draft_author;
SELECT set_eq($$SELECT jsonb_object_keys(dst_draft('Bike Hire'))$$,
  ARRAY['lenses/Bike Hire/lens.yaml', 'semantic/entities/trip.yaml'], 'a draft has only what its author can read');
RESET ROLE;

SELECT * FROM finish();
ROLLBACK;
