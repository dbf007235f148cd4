-- Tables that change after the apply: dst goes on where the answer is sure, and else names the cause.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();

CREATE TYPE rig AS ENUM ('sloop', 'ketch');
CREATE TABLE boat (id int PRIMARY KEY, name text, port text, rig rig, length int NOT NULL);
CREATE TABLE voyage (id int PRIMARY KEY, boat_id int REFERENCES boat, miles int, began_on date, note text);
CREATE TABLE flag (boat_id int REFERENCES boat, colour text);
INSERT INTO boat VALUES (1, 'Tern', 'Brest', 'sloop', 9), (2, 'Skua', 'Vigo', 'ketch', 12);
INSERT INTO voyage VALUES (1, 1, 100, '2024-02-01'), (2, 2, 9, '2024-02-01');
INSERT INTO flag VALUES (1, 'red'), (1, 'red');
SET LOCAL client_min_messages = error;
SELECT count(*) AS applied FROM dst_apply(dst_draft('public')) \gset
SELECT count(*) AS probed FROM dst_probe() \gset

-- The rows, or else what was said in their place, after a change that is then undone.
CREATE FUNCTION after(change text, question text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  response jsonb;
BEGIN
  EXECUTE change;
  response := dst_ask(question, 'public', '2024-06-15');
  RAISE sqlstate 'UNDO0';
EXCEPTION WHEN sqlstate 'UNDO0' THEN
  RETURN coalesce(response ->> 'rows', response ->> 'answer');
END $$;

\set no_key 'ALTER TABLE boat DROP CONSTRAINT boat_pkey CASCADE;'
\set twin 'INSERT INTO boat SELECT * FROM boat WHERE id = 2;'
\set by_port 'total miles by port'
\set right '[["Brest", 100], ["Vigo", 9]]'
\set doubled 'some rows of voyage match several rows of boat'

SELECT is(after('', :'by_port'), :'right', 'before any change');
SELECT is(after(:'no_key', :'by_port'), :'right', 'a dropped key with no duplicate changes nothing');
SELECT matches(after(:'no_key' || :'twin', :'by_port'), :'doubled', 'a duplicate is declined, with no new probe');
SELECT is(after(:'no_key' || :'twin', 'total miles'), '[[109]]', 'a question that does not join is answered');
SELECT is(after(:'no_key' || $$INSERT INTO boat VALUES (3, 'A', 'B', NULL, 1), (3, 'A', 'B', NULL, 1)$$, :'by_port'),
  :'right', 'so is one whose join meets no duplicate');
SELECT matches(after('CREATE TABLE next AS TABLE boat; DROP TABLE boat CASCADE; ALTER TABLE next RENAME TO boat;'
  || :'twin', :'by_port'), :'doubled', 'a table that is rebuilt without its key');
SELECT matches(after('CREATE TABLE old_boat () INHERITS (boat); INSERT INTO old_boat TABLE boat', :'by_port'),
  :'doubled', 'a key does not hold across a new child table');
SELECT matches(after('ALTER TABLE boat RENAME TO hull; CREATE VIEW boat AS TABLE hull UNION ALL TABLE hull', :'by_port'),
  :'doubled', 'a view in the place of a table');
SELECT is(after(:'no_key' || :'twin' || 'SELECT dst_probe(); DELETE FROM boat WHERE ctid = (SELECT max(ctid) FROM boat);
  ALTER TABLE boat ADD PRIMARY KEY (id)', :'by_port'), :'right', 'a key that comes back lifts the probe''s block');
SELECT is(after(:'no_key' || 'INSERT INTO boat SELECT * FROM boat WHERE id = 1', 'total length by colour'),
  '[["red", 18]]', 'rows that share a lost key each count once across a link');

SELECT is(after($$ALTER TABLE boat ALTER length DROP NOT NULL; INSERT INTO boat (id, name) VALUES (3, 'Auk')$$,
  'top 1 boat by length'), '[["Skua", 12]]', 'NULL does not win once it is allowed');
SELECT is(after($$ALTER TABLE voyage ALTER began_on TYPE timestamptz USING began_on + id * interval '1 hour'$$,
  'number of voyages by day'), '[["2024-02-01", 2]]', 'a date that becomes a time is still cut into days');
SELECT is(after('ALTER TABLE voyage ALTER miles TYPE numeric USING miles + 0.5', 'total miles'), '[[110.0]]',
  'an integer that becomes a decimal');
SELECT matches(after('ALTER TABLE voyage ALTER miles TYPE text', 'maximum miles'),
  'Column "miles" of "public.voyage" is now text, but was integer', 'a number that becomes text is declined');
SELECT matches(after('ALTER TABLE voyage ALTER miles TYPE text', 'total miles'), 'is now text',
  'the cause is named where the query fails');
SELECT is(after('ALTER TABLE voyage ALTER miles TYPE text', 'number of voyages'), '[[2]]', 'other columns still answer');
SELECT is(after('ALTER TABLE voyage DROP note', 'total miles'), '[[109]]', 'so they do beside a dropped one');
SELECT is(after($$ALTER TYPE rig RENAME VALUE 'sloop' TO 'cutter'$$, 'number of boats where rig is "cutter"'), '[[1]]',
  'a renamed label');
SELECT is(after('', :'by_port'), :'right', 'a change that is rolled back leaves nothing');

SELECT * FROM finish();
ROLLBACK;
