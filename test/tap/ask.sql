-- dst_ask and dst_explain: the response, follow-ups and replies.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
\ir ../fixtures/kiosk.sql
SELECT no_plan();

CREATE FUNCTION ask(question text, follows text = NULL, lens text = 'kiosk') RETURNS jsonb
  RETURN dst_ask(question, lens, '2024-05-15', follows)::jsonb;
CREATE FUNCTION reply(question text, reply text, lens text = 'kiosk') RETURNS jsonb
  RETURN ask(reply, ask(question, NULL, lens) ->> 'reading', lens);
CREATE FUNCTION keys(response jsonb) RETURNS text
  RETURN (SELECT string_agg(key, ' ' ORDER BY key COLLATE "C") FROM jsonb_object_keys(response) key);
CREATE FUNCTION scans() RETURNS numeric
  RETURN (SELECT sum(seq_scan + idx_scan) FROM pg_stat_xact_user_tables WHERE schemaname = 'public');

-- Arguments
SELECT ok(dst_ask(NULL) IS NULL AND dst_explain(NULL) IS NULL AND dst_show(NULL) IS NULL
          AND dst_then(NULL) IS NULL, 'a NULL question gives NULL');
SELECT throws_ok($$SELECT dst_then('by city')$$, '55000', NULL, 'dst_then needs an earlier question');
SELECT is(ask('') ->> 'status', 'declined', 'an empty question is declined');
SELECT throws_ok($$SELECT dst_ask('revenue', 'nowhere')$$, '42704', NULL, 'an unknown lens is an error');
SELECT throws_ok($$SELECT dst_ask('revenue', '')$$, '42704', NULL, 'and so is an empty name');
SELECT throws_ok($$SELECT ask(repeat('revenue ', 1000))$$, '54000', NULL, 'a question has a limit');
SELECT throws_ok($$SELECT ask('by city', repeat('revenue ', 1000))$$, '54000', NULL, 'so has follows');
SELECT throws_ok($$SELECT dst_ask('revenue', as_of => 'infinity')$$, '22023', NULL, 'as_of is finite');

-- The response
SELECT is(keys(ask('revenue last year')),
          'answer assumptions checks citations column_types columns composition confidence lens reading '
          'row_count rows source sql status trace_id truncated', 'the fields of an answer');
SELECT is(keys(ask('margin')), 'answer assumptions lens reading reason status trace_id', 'those of a refusal');
SELECT is(keys(ask('volume')), 'answer assumptions clarification lens reading status trace_id',
          'those of a clarification');
SELECT is(ask('revenue last year') -> 'rows', '[[1000]]', 'as_of pins today');
SELECT results_eq(ask('units by channel') ->> 'sql',
                  $$SELECT (row ->> 0)::channel, (row ->> 1)::bigint
                    FROM jsonb_array_elements(ask('units by channel') -> 'rows') row$$,
                  'the SQL gives the same rows');
SELECT matches(ask('margin') ->> 'answer', 'Lens "books" carries it', 'a refusal names the carrier');

SET LOCAL dst.max_rows = 2;
SELECT ok(ask('revenue by city') @> '{"truncated": true, "row_count": null, "confidence": "partial"}',
          'a cut-off result is partial, and has no row count');
SELECT ok(ask('revenue by channel') @> '{"truncated": false, "row_count": 2, "confidence": "verified"}',
          'one that just fits is whole');
RESET dst.max_rows;

SAVEPOINT odd_figures;
UPDATE sale SET amount = 123456789012345678901234567890.000000000123456789 WHERE id = 1;
SELECT ask('revenue in March 2023') #>> '{rows,0,0}' AS long_figure \gset
UPDATE sale SET amount = 'NaN' WHERE id = 1;
SELECT ask('revenue in March 2023') #>> '{rows,0,0}' AS no_figure \gset
ROLLBACK TO odd_figures;
SELECT is(:'long_figure'::text, '123456789012345678901234567890.000000000123456789', 'no digit is lost');
SELECT is(:'no_figure'::text, 'NaN', 'NaN does not break the JSON');

-- What reads no data
SELECT scans() AS scans, count(*) AS traces FROM dst.trace \gset
SELECT is(dst_explain('revenue by channel', 'kiosk') ->> 'column_definitions',
          'channel public.channel, revenue numeric', 'dst_explain gives column definitions');
