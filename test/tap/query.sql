-- dst_query: a request meets all that a question does.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
\ir ../fixtures/kiosk.sql
SELECT no_plan();
SET LOCAL client_min_messages = error;

CREATE FUNCTION query(request jsonb, lens text = 'kiosk') RETURNS jsonb
  RETURN dst_query(request, lens, '2024-05-15')::jsonb;
CREATE FUNCTION ask(question text, lens text = 'kiosk') RETURNS jsonb
  RETURN dst_ask(question, lens, '2024-05-15')::jsonb;
CREATE FUNCTION revenue_where(conditions jsonb) RETURNS jsonb
  RETURN query(jsonb_build_object('metrics', '["revenue"]'::jsonb, 'where', conditions));
CREATE FUNCTION buyers_where(conditions jsonb) RETURNS jsonb
  RETURN query(jsonb_build_object('group_by', '["buyer"]'::jsonb, 'where', conditions)) -> 'rows';
CREATE FUNCTION outcome(response jsonb) RETURNS text
  RETURN concat_ws(' ', response ->> 'status', response ->> 'reason', response #>> '{clarification,kind}',
                   response ->> 'confidence', response -> 'rows');

-- Answers
SELECT ok(dst_query(NULL) IS NULL, 'a NULL request gives NULL');
SELECT ok(query('{"metrics": ["units", "revenue"], "group_by": ["channel"], "order_by": ["-channel"],
                  "where": [["time", "during", "last year"]]}')
          @> '{"source": "query", "confidence": "verified", "composition": "code", "lens": "kiosk",
               "reading": "units and revenue by channel from 2023-01-01 to 2023-12-31, sorted by channel descending"}',
          'an answer');
SELECT is(query('{"metrics": ["units", "revenue"], "group_by": ["buyer", "time:year"], "limit": 0}') -> 'columns',
          '["id", "sold_on", "units", "revenue"]', 'the columns are the groups, then the metrics');
SELECT is(query('{"metrics": ["units"], "group_by": ["buyer"], "order_by": ["units", "-buyer"], "limit": 1}') -> 'rows',
          '[[5, 1]]', 'a limit cuts through a tie');
SELECT is(query('{"metrics": ["units"], "group_by": ["time:month"], "fill": true,
                  "where": [["time", "during", "2023-11-01/2024-01-31"]]}') -> 'rows',
          '[["2023-11-01", 1], ["2023-12-01", 0], ["2024-01-01", 6]]', 'fill adds the empty buckets');
SELECT is(query('{"group_by": ["channel"]}') -> 'rows', '[["shop"], ["web"]]', 'no metrics give distinct values');
SELECT is(query('{"group_by": ["name"], "having": [["units", ">", 3]]}') -> 'rows', '[["Aino"]]',
          'which a metric may choose among');
