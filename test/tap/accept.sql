-- From an unknown word, through what askers picked, to dst_accept.
\ir support/hires.sql
SELECT no_plan();

CREATE ROLE author;
GRANT EXECUTE ON FUNCTION dst_apply TO author;
CREATE FUNCTION hire_file() RETURNS text LANGUAGE sql RETURN dst_export() ->> 'semantic/entities/hire.yaml';
CREATE FUNCTION reply(question text, choice text = '1') RETURNS jsonb LANGUAGE sql
RETURN ask(choice, follows => ask(question) ->> 'reading');

CALL apply(project(jsonb_build_object(
  'semantic/entities/hire.yaml', replace(project() ->> 'semantic/entities/hire.yaml', 'name: hire', 'name: hire  # One a ride.'),
  'lenses/hires/definitions/usage.md',
  E'---\nterm: usage\nstatus: ambiguous\npossible_mappings: [money - hire.takings, rides - hire]\n---\n',
  'lenses/hires/evals/cases.yaml', '[{question: takings by planet, expect: refuse}]',
  'lenses/docks/lens.yaml', '{name: docks, select: {entities: [hire]}, not_computable: [{measure: yield}]}')));
SELECT count(*) AS probed FROM dst_probe() \gset

-- Picks.
SET LOCAL ROLE ann;
SELECT is(ask('takings by depot') #>> '{clarification,kind}', 'unknown_word', 'dst asks about a word');
SELECT results_eq('SELECT gap, asks, suggestion, picked_asks, statement FROM dst.surface',
                  $$VALUES ('depot', 1::bigint, NULL, 0::bigint, NULL)$$, 'which is a gap, with nothing picked yet');
SELECT is(reply('takings by depot') ->> 'status', 'answered', 'a reply is answered');
SELECT is((SELECT picked::jsonb -> 0 ->> 'name' FROM dst.trace WHERE picked IS NOT NULL), 'station', 'and its trace has the pick');
SELECT reply('takings by depots') IS NULL AS ignored \gset
SET LOCAL ROLE bob;
SELECT reply('takings by depot') IS NULL AS ignored \gset
SELECT is((SELECT picked_asks FROM dst.surface), 1::bigint, 'a caller sees only their own picks');
RESET ROLE;
SET LOCAL dst.trace_questions = off;
SELECT reply('takings by depot') IS NULL AS ignored \gset
RESET dst.trace_questions;
SELECT is((SELECT count(picked) FROM dst.trace), 3::bigint, 'a trace with no question has no pick');
SELECT results_eq('SELECT gap, asks, suggestion, suggestion_lens, picked_asks, picked_callers FROM dst.surface',
                  $$VALUES ('depot', 4::bigint, 'alias "depot" for member hire.station', 'hires', 3::bigint, 2::bigint)$$,
                  'the gap shows the change that was picked');
SELECT is(ask('takings by depot') ->> 'status', 'clarification', 'nothing is learned from picks');
SELECT statement FROM dst.surface \gset

-- Rights.
SET LOCAL ROLE reviewer;
SELECT throws_ok(:'statement', '42501', 'permission denied for function dst_apply', 'accepting takes the right to apply');
RESET ROLE;
GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA public TO ann;
SET LOCAL ROLE ann;
SELECT throws_ok(:'statement', '42501', NULL, 'which a blanket grant does not give');
RESET ROLE;
REVOKE EXECUTE ON ALL FUNCTIONS IN SCHEMA public FROM ann;

-- Accepting.
SELECT hire_file() AS before \gset
CALL certify('the busiest day', 'SELECT max(day) FROM hire');
SELECT isnt_empty($$SELECT dst_accept('depot', 'hires', 'hire.station', dry_run => true)$$, 'a dry run says what would change');
SELECT is(hire_file(), :'before', 'and changes nothing');
SELECT context AS context FROM dst.stored_lens WHERE name = 'hires' \gset
CREATE SCHEMA elsewhere;
GRANT USAGE ON SCHEMA elsewhere TO author;
SET LOCAL ROLE author;
SET LOCAL search_path = elsewhere, public;
SELECT set_eq(rtrim(:'statement', ';'), $$VALUES ('lens', 'docks', 'updated'), ('lens', 'hires', 'updated'), ('entity', 'hire', 'updated')$$,
              'the statement changes each lens that shares the file');
RESET search_path;
RESET ROLE;
SELECT is(hire_file(), replace(:'before', '{name: station}', '{name: station, aliases: [depot]}'),
          'the export has the alias, and all else as it was');
SELECT is((SELECT context FROM dst.stored_lens WHERE name = 'hires'), :'context', 'the lens keeps its search path');
SELECT is(ask('the busiest day') ->> 'source', 'certified', 'and its certified answers');
SELECT is(ask('takings by depots') ->> 'confidence', 'verified', 'the word is known');
SELECT is_empty('TABLE dst.surface', 'and the gap is closed');
SELECT is_empty($$SELECT FROM dst_apply(dst_export()) WHERE kind = 'entity' AND change <> 'unchanged'$$, 'the export applies back');

SELECT lives_ok($$SELECT dst_accept('quayside', 'hires', 'hire.station', value => 'Harbour')$$, 'an author names a meaning that nobody picked');
SELECT is(ask('quayside takings') #>> '{rows,0,0}', '30', 'and it is used');

-- Guards.
SELECT throws_like($$SELECT dst_accept('net usage', 'hires', 'takings')$$, '%"usage" is a contested term', 'no word passes a contested term');
SELECT throws_like($$SELECT dst_accept('windfall', 'hires', 'top_fare')$$, '%leaves out', 'or names an excluded metric');
SELECT throws_like($$SELECT dst_accept('yield', 'hires', 'takings')$$, 'lens "docks" cannot accept%', 'or passes the guard of a lens that shares the file');
SELECT throws_like($$SELECT dst_accept('planet', 'hires', 'hire.station')$$, '%eval_gate%', 'the cases are run');
SELECT unalike(hire_file(), '%planet%', 'and a failure leaves the files alone');
SELECT throws_ok($$SELECT dst_accept('peak', 'none', 'takings')$$, '42704', NULL, 'an unknown lens is an error');
SELECT throws_ok($$SELECT dst_accept('peak', 'hires', NULL)$$, '22004', NULL, 'and so is no meaning');

SELECT * FROM finish();
ROLLBACK;
