-- dst_route, and dst_ask with no lens.
\ir support/hires.sql
SELECT no_plan();

CREATE FUNCTION route(question text) RETURNS text LANGUAGE sql
RETURN (SELECT concat_ws(' ', r ->> 'status', r ->> 'lens', r ->> 'method') FROM dst_route(question) r);

SELECT is(route('takings by station'), 'routed hires resolver', 'the lens that reads the question serves');
SELECT is(gist(ask('upkeep', NULL)), 'resolver 12', 'dst_ask takes the same route');
SELECT is(route('top fare'), 'routed hires refusal', 'an excluded metric goes to the lens that refuses it');
SELECT is(ask('what is our churn', NULL) ->> 'reason', 'no_lens', 'there is no catch-all');
SELECT is(dst_route('upkeep by mechanic') #>> '{nearest_miss,lens}', 'workshop', 'a decline names the nearest miss');
SELECT is(dst_route(NULL)::text, NULL, 'NULL gives NULL');
SELECT throws_ok($$SELECT dst_route(repeat('x ', 3000))$$, '54000', NULL, 'a question has a limit');
CALL certify('spring overhaul', 'SELECT 1', 'workshop');
SELECT is(route('Spring overhaul?'), 'routed workshop certified', 'a certified question finds its lens');

SET LOCAL ROLE ann;
SELECT unalike(dst_route(question)::text || ask(question, NULL), '%workshop%', 'a forbidden lens is never named: ' || question)
FROM unnest(ARRAY['upkeep', 'upkeep by mechanic', 'spring overhaul', 'what can I ask?']) AS question;
SELECT is(ask('takings by weather', NULL) ->> 'reason', 'unknown_words', 'the only lens declines in its own words');
SET LOCAL ROLE bob;
SELECT is(route('upkeep'), 'routed workshop resolver', 'access follows the role within one backend');
RESET ROLE;

CALL apply(project(aliases => 'moolah'));
SELECT is(route('moolah'), 'routed hires resolver', 'a new alias routes at once');
CALL apply(project('{"lenses/all/lens.yaml": "{name: all, select: {entities: [hire]}}"}'));
SELECT is(route('takings'), 'routed all resolver', 'of lenses that give the same SQL the first by name serves');
SELECT is(gist(ask('top fare', NULL)), 'resolver 80', 'a lens that answers beats one that refuses');
SELECT is(route('moolah'), 'declined word_overlap', 'a dropped alias no longer routes');

CALL apply(project(takings => 'hire.fee * 2'));
SELECT is(ask('takings', NULL) #>> '{clarification,kind}', 'ambiguous_lens', 'lenses that differ are a clarification');
SELECT is(dst_route('takings')::jsonb -> 'options', '["all", "hires"]', 'which names them');
SELECT dst_drop_lens('all');
SELECT is(gist(ask('takings', NULL)), 'resolver 300', 'a dropped lens leaves the index');

SELECT * FROM finish();
ROLLBACK;
