-- What default privileges and blanket grants give, and what a role's successor inherits.
BEGIN;
CREATE EXTENSION pgtap;
CREATE ROLE favoured;
ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO favoured, PUBLIC;
ALTER DEFAULT PRIVILEGES GRANT ALL ON SEQUENCES TO favoured, PUBLIC;
ALTER DEFAULT PRIVILEGES GRANT ALL ON SCHEMAS TO favoured, PUBLIC;
ALTER DEFAULT PRIVILEGES GRANT ALL ON FUNCTIONS TO favoured WITH GRANT OPTION;
ALTER DEFAULT PRIVILEGES IN SCHEMA public GRANT ALL ON FUNCTIONS TO PUBLIC;
CREATE EXTENSION dst;
\ir ../fixtures/market.sql
SELECT no_plan();
SET LOCAL client_min_messages = error;

SELECT is_empty($$SELECT relname FROM pg_class WHERE relnamespace = 'dst'::regnamespace AND relkind IN ('r', 'v', 'S', 'f')
                  AND has_table_privilege('favoured', oid, 'INSERT, UPDATE, DELETE, TRUNCATE, REFERENCES, TRIGGER')$$,
                'default privileges make nothing writable');
SELECT is_empty($$SELECT relname FROM pg_class WHERE relnamespace = 'dst'::regnamespace AND relkind IN ('r', 'v', 'S')
                  AND (reloptions IS NULL OR relname IN ('certified_answer', 'review_queue'))
                  AND has_table_privilege('favoured', oid, 'SELECT')$$, 'and nothing private readable');
SELECT is_empty($$SELECT name FROM unnest('{dst_apply, dst_purge, dst.check_sql, dst.cascade_delete}'::regproc[]) AS name
                  WHERE has_function_privilege('favoured', name, 'EXECUTE')$$, 'nor do they give a private function');
SELECT ok(NOT has_schema_privilege('favoured', 'dst', 'CREATE'), 'or the schema');
SET LOCAL ROLE favoured;
SELECT is(outcome('takings'), '[[500500]]', 'asking stays public');
SELECT results_eq('SELECT question FROM dst.trace', ARRAY['takings'], 'and so do the views');
RESET ROLE;

-- The private functions that the role gets into, whatever then comes of the call.
CREATE FUNCTION opened_to(role name) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
  call text;
  opened text[] := '{}';
BEGIN
  FOREACH call IN ARRAY ARRAY[
    'dst_apply(project())', 'dst_apply_directory(NULL)', 'dst_export()', $c$dst_drop_lens('none')$c$,
        $c$dst_draft('public')$c$, $c$dst_import('{}', 'x')$c$, 'dst_probe()', 'dst_test()', 'dst_test_summary()',
    'dst_certify(gen_random_uuid())', $c$dst_purge('0')$c$, $c$dst_feed_report('till', '{}')$c$,
    $c$dst_feed_run('till', '', 'opening day')$c$, $c$dst_feed_begin('till', 'opening day')$c$,
    $c$dst_feed_end('till', true)$c$, $c$dst_feed_grant('till', 'favoured')$c$, $c$dst_feed_revoke('till', 'favoured')$c$]
  LOOP
    BEGIN
      PERFORM set_config('role', role, true);
      EXECUTE 'SELECT ' || call;
      RAISE 'undo it';
    EXCEPTION
      WHEN insufficient_privilege THEN NULL;
      WHEN OTHERS THEN opened := opened || split_part(call, '(', 1);
    END;
  END LOOP;
  RETURN opened;
END
$$;
SELECT is(cardinality(opened_to(current_user)), 17, 'the owner gets into every function');

GRANT EXECUTE ON FUNCTION dst_purge TO favoured;
SELECT is(opened_to('favoured'), '{dst_purge}', 'a grant by name counts');