SELECT ok(NOT dst_explain('revenue where city is "Paris"', 'kiosk')::jsonb ? 'rows', 'and no rows');
SELECT ok(NOT dst_explain('margin', 'kiosk')::jsonb ? 'sql', 'and no SQL with a refusal');
SELECT is(count(*), :traces::bigint, 'and leaves no trace') FROM dst.trace;
SELECT matches(ask('what does revenue mean?') ->> 'answer', 'What buyers paid.*sum\(sale.amount\)',
               'a metric is defined by its description and formula');
SELECT ask('what can I ask?') AS offer \gset
SELECT doesnt_match(:'offer'::text, 'margin', 'an excluded metric is not offered');
SELECT is(scans(), :scans::numeric, 'none of that scanned a table');
SELECT is(array_agg(ask(row ->> 1) ->> 'status'), array_fill('answered'::text, '{4}'),
          'every example is answered')
FROM jsonb_array_elements(:'offer'::jsonb -> 'rows') row WHERE row ->> 0 = 'example';

-- Follow-ups and replies
SELECT is(reply('revenue in 2023', 'by channel') -> 'rows', ask('revenue by channel in 2023') -> 'rows',
          'a fragment changes the earlier reading');
SELECT is(reply('revenue in 2023', 'by channel', NULL) ->> 'lens', 'kiosk', 'and is routed with it');
SELECT is(reply('volume in 2023', '2') -> 'rows', '[[5]]', 'a contested term is settled by number');
SELECT is(reply('volume in 2023', 'money taken') -> 'rows', '[[1000]]', 'or by words');
SELECT is(reply('volume in 2023', '3') ->> 'status', 'clarification', 'a wrong number asks again');
SELECT is(reply('volume in 2023', 'how many buyers are there') -> 'rows', '[[5]]',
          'a new question is no reply');
SELECT is(ask('revenue on 02/05/2024') #>> '{clarification,kind}', 'ambiguous_reading',
          'a date can be read two ways');
SELECT bag_eq($$SELECT reply('revenue since 03/04/2024', n::text) ->> 'reading' FROM generate_series(1, 2) n$$,
              ARRAY['revenue since 2024-03-04', 'revenue since 2024-04-03'], 'and a reply picks one');
SELECT is(ask('revenue in 2023 where city is "Paris"') #>> '{clarification,kind}', 'unknown_value',
          'a value is not stored');
SELECT is(reply('revenue in 2023 where city is "Paris"', 'Lima') -> 'rows', '[[200]]',
          'and a reply puts a stored one in its place');

SELECT ask('revenue by channel') ->> 'reading' AS reading, scans() AS before \gset
SELECT ask('units in 2023') AS alone \gset
SELECT scans() - :before AS alone, scans() AS before \gset
SELECT ask('units in 2023', :'reading') AS followed \gset
SELECT cmp_ok(scans() - :before, '<=', :alone::numeric, 'a follow-up does not run the earlier question');

SELECT count(*) AS changes FROM dst_apply(jsonb_build_object(
  'semantic/entities/sale.yaml',
  '{name: sale, source: {table: public.sale}, default_time_field: sold_on,
    fields: [{name: cost}, {name: sold_on}], metrics: [{name: revenue, agg: sum, expr: sale.cost}]}',
  'lenses/rival/lens.yaml', '{name: rival, select: {entities: [sale]}}')) \gset
SELECT is(ask('revenue in 2023', lens => NULL) #>> '{clarification,kind}', 'ambiguous_lens',
          'two lenses differ');
SELECT ok(reply('revenue in 2023', 'rival', NULL) @> '{"lens": "rival", "rows": [[650]]}',
          'and a reply picks one');
SELECT dst_show('revenue in 2023') AS asked, dst_then('rival') AS picked \gset
SELECT matches(dst_then('what about 2024?'), '1,270', 'dst_then stays with the lens that was picked');

CREATE ROLE ask_other;
SET LOCAL ROLE ask_other;
SELECT throws_ok($$SELECT dst_then('by city')$$, '55000', NULL, 'another role does not inherit it');
SELECT doesnt_match(ask('margin') ->> 'answer', 'books', 'nor hear of a lens that it may not use');
RESET ROLE;

SELECT finish();
ROLLBACK;
