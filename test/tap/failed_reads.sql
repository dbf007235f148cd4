-- A side query that fails has not found nothing. Here every read that the query itself does not
-- filter meets a row that raises an error.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();
SET client_min_messages = error;

CREATE TABLE stored (id int, sent_on date, sender text, grams int, divisor int);
INSERT INTO stored VALUES (1, '2024-01-05', 'Ada Lind', 10, 1), (2, '2024-03-05', 'Bo Ek', 20, 1),
                          (3, '2024-06-05', 'Cy Moe', 30, 1);
CREATE FUNCTION is_sound(divisor int) RETURNS boolean LANGUAGE plpgsql IMMUTABLE COST 1e6
  AS $$ BEGIN RETURN 1 / divisor = 1; END $$;
CREATE VIEW parcel AS SELECT id, sent_on, sender, grams FROM stored WHERE is_sound(divisor);
SELECT FROM dst_apply(jsonb_build_object(
  'semantic/entities/parcel.yaml', '{name: parcel, source: {table: parcel}, default_time_field: sent_on,
     fields: [{name: id}, {name: sent_on}, {name: grams}], dimensions: [{name: sender}],
     metrics: [{name: mass, agg: sum, expr: parcel.grams}]}',
  'lenses/post/lens.yaml', '{name: post, select: {entities: [parcel]}}'));

-- The grade or the reason, and the checks that failed.
CREATE FUNCTION outcome(question text, lens text DEFAULT 'post') RETURNS text LANGUAGE sql AS $$
  SELECT concat_ws(': ', coalesce(r ->> 'confidence', r ->> 'reason', r #>> '{clarification,kind}'),
                   jsonb_path_query_first(r, '$.checks[*] ? (@.status == "fail").reason') #>> '{}')
  FROM to_jsonb(dst_ask(question, lens, '2024-07-10')) AS r
$$;

CREATE TABLE expected (question text, sound text, broken text);
INSERT INTO expected VALUES
  ('how many parcels have grams over 99', 'verified', 'partial: Whether there is any parcel data could not be read.'),
  ('mass where grams is over 99', 'verified', 'partial: Whether there is any parcel data could not be read.'),
  ('mass in March 2024', 'verified', 'partial: The dates that the data covers could not be read.'),
  ('mass for Bo Ek', 'verified', 'verified'),
  ('mass for Zed Quill', 'unknown_words', 'query_failed'),
  ('mass where grams is over 15', 'verified', 'verified');

SELECT is(outcome(question), sound, 'sound: ' || question) FROM expected;
TRUNCATE stored;
INSERT INTO stored VALUES (1, '2024-01-05', 'Zed Quill', 10, 0), (2, '2024-03-05', 'Bo Ek', 20, 1),
                          (3, '2024-06-05', 'Cy Moe', 30, 1);
SELECT is(outcome(question), broken, 'broken: ' || question) FROM expected;

SELECT is(outcome('mass for Zed Quill', NULL), 'query_failed', 'a routed question is no different');

SELECT finish();
ROLLBACK;
