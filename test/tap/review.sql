-- The review queue, dst_flag, dst_certify, dst.observe and dst_purge.
\ir support/hires.sql
SELECT no_plan();

CALL apply(project(keys => 'serve_ungoverned_shapes: true'));

SET LOCAL ROLE ann;
SELECT trace_of('top fare') AS fare, trace_of('Top fare, please?') AS again, trace_of('takings') AS takings,
       trace_of('takings last month') AS monthly, trace_of('regatta') AS regatta, trace_of('takings') AS repeat \gset
SELECT throws_ok('TABLE dst.review_queue', '42501', NULL, 'reviewing needs a grant');
SELECT throws_ok(format('SELECT dst_certify(%L)', :'fare'), '42501', NULL, 'so does certifying');
SELECT throws_ok($$SELECT dst_purge('0')$$, '42501', NULL, 'and purging');
SELECT dst_flag(:'takings', 'looks high');
SELECT throws_ok(format('SELECT dst_flag(%L, %L)', :'takings', repeat('x', 5000)), '54000', NULL, 'a note has a limit');

SET LOCAL ROLE bob;
SELECT throws_like(format('SELECT dst_flag(%L, %L)', :'monthly', 'x'), '%is not yours', 'a caller flags only their own');
SELECT trace_of('upkeep', 'workshop') AS upkeep \gset
SELECT dst_flag(:'upkeep', 'too low');

SET LOCAL ROLE reviewer;
SELECT bag_eq('SELECT question, confidence, state, note, asks FROM dst.review_queue',
              $$VALUES ('top fare', 'unverified', 'open', NULL, 2), ('takings', 'verified', 'open', 'looks high', 2)$$,
              'unverified and flagged answers of the reviewer''s lenses are queued, and repeats share an entry');
SELECT alike((SELECT failed_checks[1] FROM dst.review_queue WHERE trace_id = :'fare'), 'governed_shape: %', 'with the failed checks');
SELECT throws_like($$UPDATE dst.review_queue SET state = 'fine'$$, 'invalid review state%', 'a state is one of three');
SELECT throws_like($$UPDATE dst.review_queue SET sql = 'SELECT 1'$$, 'cannot update column "sql"', 'the record cannot be edited');

UPDATE dst.review_queue SET state = 'approved' WHERE question = 'top fare';
UPDATE dst.review_queue SET state = 'rejected', note = 'counts deposits' WHERE trace_id = :'takings';
SELECT ask('top fare') IS NULL AS ignored \gset
SELECT bag_eq('SELECT state, note, asks, ruled_by FROM dst.review_queue',
              $$VALUES ('approved', NULL, 3, 'reviewer'), ('rejected', 'counts deposits', 2, 'reviewer')$$,
              'a ruling sticks to later repeats');
SELECT is(ask('top fare') ->> 'source', 'resolver', 'approving certifies nothing');
SELECT ok(ask('takings') @> '{"confidence": "partial", "checks": [{"name": "not_rejected", "status": "fail"}]}',
          'a rejected answer is no longer served as verified');
SELECT is(ask('takings by station') ->> 'confidence', 'verified', 'other questions are');
SELECT results_eq(
  'SELECT lens, asked, answered, correct, wrong, declined, unreviewed, wrong_rate, unverified, median_ms > 0 FROM dst.observe',
  $$VALUES ('hires', 10::bigint, 9::bigint, 4::bigint, 3::bigint, 1::bigint, 2::bigint, 0.4286, 4::bigint, true)$$,
  'dst.observe takes correct and wrong from rulings, and counts the unreviewed apart');

SET LOCAL ROLE bob;
SELECT results_eq('SELECT lens, asked FROM dst.observe', $$VALUES ('workshop', 1::bigint)$$, 'a caller observes only their own asks');
SET LOCAL ROLE ann;
SELECT dst_flag(:'again', 'still odd');
SET LOCAL ROLE reviewer;
SELECT results_eq($$SELECT state, note FROM dst.review_queue WHERE question ILIKE 'top fare%'$$,
                  $$VALUES ('open', 'still odd')$$, 'a new flag opens an approved entry again');

SELECT lives_ok(format('SELECT dst_certify(%L)', :'fare'), 'dst_certify takes an entry as it stands');
SELECT is(gist(ask('top fare')), 'certified 80', 'which is then served');
SELECT is((SELECT state FROM dst.review_queue WHERE trace_id = :'again'), 'approved', 'and approved');
SELECT lives_ok(format('SELECT dst_certify(%L, %L)', :'takings', 'SELECT sum(fee) - 5 FROM hire'), 'or with corrected SQL');
SELECT is(gist(ask('takings')), 'certified 145', 'which is then served');
SELECT is((SELECT state FROM dst.review_queue WHERE trace_id = :'takings'), 'rejected', 'while the old answer counts as wrong');
SELECT throws_like(format('SELECT dst_certify(%L, %L)', :'takings', 'SELECT card FROM hire'), 'cannot certify%', 'corrected SQL is checked');
SELECT throws_like(format('SELECT dst_certify(%L)', :'regatta'), '%no SQL to certify', 'a decline needs SQL');
SELECT throws_like(format('SELECT dst_certify(%L)', :'upkeep'), '%is not yours', 'a trace of another lens is out of reach');

SELECT dst_certify(:'monthly') AS ignored \gset
SELECT is(gist(ask('takings last month')), 'certified 60', 'fixed dates answer a moving period');
SELECT is(gist(ask('takings last month', as_of => '2024-04-15')), 'resolver 80', 'only until it moves');

SET LOCAL ROLE certifier;
SELECT throws_like(format('SELECT dst_certify(%L)', :'fare'), '%is not yours', 'a certifier who is no reviewer reaches only their own traces');

RESET ROLE;
SELECT throws_like($$SELECT dst_drop_lens('workshop')$$, '%open reviews', 'an open review holds its lens');
SELECT is(dst_purge('1 day'), 0::bigint, 'dst_purge keeps young traces');
SELECT cmp_ok(dst_purge('0'), '>', 10::bigint, 'deletes old ones');
SELECT results_eq('SELECT id FROM dst.trace', ARRAY[:'upkeep'::uuid], 'and spares open reviews');

CALL apply(project(keys => 'auto_review: partial'));
SET LOCAL dst.max_rows = 1;
SELECT is(ask('takings by station') ->> 'confidence', 'partial', 'a cut-off answer is partial');
SELECT isnt_empty($$SELECT 1 FROM dst.review_queue WHERE question = 'takings by station'$$, 'and queued under auto_review: partial');

RESET dst.max_rows;
SELECT trace_of('takings in 2024') AS tidied \gset
SELECT dst_flag(:'tidied', NULL), dst_certify(:'tidied', 'SELECT sum(fee) FROM hire') \gset
SELECT is((SELECT state FROM dst.review_queue WHERE trace_id = :'tidied'), 'approved', 'other SQL with the same rows approves');
SELECT trace_of('takings in 2024') AS outdated \gset
CALL apply(project('{"lenses/hires/lens.yaml": "{name: hires, select: {entities: [repair]}}"}'));
SELECT dst_flag(:'outdated', NULL), dst_certify(:'outdated', 'SELECT 150') \gset
SELECT is((SELECT state FROM dst.review_queue WHERE trace_id = :'outdated'), 'rejected',
          'traced SQL that has left the lens is not run to compare');

SELECT * FROM finish();
ROLLBACK;
