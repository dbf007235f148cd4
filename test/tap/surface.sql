-- Coverage gaps.
\ir support/hires.sql
SELECT no_plan();

SET LOCAL ROLE ann;
SELECT count(ask(question, lens)) AS asked FROM (VALUES
  ('how many punctures did we mend last month', NULL), ('Punctures by station?', 'hires'),
  ('punctures by station', 'hires'), ('average puncture rate in 2026', NULL),
  ('moolah by station', 'hires'), ('takings', NULL), ('top fare', 'hires'), ('takings in 1999', 'hires')
) AS asks (question, lens) \gset
SET LOCAL ROLE bob;
SELECT count(ask(question, lens)) AS asked FROM (VALUES
  ('puncture trend', 'hires'), ('upkeep by mechanic', 'workshop')) AS asks (question, lens) \gset

SELECT results_eq('SELECT gap, asks FROM dst.surface', $$VALUES ('mechanic', 1::bigint), ('puncture', 1)$$,
                  'a caller sees only their own gaps');
SET LOCAL ROLE reviewer;
SELECT set_eq('SELECT gap FROM dst.surface', ARRAY['puncture', 'moolah'], 'a reviewer sees those of their lenses');

RESET ROLE;
SELECT results_eq('SELECT gap, asks, callers, nearest_lens FROM dst.surface',
                  $$VALUES ('puncture', 5::bigint, 2::bigint, 'hires'), ('mechanic', 1, 1, 'workshop'), ('moolah', 1, 1, 'hires')$$,
                  'declines from the router and from lenses are clustered, most wanted first');
SELECT is((SELECT examples[1] || ', of ' || cardinality(examples) FROM dst.surface LIMIT 1), 'Punctures by station?, of 3',
          'with the most asked example first');

CALL apply(project(aliases => 'moolah'));
SELECT set_eq('SELECT gap FROM dst.surface', ARRAY['puncture', 'mechanic'], 'one alias closes a gap, with no new ask');
CALL certify('punctures by station', 'SELECT station, 0 FROM hire');
SELECT is((SELECT asks FROM dst.surface WHERE gap = 'puncture'), 3::bigint, 'a certified question leaves its gap');

SELECT ask('upkeep', 'hires') IS NULL AS ignored \gset
SELECT is((SELECT nearest_lens FROM dst.surface WHERE gap = 'upkeep'), 'hires', 'a question put to one lens is that lens''s gap');

SET LOCAL transaction_read_only = on;
SELECT isnt_empty('TABLE dst.surface', 'the view reads in a read-only transaction');

SELECT * FROM finish();
ROLLBACK;
