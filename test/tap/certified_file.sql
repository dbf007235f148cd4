-- certified_answers.yaml, through apply, export and drop.
\ir support/hires.sql
SELECT no_plan();

CREATE FUNCTION with_answers(yaml text) RETURNS jsonb LANGUAGE sql
RETURN project(jsonb_build_object('lenses/hires/certified_answers.yaml', yaml));

CREATE FUNCTION changes(files jsonb) RETURNS text LANGUAGE sql
RETURN (SELECT string_agg(name || ' ' || change, ', ') FROM dst_apply(files) WHERE kind = 'certified_answer');

\set fair '- {question: fair day, sql: SELECT 1, verified_by: cfo, created_at: 2023-05-01}\n'
\set gala '- {question: gala night, sql: SELECT 2}\n'

SELECT is(changes(with_answers(:'fair' || :'gala')), 'hires: fair day created, hires: gala night created', 'a file certifies');
SELECT alike(ask('fair day') ->> 'answer', '%by cfo on 2023-05-01, says a file applied by ' || current_user || '%',
             'whom a file names is told beside who applied it');
SELECT is(changes(with_answers(:'fair' || :'gala')), NULL, 'applying it again changes nothing');
SELECT is(dst_export('hires') ->> 'lenses/hires/certified_answers.yaml', :'fair' || :'gala', 'and it is exported as it was');

SELECT is(changes(with_answers('- {question: fair day, sql: SELECT 3}')),
          'hires: fair day updated, hires: gala night removed', 'an edit updates and removes');
SELECT is(gist(ask('fair day')) || ', ' || gist(ask('gala night')), 'certified 3, declined', 'at once');
SELECT is(changes(with_answers('- {question: fair day, sql: SELECT 3, status: retired}')), 'hires: fair day retired', 'a file retires');
SELECT isnt(ask('fair day') ->> 'status', 'answered', 'and a retired entry is not served');

SELECT is((SELECT count(*) FROM dst_apply(with_answers(:'gala'), dry_run => true) WHERE kind = 'certified_answer'), 2::bigint,
          'a dry run lists the changes');
SELECT is(gist(ask('gala night')), 'declined', 'and makes none');
SELECT throws_ok($$CALL apply(with_answers('- {question: upkeep, sql: SELECT sum(cost) FROM repair}'))$$, NULL, NULL,
                 'SQL that leaves the lens stops the apply');
SELECT throws_ok($$CALL apply(with_answers('[{question: gala night, sql: SELECT 1}, {question: "Gala night?", sql: SELECT 2}]'))$$,
                 NULL, NULL, 'so do two answers to one question');

CALL apply(with_answers(:'gala'));
SET LOCAL ROLE certifier;
CALL certify('gala night', 'SELECT 20');
CALL certify('regatta', 'SELECT sum(fee) FROM hire');
RESET ROLE;
CALL apply(with_answers(:'gala'));
SELECT is(gist(ask('gala night')), 'certified 20', 'an unchanged file does not undo a later INSERT');
CALL apply(project());
SELECT is(gist(ask('gala night')) || ', ' || gist(ask('regatta')), 'certified 20, certified 150',
          'nor does a project with no file delete one');

SELECT dst_export('hires') AS exported \gset
SELECT is(changes(:'exported'), NULL, 'applying an export changes nothing');
CALL certify('regatta', 'SELECT 9');
CALL apply(:'exported');
SELECT is(gist(ask('regatta')), 'certified 9', 'also after a question was certified again');
CALL apply(replace(:'exported', 'SELECT 20', 'SELECT 21')::jsonb);
SELECT is(gist(ask('gala night')), 'certified 21', 'an edit to the exported file takes effect');

SELECT throws_like($$SELECT dst_drop_lens('hires')$$, '%certified by INSERT%', 'a lens with inserted answers is not dropped');
SELECT dst_drop_lens('hires', force => true);
SELECT is_empty('TABLE dst.stored_certified_answer', 'unless by force');
CALL apply(:'exported');
SELECT is(gist(ask('regatta')), 'certified 150', 'an export brings them back');
SELECT is((SELECT verified_by FROM dst.certified_answer WHERE question = 'regatta'), 'certifier', 'with their certifier');
SELECT lives_ok($$SELECT dst_drop_lens('hires')$$, 'answers from a file do not hold a lens');

CALL apply(project());
CALL certify('regatta', 'SELECT sum(fee) FROM hire');
CALL apply(project('{"lenses/hires/lens.yaml": "{name: hires, select: {entities: [repair]}}"}'));
SELECT is(ask('regatta') -> 'rows', NULL, 'an answer that a narrower lens no longer covers is not served');

SELECT * FROM finish();
ROLLBACK;
