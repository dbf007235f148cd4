-- access.allow, the views over the lenses, and who may manage them.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET client_min_messages = error;
SELECT no_plan();

CREATE ROLE lens_team;
CREATE ROLE lens_member IN ROLE lens_team;
CREATE ROLE lens_outsider;
CREATE TABLE visit (id int PRIMARY KEY, town text, code text, day date);

SELECT count(*) AS changes FROM dst_apply(jsonb_build_object(
  'semantic/entities/visit.yaml',
  '{name: visit, source: {table: visit}, fields: [{name: day}], dimensions: [{name: town}, {name: code}],
    hide: code, metrics: [{name: calls, agg: count}, {name: towns, agg: count_distinct, expr: town}]}',
  'lenses/open/lens.yaml',
  '{name: open, select: {entities: [{name: visit, metrics: [calls]}]}, access: {allow: [{group: everyone}]}}',
  'lenses/team/lens.yaml',
  '{name: team, owner: the data team, select: {entities: [visit]},
    access: {allow: [{group: lens_team}, {caller: lens_later}]}}',
  'lenses/team/definitions/local.md', E'---\nterm: local\naliases: [''a "b"'']\nsql: town = ''Oulu''\n---\nNear.',
  'lenses/closed/lens.yaml', '{name: closed, select: {entities: [visit]}}')) \gset

SELECT set_eq('SELECT name FROM dst.lens', ARRAY['open', 'team', 'closed'], 'a superuser may use every lens');

SET ROLE lens_member;
SELECT set_eq('SELECT name FROM dst.lens', ARRAY['open', 'team'], 'a member of a listed role may use its lens');
SELECT results_eq('SELECT lens, name, aliases, description FROM dst.term',
  $$VALUES ('team', 'local', ARRAY['a "b"'], 'Near.')$$, 'and sees its terms');

SET ROLE lens_outsider;
SELECT set_eq('SELECT name FROM dst.lens', ARRAY['open'], 'anyone else has only the open lens');
SELECT results_eq('SELECT lens, name FROM dst.metric', $$VALUES ('open', 'calls')$$, 'with no dropped metric');
SELECT set_eq('SELECT name FROM dst.dimension', ARRAY['day', 'town'], 'and no hidden column');
SELECT is_empty('SELECT FROM dst.term', 'and no term of another lens');
SELECT throws_ok($$SELECT dst.list_terms('team')$$, '42501', 'permission denied for lens "team"',
  'the function behind a view checks access too');
SELECT ok(NOT dst.may_use('team') AND NOT dst.may_use('nothing'), 'may_use is false for either');
SELECT throws_ok(statement, '42501', NULL, 'is not public: ' || statement) FROM unnest(ARRAY[
  'SELECT FROM dst.stored_lens', $$SELECT dst_apply('{}')$$, $$SELECT dst_apply_directory('.')$$,
  'SELECT dst_export()', $$SELECT dst_drop_lens('open')$$, $$SELECT dst_draft('public')$$,
  $$SELECT dst_import('{}', 'x')$$]) AS statement;

RESET ROLE;
REVOKE lens_team FROM lens_member;
CREATE ROLE lens_later;
SET ROLE lens_member;
SELECT ok(NOT dst.may_use('team'), 'a revoked membership counts at once');
SET ROLE lens_later;
SELECT ok(dst.may_use('team'), 'so does a role created after the apply');

RESET ROLE;
GRANT EXECUTE ON FUNCTION dst_apply, dst_apply_directory TO lens_outsider;
SET ROLE lens_outsider;
SELECT lives_ok($$SELECT dst_apply('{"lens.yaml": "name: mine"}')$$, 'EXECUTE is all that applying takes');
SELECT throws_ok($$SELECT dst_apply_directory('.')$$, '42501', 'permission denied to read a folder on the server',
  'but reading the server''s files takes more');
RESET ROLE;
SELECT is((SELECT applied_by FROM dst.lens WHERE name = 'mine'), 'lens_outsider', 'the applier is recorded');

UPDATE dst.stored_lens SET compiled = 'dst lens 0;' WHERE name = 'open';
SELECT lives_ok($$SELECT dst.list_metrics('open')$$, 'a lens in another compiled form is compiled from its files');
UPDATE dst.stored_lens SET context = NULL WHERE name = 'open';
SELECT throws_like($$SELECT dst_ask('anything', 'open')$$, '%is damaged', 'but not with a guess at its search path');
SELECT count(*) AS changes FROM dst_apply(dst_export()) \gset
SELECT lives_ok($$SELECT dst.list_metrics('open')$$, 'an apply mends that');

SELECT * FROM finish();
ROLLBACK;