CREATE ROLE blanketed;
CREATE ROLE heir IN ROLE blanketed;
GRANT ALL ON ALL TABLES IN SCHEMA public TO blanketed;
GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA public TO blanketed WITH GRANT OPTION;
SELECT is(opened_to('blanketed'), '{}', 'a grant on all functions does not');
SELECT is(opened_to('heir'), '{}', 'nor for a member');
SET LOCAL ROLE blanketed;
SELECT is_empty('TABLE dst.feed', 'it shows no feed');
GRANT EXECUTE ON FUNCTION dst_drop_lens TO favoured;
RESET ROLE;
SELECT is(opened_to('favoured'), '{dst_purge}', 'and cannot be passed on by name');

CREATE ROLE dropper ROLE blanketed;
GRANT EXECUTE ON FUNCTION dst_drop_lens TO dropper;
SELECT is(opened_to('blanketed'), '{dst_drop_lens}', 'membership of a role that was named counts');
SELECT dst_feed_grant('till', 'heir');
SELECT is(opened_to('heir'), '{dst_drop_lens, dst_feed_report, dst_feed_run, dst_feed_begin, dst_feed_end}',
          'and so does dst_feed_grant');

CREATE ROLE anyone;
GRANT EXECUTE ON FUNCTION dst_export TO PUBLIC;
SELECT is(opened_to('anyone'), '{dst_export}', 'PUBLIC can be named');
GRANT ALL ON ALL ROUTINES IN SCHEMA public TO PUBLIC;
SELECT is(opened_to('anyone'), '{}', 'a grant of all routines to PUBLIC opens nothing');
SELECT is(opened_to('favoured'), '{dst_purge}', 'and takes nothing from a role that was named');

-- A role's successor ------------------------------------------------------------------------------

INSERT INTO dst.briefing VALUES ('shared', NULL, 'market', '{takings}');
CREATE FUNCTION holdings() RETURNS text LANGUAGE sql RETURN concat_ws(' ',
  (SELECT 'traces' FROM dst.trace LIMIT 1), (SELECT 'gaps' FROM dst.surface LIMIT 1),
  (SELECT 'snapshot' FROM dst.briefing_snapshot), (SELECT 'briefing' FROM dst.briefing WHERE name = 'own'),
  (SELECT 'feed' FROM dst.feed_grant WHERE feed = 'till'));

CREATE ROLE "Clerk";
GRANT INSERT ON dst.briefing TO "Clerk";
SELECT dst_feed_grant('till', '"Clerk"');
SET LOCAL ROLE "Clerk";
INSERT INTO dst.briefing VALUES ('own', NULL, NULL, '{takings}');
SELECT dst_briefing('shared') AS shown, dst_ask('takings by weather', 'market') ->> 'trace_id' AS trace \gset
SELECT is(holdings(), 'traces gaps snapshot briefing feed', 'a role has things of its own');

RESET ROLE;
ALTER ROLE "Clerk" RENAME TO senior;
CREATE ROLE "Clerk";
SET LOCAL ROLE senior;
SELECT is(holdings(), 'traces gaps snapshot briefing feed', 'they follow it through a rename');
SET LOCAL ROLE "Clerk";
SELECT is(holdings(), '', 'and do not go with its old name');

RESET ROLE;
DROP OWNED BY senior;
DROP ROLE senior, "Clerk";
CREATE ROLE "Clerk";
SELECT dst_feed_grant('other', '"Clerk"');
SET LOCAL ROLE "Clerk";
SELECT is(holdings(), '', 'nor to a role that is made after it is dropped');
SELECT throws_ok(format($$SELECT dst_flag(%L, '')$$, :'trace'), '42704', NULL, 'which cannot flag its answers');
SELECT throws_ok($$SELECT dst_feed_report('till', '{}')$$, '42501', NULL, 'or report its feed');
RESET ROLE;
SELECT is(caller, 'Clerk', 'a reviewer still sees who asked') FROM dst.trace WHERE id = :'trace';
SELECT dst_feed_grant('till', '"Clerk"');
SET LOCAL ROLE "Clerk";
SELECT is(holdings(), 'feed', 'the feed can be granted again');
RESET ROLE;

SELECT finish();
ROLLBACK;