SELECT is(revenue_where('[["city", "not in", ["Oulu", "Lima", "Turku"]]]') -> 'rows', '[[349.50]]', '"not in" keeps NULLs');
SELECT is(revenue_where('[["amount", "=", 1200.500000000000000000001]]') #> '{rows,0,0}', 'null', 'no digit is lost');
SELECT is(buyers_where('[["sale.amount", ">", 1000], ["sale.quantity", "=", 4]]'), '[]',
          'conditions across a link speak of one row');
SELECT is(buyers_where('[["sale.quantity", "!=", 4], ["sale.amount", ">", 500]]'), '[[1]]', 'a denial too');
INSERT INTO buyer VALUES (6, 'Femi', 'Oulu', 'Oulu');
SELECT is(buyers_where('[[{"metric": "revenue", "per": "buyer"}, "<", 100]]'), '[[5], [6]]', 'a sum with no rows is 0');
SELECT is(revenue_where($$[["name", "contains", "'; DROP TABLE sale; --"]]$$) #> '{rows,0,0}', 'null', 'text stays text');

SELECT is(query((dst_explain(question, 'kiosk', '2024-05-15') -> 'plan')::jsonb) -> 'rows', ask(question) -> 'rows',
          'the plan of "' || question || '" gives its rows')
FROM unnest(ARRAY['top 2 buyers by revenue', 'share of units by channel this year', 'buyers with no sales in 2024',
                  'average revenue per buyer', 'revenue 2024 vs 2023', 'running total of units by month']) question;
SELECT is(query('{"query": {"keys": ["buyer.city"], "figures": [{"count": "buyer"}], "where": [["city", "=", "Oulu"]]}}',
                NULL) -> 'rows', '[["Oulu", 2]]', 'a plain aggregate with a key finds its lens');

-- Guards
SELECT is(query('{"metrics": ["margin"]}') ->> 'answer', ask('margin') ->> 'answer', 'an excluded metric is refused');
SELECT is(outcome(query('{"query": {"figures": [{"sum": {"subtract": ["sale.amount", "sale.cost"]}, "over": "sale"}]}}')),
          'refused excluded_shape', 'and so is its shape');
SELECT is(outcome(query('{"query": {"figures": [{"sum": {"add": ["sale.amount", "sale.quantity"]}, "over": "sale"}]}}')),
          'answered verified [[3318.00]]', 'but no other figure');
SELECT revenue_where('[["city", "=", "Paris"]]') AS absent \gset
SELECT is(:'absent'::jsonb ->> 'answer', ask('revenue where city is "Paris"') ->> 'answer', 'an absent value is asked about');
SELECT is(query(:'absent'::jsonb #> ARRAY['clarification', 'options', (place - 1)::text]) -> 'rows', '[[500]]',
          'and each option is a whole request')
FROM jsonb_array_elements_text(:'absent'::jsonb #> '{clarification,labels}') WITH ORDINALITY label (city, place)
WHERE city = 'Lima';
SELECT ok(revenue_where('[["city", "=", "lima"]]') @> '{"rows": [[500]]}', 'a value in another case is found');
SELECT is(query(query('{"metrics": ["volume"]}') #> '{clarification,options,1}') -> 'rows', '[[18]]',
          'a contested term is asked about in the same way');
SELECT is(outcome(revenue_where('[["time", "during", "2019"]]')), outcome(ask('revenue in 2019')),
          'a period outside the data is no zero');
SELECT is(outcome(query('{"metrics": ["revenu"]}')), 'declined unknown_words', 'an unknown name is declined');
SELECT is(outcome(revenue_where('[["amount", ">", "much"]]')), 'declined not_expressible', 'so is a value of the wrong type');

-- Errors
SELECT throws_ok($$SELECT revenue_where('[{"any": [["city", "="]]}]')$$, '22023',
                 'invalid request at where[0].any[0]: expected [field, "=", value], but found an array of 2');
SELECT throws_ok($$SELECT dst_query('{"metric": ["revenue"]}')$$, '22023', NULL, 'with no lens too');
SELECT throws_ok($$SELECT query('{"metrics": ["revenue"]}', 'nowhere')$$, '42704', NULL, 'an unknown lens is an error');
SELECT throws_ok(format('SELECT query(%L)', request), '54000', NULL, name || ' is past a limit')
FROM (VALUES (repeat('[', 5000) || repeat(']', 5000), 'deep nesting'),
             ('["' || repeat('x', 300000) || '"]', 'a long text'),
             ('["' || repeat('x', 3000000) || '"]', 'a longer one'),
             ('[' || repeat('1e130000,', 20000) || '0]', 'a short text of long numbers')) fixture (request, name);

-- Routing and rights
SELECT is(query('{"metrics": ["margin"]}', NULL) ->> 'lens', 'books', 'a lens that answers beats one that refuses');
CREATE ROLE query_guest;
SET LOCAL ROLE query_guest;
SELECT isnt(query('{"metrics": ["revenue"]}') ->> 'status', 'answered', 'a request runs as its caller');
RESET ROLE;
GRANT SELECT ON sale, buyer TO query_guest;
SET LOCAL ROLE query_guest;
SELECT is(query('{"metrics": ["units"]}', NULL) -> 'rows', '[[18]]', 'who needs only the tables');
SELECT throws_ok($$SELECT query('{"metrics": ["margin"]}', 'books')$$, '42501', NULL, 'a lens''s access list holds');
SELECT is(outcome(query('{"metrics": ["margin"]}', NULL)), 'refused excluded_metric', 'for the router too');
SELECT doesnt_match(query('{"metrics": ["margin"]}', NULL)::text, 'books', 'which does not name the other lens');
RESET ROLE;

-- Traces and reviews
SELECT query('{"metrics": ["units"], "limit": 7}') ->> 'trace_id' AS id \gset
SELECT results_eq(format('SELECT question::jsonb, reading, source FROM dst.trace WHERE id = %L', :'id'),
                  $$VALUES ('{"metrics": ["units"], "limit": 7}'::jsonb, 'units, first 7 rows', 'query')$$,
                  'the trace holds the request');
SELECT dst_flag(:'id', 'too few');
UPDATE dst.review_queue SET state = 'rejected' WHERE trace_id = :'id';
SELECT is(query('{"limit": 7, "metrics": ["units"]}') ->> 'confidence', 'partial', 'a ruling holds for a repeat');
SELECT throws_like(format('SELECT dst_certify(%L)', :'id'), '%only a question can be certified', 'it cannot be certified');
SELECT dst_flag((query(jsonb_build_object('metrics', '["unheard of"]'::jsonb, 'where',
                 jsonb_build_array(jsonb_build_array('city', '=', repeat('é', 20000))))) ->> 'trace_id')::uuid, 'long');
SELECT is(count(*), 1::bigint, 'a long request can be reviewed') FROM dst.review_queue WHERE note = 'long';
SELECT ask('revenue by weather') AS gap \gset
SELECT results_eq('SELECT gap FROM dst.surface', ARRAY['weather'], 'only questions make coverage gaps');

-- The gate, also of a lens that only agrees
SELECT count(*) AS changes FROM dst_apply(jsonb_build_object(
  'semantic/entities/sale.yaml',
  '{name: sale, source: {table: public.sale}, fields: [{name: amount}], freshness: {feed: tills},
    metrics: [{name: revenue, agg: sum, expr: sale.amount}]}',
  'lenses/watched/lens.yaml', '{name: watched, select: {entities: [sale]}}')) \gset
SELECT dst_feed_report('tills', jsonb_build_object('generated_at', now() - interval '3 days'));
SELECT is(query('{"metrics": ["revenue"]}', 'watched') - 'trace_id' - 'source', ask('revenue', 'watched') - 'trace_id',
          'stale data is withheld');
SELECT is(outcome(query('{"metrics": ["revenue"]}', NULL)), 'data_blind', 'whichever lens serves');
SELECT dst_feed_report('tills', jsonb_build_object('generated_at', now()));
SELECT is(outcome(query('{"metrics": ["revenue"]}', NULL)), 'answered verified [[3300.00]]', 'until it is fresh');

SELECT finish();
ROLLBACK;
