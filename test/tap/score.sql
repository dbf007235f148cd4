-- dst_test and eval_gate.
\ir support/hires.sql
SELECT no_plan();

SELECT jsonb_build_object('lenses/hires/evals/cases.yaml', $$
- {question: takings by station, reference_sql: 'SELECT sum(fee), station FROM hire GROUP BY 2'}
- {question: takings in 2024, reference_sql: SELECT 1}
- {question: punctures, expect: answer}
- {question: top fare, expect: refuse}
- {question: how many hires, expect: refuse}
- {question: takings, status: candidate}
$$) AS cases \gset
CALL apply(project(:'cases'));
CALL certify('regatta', 'SELECT count(station) FROM hire');

SELECT results_eq($$SELECT question, verdict FROM dst_test('hires')$$,
  $$VALUES ('takings by station', 'correct'), ('takings in 2024', 'wrong'), ('punctures', 'declined'),
           ('top fare', 'correct'), ('how many hires', 'wrong'), ('regatta', 'correct')$$,
  'approved cases and certified answers are scored three ways');
SELECT results_eq('SELECT name, tests::int, accuracy, wrong_rate FROM dst_test_summary()',
  $$VALUES ('hires', 6, 0.5, 0.3333), ('workshop', 0, NULL, NULL)$$, 'the summary has the wrong-rate beside accuracy');
SELECT is_empty('TABLE dst.trace', 'tests leave no traces');

CALL apply(project(jsonb_build_object('lenses/hires/evals/cases.yaml', $$
- {question: what does takings mean, expect: definition}
- {question: what can I ask, expect: capability}
- {question: help, expect: not_a_data_question}
- {question: takings, expect: definition}
$$)));
SELECT results_eq($$SELECT verdict FROM dst_test('hires') WHERE question <> 'regatta'$$,
  $$VALUES ('correct'), ('correct'), ('correct'), ('wrong')$$, 'an answer about the lens is not data');
CALL apply(project(:'cases'));

SELECT throws_ok(format('CALL apply(%L)', project(:'cases', takings => 'hire.fee * 2')), NULL, NULL,
                 'an apply that breaks a correct case is rejected');
SELECT is(gist(ask('takings')), 'resolver 150', 'whole');
SELECT throws_ok(format('SELECT dst_apply(%L, dry_run => true)', project(:'cases', takings => 'hire.fee * 2')), NULL, NULL,
                 'a dry run says so too');
SELECT lives_ok(format('CALL apply(%L)', project(:'cases', aliases => 'turnover')), 'cases that already failed stop nothing');
SELECT lives_ok(format('CALL apply(%L)', project(replace(:'cases', 'sum(fee)', 'sum(fee * 2)')::jsonb, takings => 'hire.fee * 2')),
                'a case changed along with the lens passes');
CALL apply(project(:'cases'));
SELECT lives_ok(format('CALL apply(%L)', project(:'cases', 'eval_gate: warn', 'hire.fee * 2')), 'eval_gate: warn lets it through');
CALL apply(project(:'cases'));
SELECT lives_ok(format('CALL apply(%L)', project(:'cases', 'eval_gate: off', 'hire.fee * 2')), 'as does off');

SELECT jsonb_build_object('lenses/hires/certified_answers.yaml',
  '- {question: takings, sql: SELECT sum(fee) FROM hire, verified_value: {value: 150}}') AS pinned \gset
CALL apply(project(:'pinned'));
SELECT throws_ok(format('CALL apply(%L)', project(replace(:'pinned', 'sum(', 'max(')::jsonb)), NULL, NULL,
                 'an apply that moves a certified value is rejected');
SELECT throws_ok(format('CALL apply(%L)', project(:'pinned', 'eval_gate: block_generation', 'hire.fee * 2')), NULL, NULL,
                 'block_generation also holds the resolver to the certified rows');
SELECT lives_ok(format('CALL apply(%L)', project(:'pinned', takings => 'hire.fee * 2')), 'which block does not');

CALL apply(project(jsonb_build_object('lenses/hires/evals/cases.yaml', $$
- {question: how many hires, reference_sql: SELECT 2 * count(*) FROM repair}
- {question: takings, reference_sql: 'SELECT 150 FROM pg_sleep(0)'}
$$)));
ALTER TABLE hire RENAME station TO stop;
SELECT results_eq($$SELECT verdict FROM dst_test('hires')$$, ARRAY['correct', 'wrong', 'wrong'],
                  'a reference may read any table but call only allowed functions, and broken certified SQL is wrong');
ALTER TABLE hire RENAME stop TO station;

CREATE ROLE applier;
GRANT EXECUTE ON FUNCTION dst_apply, dst_test TO applier;
SET LOCAL ROLE ann;
SELECT throws_ok('SELECT dst_test()', '42501', NULL, 'testing needs a grant');
SET LOCAL ROLE applier;
SELECT throws_like($$SELECT dst_test('workshop')$$, '%workshop%', 'and access to the lens');
CALL apply(project('{"lenses/workshop/evals/cases.yaml": "- {question: upkeep}"}'));
SELECT throws_ok($$CALL apply(replace(project('{"lenses/workshop/evals/cases.yaml": "- {question: upkeep}"}')::text, 'name: upkeep', 'name: outlay')::jsonb)$$,
                 '22023', NULL, 'the gate holds in a lens that the applier may not use');

SELECT * FROM finish();
ROLLBACK;
