-- Certifying by INSERT.
\ir support/hires.sql
SELECT no_plan();

SET LOCAL ROLE certifier;
SELECT results_eq(
  $$INSERT INTO dst.certified_answer (lens, question, sql, verified_by)
    VALUES ('hires', 'How did the spring fair go?', 'SELECT sum(fee) FROM hire WHERE id < 3;', 'the board')
    RETURNING verified_by, status, id IS NOT NULL$$,
  $$VALUES ('certifier', 'active', true)$$, 'verified_by is the inserting role, whatever was given');
SELECT throws_like($$UPDATE dst.certified_answer SET verified_by = 'the board'$$,
                   'cannot update column "verified_by"', 'and cannot be changed later');

SET LOCAL ROLE ann;
SELECT is(gist(ask('Please, HOW did the spring fair go? Thanks!')), 'certified 30', 'any polite wording is served');
SELECT is(ask('how did the spring fair go') ->> 'confidence', 'verified', 'at verified');
SELECT alike(ask('how did the spring fair go') #>> '{citations,0,ref}', '%by certifier on 2%', 'citing who and when');
SELECT is(gist(ask('how did the autumn fair go')), 'declined', 'another content word is not');
SELECT is(gist(ask('how did the spring fair go in 2023')), 'declined', 'nor is a narrower question');
SELECT throws_ok($$CALL certify('x', 'SELECT 1')$$, '42501', NULL, 'certifying needs a grant');
SELECT throws_ok('TABLE dst.stored_certified_answer', '42501', NULL, 'the table is private');

RESET ROLE;
UPDATE hire SET fee = 11 WHERE id = 1;
SELECT is(gist(ask('how did the spring fair go')), 'certified 31', 'the SQL runs live');

SET LOCAL ROLE certifier;
SELECT throws_like(format('CALL certify(%L, %L)', 'bad', sql), 'cannot certify this SQL: %', what)
FROM (VALUES
  ('SELEC 1', 'rejects SQL that does not parse'),
  ('SELECT nothing FROM hire', 'or analyse'),
  ('SELECT 1; SELECT 2', 'two statements'),
  ('DELETE FROM hire', 'a write'),
  ('WITH gone AS (DELETE FROM hire RETURNING 1) SELECT count(*) FROM gone', 'a write inside a SELECT'),
  ('SELECT sum(cost) FROM repair', 'a table outside the lens'),
  ('SELECT card FROM hire', 'a hidden column'),
  ('SELECT pg_sleep(0)', 'a function that is not allowed'),
  ('', 'and no SQL at all')) AS bad (sql, what);
SELECT throws_like($$CALL certify('?!', 'SELECT 1')$$, '%has no words', 'rejects an empty question');
SELECT throws_ok($$CALL certify(repeat('x ', 3000), 'SELECT 1')$$, '54000', NULL, 'an overlong one');
SELECT throws_ok($$CALL certify(NULL, 'SELECT 1')$$, '23502', NULL, 'and a missing one');
SELECT throws_like($$CALL certify('x', 'SELECT 1', 'workshop')$$, '%workshop%', 'a certifier must be allowed the lens');

CALL certify('top fare', 'SELECT max(fee) FROM hire');
SELECT is(gist(ask('top fare')), 'certified 80', 'a certified question passes both exclusion doors');
SELECT is(gist(ask('top fare by station')), 'refused', 'which stay shut for any other');
CALL certify('harbour hires', $$SELECT count(*) FROM hire WHERE station = 'harbour'$$);
SELECT is(gist(ask('harbour hires')), 'certified 0', 'its literals are not repaired');

CALL certify('TOP FARE?', 'SELECT max(fee) + 1 FROM hire');
SELECT results_eq($$SELECT status FROM dst.certified_answer WHERE question ILIKE 'top fare%' ORDER BY id$$,
                  ARRAY['retired', 'active'], 'certifying again retires the old row');
SELECT is(gist(ask('top fare')), 'certified 81', 'and serves the new');
UPDATE dst.certified_answer SET status = 'retired' WHERE question = 'TOP FARE?';
SELECT is(gist(ask('top fare')), 'refused', 'a retired answer is not served');
SELECT throws_like($$UPDATE dst.certified_answer SET sql = 'SELECT card FROM hire' WHERE status = 'active'$$,
                   'cannot certify%', 'SQL set by UPDATE is checked too');
RESET ROLE;
UPDATE dst.certified_answer SET sql = 'SELECT 2' WHERE question = 'harbour hires';
SELECT results_eq($$SELECT verified_by, status FROM dst.certified_answer WHERE question = 'harbour hires' ORDER BY id$$,
                  $$VALUES ('certifier', 'retired'), (current_user::text COLLATE "default", 'active')$$,
                  'and is certified by whoever set it');

CALL certify('workshop secret', 'SELECT 1', 'workshop');
SET LOCAL ROLE certifier;
SELECT is_empty($$SELECT id FROM dst.certified_answer WHERE lens = 'workshop'$$, 'a certifier sees only their lenses');

INSERT INTO dst.certified_answer (lens, question, sql, slots, sample_bindings, verified_value) VALUES (
  'hires', 'till roll at {stop} for {span}',
  'SELECT sum(fee) FROM hire WHERE station = {stop} AND day >= {span.start} AND day < {span.end}',
  '{"span": {"type": "date_range"}, "stop": {"type": "enum", "values": ["Harbour", "Park"]}}',
  '[{"span": 2024, "stop": "Park"}]', '{"value": 120}');
SELECT is(gist(ask('till roll at the park last month')), 'certified 40', 'a template binds its slots');
SELECT is(gist(ask('till roll at park since February 2024')), 'certified 120', 'also to an open period');
SELECT is(gist(ask('and Harbour?', follows => ask('till roll at park last month') ->> 'reading')),
          'certified 20', 'a follow-up changes one slot');
SELECT throws_like(
  $$INSERT INTO dst.certified_answer (lens, question, sql, slots)
    VALUES ('hires', 'over {n}', 'SELECT {n}', '{"n": {"type": "number"}}')$$,
  '%sample_bindings%', 'a template is checked as in a file');

SELECT is(ask('till roll at Park for 2024') ->> 'confidence', 'verified', 'a recorded value that stands is verified');
RESET ROLE;
UPDATE hire SET fee = 81 WHERE id = 4;
SELECT ok(ask('till roll at Park for 2024') @> '{"confidence": "partial", "checks": [{"name": "restated", "status": "fail"}]}',
          'one that has moved fails restated');

CALL certify('takings last month', $$SELECT 7 FROM hire WHERE day = '2024-02-10'$$);
SELECT is(gist(ask('takings last month', as_of => NULL)), 'certified 7', 'fixed dates answer a moving period when certified');
UPDATE dst.stored_certified_answer SET recorded_at = '2024-03-02' WHERE question = 'takings last month';
SELECT is(gist(ask('takings last month')), 'certified 7', 'and while it stays the same');
SELECT is(gist(ask('takings last month', as_of => '2024-04-01 12:00Z')), 'resolver 81', 'but no later');
CALL certify('takings last month', 'SELECT 8 WHERE current_date IS NOT NULL');
SELECT is(gist(ask('takings last month', as_of => NULL)), 'certified 8', 'SQL that reads the clock answers for today');
SELECT is(gist(ask('takings last month')), 'resolver 60', 'and not for an as_of in another period');
CALL certify('takings last month', 'SELECT max(id) FROM hire');
SELECT is(gist(ask('takings last month')), 'certified 4', 'SQL with no date in it is served on any day');

CALL certify('takings', 'SELECT count(station) FROM hire');
CREATE TEMPORARY TABLE hire (station text);
SELECT is(gist(ask('takings')), 'certified 4', 'a temporary table does not shadow a certified one');
DROP TABLE pg_temp.hire;
ALTER TABLE hire RENAME station TO stop;
SELECT is(gist(ask('takings')), 'error', 'SQL that no longer runs is an error, and no other source is tried');
SELECT results_eq('SELECT question, state FROM dst.review_queue', $$VALUES ('takings', 'open')$$, 'it is queued for review');

SELECT * FROM finish();
ROLLBACK;
