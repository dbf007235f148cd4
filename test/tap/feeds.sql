-- Reporting, running and granting feeds, on one connection. test/scenario/feeds.sh has the rest.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();
SET client_min_messages = error;

CREATE FUNCTION state(feed text) RETURNS jsonb LANGUAGE sql AS 'SELECT state FROM dst.feed WHERE name = $1';
CREATE FUNCTION is_open(feed text) RETURNS boolean LANGUAGE sql AS 'SELECT (dst_can_inform(state(feed))).ok';
CREATE TABLE loaded (id int PRIMARY KEY DEFERRABLE INITIALLY DEFERRED, loader name DEFAULT current_user);

SELECT dst_feed_report('scan', jsonb_build_object('generated_at', now(), 'mine', '{"a": 1}'::jsonb, 'other', 1));
SELECT dst_feed_report('scan', '{"mine": {"b": 2}}');
SELECT is(state('scan') - 'generated_at', '{"mine": {"b": 2}, "other": 1}', 'a patch replaces its keys whole, and no others');
SELECT dst_feed_report('scan', '{"refresh": {"status": "failed"}, "data_quality": {"mass_failure": true}}');
SELECT ok(NOT is_open('scan'), 'a failed refresh closes the gate');
SELECT dst_feed_report('scan', jsonb_build_object('generated_at', now()));
SELECT ok(is_open('scan') AND state('scan') ? 'other', 'a clean scan opens it again');
SELECT dst_feed_report('scan', jsonb_build_object('generated_at', now(), 'refresh', '{"status": "failed"}'::jsonb));
SELECT ok(NOT is_open('scan'), 'a scan keeps the refresh that it supplies');

SELECT throws_ok($$SELECT dst_feed_report('scan', '[1]')$$, '22023', NULL, 'a patch is an object');
SELECT throws_ok($$SELECT dst_feed_report(NULL, '{}')$$, '22004', NULL, 'a feed has a name');
SELECT throws_ok($$SELECT dst_feed_report('scan', jsonb_build_object('log', repeat('x', 1100000)))$$,
                 '54000', NULL, 'a state has a size limit');

SELECT is(dst_feed_run('load', 'INSERT INTO loaded VALUES (1); SELECT 1', 'monday'), 'ok', 'a load runs');
SELECT ok(is_open('load'), 'and dates its data');
SELECT is(dst_feed_run('load', 'INSERT INTO loaded VALUES (2)', 'monday'), 'duplicate', 'its key does not fire again');
SELECT is(dst_feed_run('load', 'INSERT INTO loaded VALUES (3); SELECT 1 / 0', 'tuesday'), 'fail', 'a load fails');
SELECT is(state('load') #>> '{last_run,reason}', 'division by zero', 'and is recorded');
SELECT ok(NOT is_open('load'), 'which closes the gate');
SELECT is(dst_feed_run('load', 'INSERT INTO loaded VALUES (1)'), 'fail', 'a deferred constraint fails the load, not the commit');
SELECT is(dst_feed_run('load', 'INSERT INTO loaded VALUES (4); COMMIT'), 'fail', 'a load cannot commit');
SELECT is(dst_feed_run('load', 'INSERT INTO loaded VALUES (5)', 'tuesday'), 'ok', 'a key that failed may run again');
SELECT ok(is_open('load'), 'which opens the gate');
SELECT results_eq('SELECT id FROM loaded ORDER BY id', ARRAY[1, 5], 'only good loads left rows');

SELECT dst_feed_run('load', $$SELECT dst_feed_report('load', '{"generated_at": "2020-01-01"}')$$) AS result \gset
SELECT is(state('load') ->> 'generated_at', '2020-01-01', 'a load''s own data time stands');
SELECT dst_feed_run('load', $$SELECT dst_feed_report('load', '{"data_quality": {"mass_failure": true}}')$$) AS result \gset
SELECT alike((dst_can_inform(state('load'))).reason, '%unreliable%', 'and so does its own data quality');
SELECT dst_feed_run('load', $$SELECT dst_feed_report('load', jsonb_build_object('inner', dst_feed_run('load', '')))$$) AS result \gset
SELECT is(state('load') ->> 'inner', 'skipped', 'a run inside itself skips');

SELECT throws_ok($$SELECT dst_feed_end('copy', true)$$, '55000', NULL, 'an end needs a beginning');
SELECT is(dst_feed_begin('copy', 'file 1'), 'started', 'an outside loader starts');
SELECT is(dst_feed_begin('copy'), 'skipped', 'once');
SELECT dst_feed_end('copy', false, 'file is cut short');
SELECT is(state('copy') #>> '{last_run,reason}', 'file is cut short', 'its failure is recorded');
SELECT is(dst_feed_begin('copy', 'file 1'), 'started', 'it starts again');
SELECT dst_feed_end('copy', true);
SELECT ok(is_open('copy'), 'its success opens the gate');
SELECT is(dst_feed_begin('copy', 'file 1'), 'duplicate', 'and uses up its key');

CREATE ROLE scanner;
CREATE ROLE scheduler;
CREATE ROLE bystander;
SELECT dst_feed_grant('scan', 'scanner');
GRANT EXECUTE ON FUNCTION dst_feed_run TO scheduler;
GRANT INSERT ON loaded TO scheduler;

SET ROLE bystander;
SELECT throws_ok($$SELECT dst_feed_report('scan', '{}')$$, '42501', NULL, 'reporting is not public');
SELECT is_empty('TABLE dst.feed', 'nor are the states');
SET ROLE scanner;
SELECT lives_ok($$SELECT dst_feed_report('scan', '{}')$$, 'a role reports the feed that it was granted');
SELECT throws_ok($$SELECT dst_feed_report('load', '{}')$$, '42501', NULL, 'but no other');
SELECT throws_ok($$SELECT dst_feed_begin('new')$$, '42501', NULL, 'nor a new one');
SELECT results_eq('SELECT name FROM dst.feed', ARRAY['scan'], 'and sees that one alone');
SELECT is(dst_feed_run('scan', 'INSERT INTO loaded VALUES (6)'), 'fail', 'a load has only its caller''s rights');
SET ROLE scheduler;
SELECT is(dst_feed_run('new', 'INSERT INTO loaded VALUES (7)'), 'ok', 'EXECUTE alone covers every feed');
RESET ROLE;
SELECT is(loader, 'scheduler', 'the load ran as the caller') FROM loaded WHERE id = 7;

SELECT dst_feed_revoke('scan', 'scanner');
SET ROLE scanner;
SELECT throws_ok($$SELECT dst_feed_report('scan', '{}')$$, '42501', NULL, 'revoking its last feed leaves a role none');
RESET ROLE;
SELECT dst_feed_grant('scan', 'scanner');
ALTER ROLE scanner RENAME TO renamed;
SET ROLE renamed;
SELECT throws_ok($$SELECT dst_feed_report('load', '{}')$$, '42501', NULL, 'renaming a role does not set it free');
RESET ROLE;

DELETE FROM dst.feed WHERE name = 'load';
SELECT is(dst_feed_run('load', '', 'monday'), 'ok', 'deleting a feed forgets its keys');

SELECT finish();
ROLLBACK;
