-- The shape guard, through the server's own analyser: rewrites of excluded metrics are refused,
-- and queries that only look like them are not.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET LOCAL client_min_messages = warning;

CREATE TABLE guest (id int PRIMARY KEY, country text NOT NULL, email text, vip boolean NOT NULL);
CREATE TABLE stay (
  id int PRIMARY KEY, guest_id int NOT NULL REFERENCES guest, arrived date NOT NULL,
  nights int NOT NULL, paid numeric NOT NULL, tip numeric, channel varchar(10) NOT NULL,
  cancelled boolean NOT NULL);
CREATE TABLE extra (
  id int PRIMARY KEY, stay_id int NOT NULL REFERENCES stay, kind text NOT NULL,
  price numeric NOT NULL, cost numeric NOT NULL, quantity int NOT NULL, refunded boolean NOT NULL);

CREATE TEMP TABLE project AS SELECT jsonb_build_object(
  'semantic/entities/guest.yaml', $$
name: guest
source: {table: public.guest}
fields: [{name: id}, {name: country}, {name: email}, {name: vip}]
dimensions: [{name: country}]
metrics:
  - {name: guest_count, agg: count}
  - {name: reachable_guests, agg: count, expr: guest.email}
$$,
  'semantic/entities/stay.yaml', $$
name: stay
source: {table: public.stay}
default_time_field: arrived
fields: [{name: id}, {name: guest_id}, {name: arrived}, {name: nights}, {name: paid}, {name: tip},
         {name: channel}, {name: cancelled}]
dimensions: [{name: channel}, {name: cancelled}]
metrics:
  - {name: stay_count, agg: count}
  - {name: takings, agg: sum, expr: stay.paid}
  - {name: cancellations, agg: count, filters: stay.cancelled}
  - {name: cancellation_rate, type: ratio, numerator: cancellations, denominator: stay_count}
  - {name: average_tip, agg: avg, expr: stay.tip}
  - {name: long_stays, agg: count, filters: stay.nights >= 7}
  - name: online_takings
    agg: sum
    expr: stay.paid
    filters: stay.channel = 'web' OR stay.channel = 'app'
  - {name: vip_takings, agg: sum, expr: stay.paid, filters: guest.vip}
  - {name: paying_guests, agg: count_distinct, expr: stay.guest_id}
  - {name: agency_fee, agg: sum, expr: stay.paid * 0.15, filters: stay.channel = 'agency'}
  - {name: longest_stay, agg: max, expr: stay.nights}
$$,
  'semantic/entities/extra.yaml', $$
name: extra
source: {table: public.extra}
fields: [{name: id}, {name: stay_id}, {name: kind}, {name: price}, {name: cost}, {name: quantity},
         {name: refunded}]
dimensions: [{name: kind}]
metrics:
  - {name: sales, agg: sum, expr: extra.price * extra.quantity}
  - {name: net_sales, agg: sum, expr: extra.price * extra.quantity, filters: NOT extra.refunded}
  - {name: nights_with_extras, agg: sum_distinct_on, expr: stay.nights, distinct_on: extra.stay_id}
  - {name: menu_total, agg: sum_distinct_on, expr: extra.cost, distinct_on: extra.kind}
  - {name: list_total, agg: sum, expr: extra.price}
  - {name: cost_total, agg: sum, expr: extra.cost}
  - {name: markup, type: derived, expr: "{list_total} - {cost_total}"}
$$,
  'semantic/relationships/stay__guest.yaml',
  '{left: stay, right: guest, on: stay.guest_id = guest.id, relationship: many_to_one}',
  'semantic/relationships/extra__stay.yaml',
  '{left: extra, right: stay, on: extra.stay_id = stay.id, relationship: many_to_one}',
  'lenses/desk/lens.yaml', $$
name: desk
select:
  entities:
    - {name: guest, metrics: [guest_count]}
    - {name: stay, metrics: [stay_count, takings, cancellations]}
    - {name: extra, metrics: [net_sales, list_total, cost_total]}
not_computable: [{measure: profit, aliases: [net margin], reason: wages are not loaded}]
$$,
  'lenses/open/lens.yaml', $$
name: open
select: {entities: [guest, {name: stay, metrics: [stay_count]}]}
serve_ungoverned_shapes: true
$$,
  'lenses/office/lens.yaml', '{name: office, select: {entities: [guest, stay, extra]}}') AS files;
DO $$ BEGIN PERFORM FROM project, dst_apply(files); END $$;

CREATE FUNCTION pg_temp.verdict(query text, author text = 'model') RETURNS text LANGUAGE sql AS $$
  SELECT concat_ws(' ', verdict, CASE WHEN verdict = 'query_failed' THEN message ELSE term END)
  FROM dst.check_sql('desk', query, author)
$$;
CREATE FUNCTION pg_temp.line(text) RETURNS text RETURN regexp_replace($1, '\s+', ' ', 'g');

SELECT no_plan();

SELECT is(pg_temp.verdict(query), 'excluded_shape ' || metric, pg_temp.line(query)) FROM (VALUES
  ('sales', $$SELECT sum(price * quantity) FROM extra$$),
  ('sales', $$SELECT sum(quantity * e.price * 1) FROM extra e$$),
  ('sales', $$SELECT round(sum((price + 0) * quantity::numeric) / 1000.0, 2) FROM extra$$),
  ('sales', $$SELECT kind, coalesce(sum(price * quantity), 0) FROM extra GROUP BY 1$$),
  ('sales', $$SELECT sum(price * quantity) FROM extra WHERE kind = 'spa'$$),
  ('sales', $$SELECT sum(v) FROM (SELECT price * quantity AS v FROM extra) x$$),
  ('sales', $$SELECT sum(v) FROM (SELECT sum(price * quantity) v FROM extra GROUP BY kind) x$$),
  ('sales', $$SELECT avg(price * quantity) * count(*) FROM extra$$),
  ('sales', $$SELECT DISTINCT sum(price * quantity) OVER () FROM extra$$),
  ('sales', $$SELECT sum(price * (quantity - 1)) + sum(price) FROM extra$$),
  ('sales', $$SELECT sum(price * quantity) FILTER (WHERE refunded)
                   + sum(price * quantity) FILTER (WHERE NOT refunded) FROM extra$$),
  ('sales', $$SELECT s.id, (SELECT sum(price * quantity) FROM extra WHERE stay_id = s.id)
              FROM stay s$$),
  ('sales', $$SELECT kind FROM extra GROUP BY kind HAVING sum(price * quantity) > 100$$),
  ('sales', $$SELECT kind FROM extra GROUP BY kind ORDER BY sum(price * quantity) DESC LIMIT 1$$),
  ('sales', $$SELECT 0 UNION ALL SELECT sum(price * quantity) FROM extra$$),
  ('markup', $$SELECT sum(price) - sum(cost) FROM extra$$),
  ('agency_fee', $$SELECT sum(paid) * 0.15 FROM stay WHERE channel = 'agency'$$),
  ('markup', $$SELECT sum(price - cost) FROM extra$$),
  ('markup', $$SELECT -sum(cost - price) FROM extra$$),
  ('markup', $$SELECT (SELECT sum(price) FROM extra) - (SELECT sum(cost) FROM extra)$$),
  ('average_tip', $$SELECT avg(tip) FROM stay$$),
  ('average_tip', $$SELECT sum(tip) / count(*) FROM stay$$),
  ('average_tip', $$SELECT sum(tip) / nullif(count(tip), 0) FROM stay$$),
  ('average_tip', $$WITH t AS (SELECT sum(tip) s, count(id) n FROM stay) SELECT s / n FROM t$$),
  ('average_tip', $$SELECT CASE WHEN count(*) > 0 THEN sum(tip) / sum(1) END FROM stay$$),
  ('long_stays', $$SELECT count(*) FROM stay WHERE nights >= 7$$),
  ('long_stays', $$SELECT count(id) FROM stay WHERE nights > 6$$),
  ('long_stays', $$SELECT count(DISTINCT id) FROM stay WHERE NOT (nights < 7)$$),
  ('long_stays', $$SELECT count(*) FILTER (WHERE 7 <= nights) FROM stay$$),
  ('long_stays', $$SELECT sum(CASE WHEN nights >= 7 THEN 1 ELSE 0 END) FROM stay$$),
  ('long_stays', $$SELECT sum(CASE WHEN nights < 7 THEN 0 ELSE 1 END) FROM stay$$),
  ('long_stays', $$SELECT sum((nights >= 7)::int) FROM stay$$),
  ('long_stays', $$SELECT count(nights >= 7 OR NULL) FROM stay$$),
  ('long_stays', $$WITH long AS (SELECT * FROM stay WHERE nights >= 7) SELECT count(*) FROM long$$),
  ('long_stays', $$SELECT count(*) - count(*) FILTER (WHERE nights < 7) FROM stay$$),
  ('long_stays', $$SELECT g.country, count(*) FROM guest g JOIN stay s ON s.guest_id = g.id
                   AND s.nights >= 7 WHERE arrived >= '2024-01-01' GROUP BY 1$$),
  ('long_stays', $$SELECT kind, count(*) FROM (SELECT DISTINCT s.id, e.kind FROM stay s
                   JOIN extra e ON e.stay_id = s.id WHERE nights >= 7) x GROUP BY kind$$),
  ('long_stays', $$SELECT count(*) FROM (SELECT CASE WHEN nights >= 7 THEN 'long' ELSE 'short' END
                   AS length FROM stay) x WHERE length = 'long'$$),
  ('online_takings', $$SELECT sum(paid) FROM stay WHERE channel IN ('app', 'web')$$),
  ('online_takings', $$SELECT sum(paid) FROM stay WHERE channel = ANY ('{web,app}')$$),
  ('online_takings', $$SELECT sum(paid) FROM stay WHERE NOT (channel <> 'web' AND channel <> 'app')$$),
  ('online_takings', $$SELECT sum(paid) FROM stay WHERE upper(channel) IN ('WEB', 'APP')$$),
  ('online_takings', $$SELECT sum(CASE channel WHEN 'web' THEN paid WHEN 'app' THEN paid END) FROM stay$$),
  ('online_takings', $$SELECT sum(paid) FILTER (WHERE channel = 'web')
                            + sum(paid) FILTER (WHERE channel LIKE 'app') FROM stay$$),
  ('online_takings', $$SELECT sum(s) FROM (SELECT channel, sum(paid) s FROM stay GROUP BY 1) x
                       WHERE channel IN ('web', 'app')$$),
  ('vip_takings', $$SELECT sum(paid) FROM stay JOIN guest ON guest.id = guest_id WHERE vip = true$$),
  ('vip_takings', $$SELECT sum(paid) FROM stay WHERE guest_id IN (SELECT id FROM guest WHERE vip)$$),
  ('vip_takings', $$SELECT sum(paid) FROM stay s
                    WHERE EXISTS (SELECT FROM guest WHERE id = s.guest_id AND vip IS TRUE)$$),
  ('cancellation_rate', $$SELECT 100.0 * count(*) FILTER (WHERE cancelled) / count(*) FROM stay$$),
  ('cancellation_rate', $$SELECT avg(cancelled::int) FROM stay$$),
  ('cancellation_rate', $$SELECT avg((NOT cancelled)::int) FROM stay$$),
  ('cancellation_rate', $$SELECT 1 - avg(CASE WHEN cancelled THEN 0.0 ELSE 1 END) FROM stay$$),
  ('cancellation_rate', $$SELECT cancelled, count(*) / sum(count(*)) OVER () FROM stay GROUP BY 1$$),
  ('cancellation_rate', $$SELECT cancelled, 1.0 * count(*) / (SELECT count(*) FROM stay)
                          FROM stay GROUP BY 1$$),
  ('cancellation_rate', $$WITH g AS (SELECT cancelled, count(*) n FROM stay GROUP BY 1)
                          SELECT max(CASE WHEN cancelled THEN n END) / sum(n) FROM g$$),
  ('cancellation_rate', $$WITH g AS (SELECT cancelled, count(*) n FROM stay GROUP BY 1)
                          SELECT (SELECT n FROM g WHERE cancelled) / (SELECT sum(n) FROM g)$$),
  ('cancellation_rate', $$SELECT 1.0 * a.n / b.n FROM (SELECT count(*) n FROM stay WHERE cancelled) a,
                          (SELECT count(*) n FROM stay) b$$),
  ('paying_guests', $$SELECT count(DISTINCT guest_id) FROM stay$$),
  ('paying_guests', $$SELECT count(*) FROM (SELECT DISTINCT guest_id FROM stay) x$$),
  ('paying_guests', $$SELECT count(*) FROM (SELECT guest_id FROM stay GROUP BY guest_id) x$$),
  ('reachable_guests', $$SELECT count(email) FROM guest$$),
  ('reachable_guests', $$SELECT count(*) FROM guest WHERE email IS NOT NULL$$),
  ('nights_with_extras', $$SELECT sum(nights) FROM (SELECT DISTINCT stay_id, nights FROM extra
                           JOIN stay ON stay.id = stay_id) x$$),
  ('menu_total', $$SELECT sum(cost) FROM (SELECT kind, cost FROM extra GROUP BY 1, 2) x$$),
  ('longest_stay', $$SELECT max(nights * 24) FROM stay$$)
) AS rewrite(metric, query);

-- What cannot be decided is refused too.
SELECT is(pg_temp.verdict(query), 'excluded_shape ' || metric, pg_temp.line(query)) FROM (VALUES
  ('sales', $$SELECT sum(abs(price) * quantity) FROM extra$$),
  ('sales', $$SELECT array_agg(price * quantity) FROM extra$$),
  ('online_takings', $$SELECT sum(paid) FROM stay WHERE channel ~ 'web|app'$$),
  ('online_takings', $$SELECT sum(paid) FROM stay WHERE left(channel, 1) IN ('w', 'a')$$),
  ('long_stays', $$SELECT count(*) FROM (SELECT id FROM stay
                   EXCEPT SELECT id FROM stay WHERE nights < 7) x$$),
  ('cancellation_rate', $$SELECT exp(ln(count(*) FILTER (WHERE cancelled)) - ln(count(*))) FROM stay$$)
) AS obscure(metric, query);

SELECT is(pg_temp.verdict(query), 'passed', pg_temp.line(query)) FROM (VALUES
  ($$SELECT sum(price * quantity) FROM extra WHERE NOT refunded$$),
  ($$SELECT kind, sum(price * quantity) FILTER (WHERE refunded = false) FROM extra GROUP BY 1$$),
  ($$SELECT sum(CASE WHEN refunded THEN 0 ELSE price * quantity END) FROM extra$$),
  ($$SELECT sum(price) FROM extra$$),
  ($$SELECT sum(price), sum(cost) FROM extra$$),
  ($$SELECT sum(price) + sum(cost) FROM extra$$),
  ($$SELECT sum(price) / sum(cost) FROM extra$$),
  ($$SELECT sum(cost * quantity) FROM extra$$),
  ($$SELECT sum(price) * sum(quantity) FROM extra$$),
  ($$SELECT avg(price * quantity) FROM extra$$),
  ($$SELECT max(price * quantity) FROM extra$$),
  ($$SELECT id, price * quantity FROM extra$$),
  ($$SELECT sum(tip) FROM stay$$),
  ($$SELECT sum(tip) / sum(nights) FROM stay$$),
  ($$SELECT avg(paid) FROM stay$$),
  ($$SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY tip) FROM stay$$),
  ($$SELECT count(*) FROM stay$$),
  ($$SELECT count(*) FROM stay WHERE nights >= 8$$),
  ($$SELECT count(*) FROM stay WHERE nights > 7$$),
  ($$SELECT count(*) FROM stay WHERE nights = 7$$),
  ($$SELECT count(*) FROM stay WHERE nights < 7$$),
  ($$SELECT count(*) FROM stay WHERE nights >= 7 OR cancelled$$),
  ($$SELECT nights, count(*) FROM stay GROUP BY 1$$),
  ($$SELECT sum(paid) FROM stay WHERE nights >= 7$$),
  ($$SELECT count(*) FROM extra e JOIN stay s ON s.id = e.stay_id WHERE nights >= 7$$),
  ($$SELECT id FROM stay WHERE nights >= 7$$),
  ($$SELECT sum(paid) FROM stay WHERE channel = 'web'$$),
  ($$SELECT sum(paid) FROM stay WHERE channel IN ('web', 'app', 'phone')$$),
  ($$SELECT sum(paid) FROM stay WHERE channel NOT IN ('web', 'app')$$),
  ($$SELECT channel, sum(paid) FROM stay GROUP BY 1$$),
  ($$SELECT count(*) FROM stay WHERE channel IN ('web', 'app')$$),
  ($$SELECT sum(paid) FROM stay JOIN guest ON guest.id = guest_id WHERE NOT vip$$),
  ($$SELECT sum(paid) FROM stay JOIN guest ON guest.id = guest_id WHERE country LIKE 'F%'$$),
  ($$SELECT count(*) FROM stay WHERE cancelled$$),
  ($$SELECT cancelled, count(*) FROM stay GROUP BY 1$$),
  ($$SELECT count(*) FILTER (WHERE cancelled), count(*) FROM stay$$),
  ($$SELECT channel, count(*) / sum(count(*)) OVER () FROM stay GROUP BY 1$$),
  ($$SELECT sum(paid) FILTER (WHERE cancelled) / sum(paid) FROM stay$$),
  ($$SELECT 1.0 * count(*) FILTER (WHERE channel = 'web') / count(*) FROM stay$$),
  ($$SELECT date_trunc('month', arrived), sum(paid) - lag(sum(paid)) OVER (ORDER BY
     date_trunc('month', arrived)) FROM stay GROUP BY 1$$),
  ($$SELECT count(DISTINCT channel) FROM stay$$),
  ($$SELECT count(guest_id) FROM stay$$),
  ($$SELECT count(*) FROM guest$$),
  ($$SELECT count(*) FROM guest WHERE email IS NULL$$),
  ($$SELECT count(*) FROM guest WHERE email LIKE '%.org'$$),
  ($$SELECT min(nights), avg(nights) FROM stay$$),
  ($$SELECT sum(nights) FROM stay$$),
  ($$SELECT avg(DISTINCT s) FROM (SELECT sum(paid) s FROM stay GROUP BY channel) x$$),
  ($$SELECT max(paid) FROM stay$$)
) AS innocent(query);

SELECT is(pg_temp.verdict('SELECT avg(tip) FROM stay', 'code'), 'excluded_shape average_tip',
          'SQL that comes with no Query is checked whoever wrote it');
SELECT is(pg_temp.verdict('SELECT avg(tip) FROM stay', 'certifier'), 'passed',
          'certified SQL is exempt');
SELECT is((dst.check_sql('office', 'SELECT avg(tip) FROM stay')).verdict, 'passed',
          'a lens that selects the metric serves it');
SELECT is((dst.check_sql('open', 'SELECT avg(tip) FROM stay')).verdict, 'ungoverned',
          'serve_ungoverned_shapes lets it through with the check failed');

SELECT is(pg_temp.verdict(query), expected, pg_temp.line(query)) FROM (VALUES
  ($$SELECT sum(paid) AS profit FROM stay$$, 'not_computable profit'),
  ($$SELECT sum(paid) AS "Total Profits" FROM stay$$, 'not_computable profit'),
  ($$SELECT sum(paid) AS net_margin_2024 FROM stay$$, 'not_computable profit'),
  ($$SELECT sum(paid) AS nonprofit_takings FROM stay$$, 'passed')
) AS named(query, expected);

-- The same doors, from a question.
INSERT INTO guest VALUES (1, 'Peru', NULL, true);
INSERT INTO stay VALUES (1, 1, '2024-05-01', 9, 900, 10, 'web', false),
                        (2, 1, '2024-06-01', 2, 200, 20, 'desk', true);
CREATE TEMP TABLE asked AS SELECT
  dst_ask('long stays', 'desk')::jsonb AS by_name,
  dst_ask('number of stays with nights at least 7', 'desk')::jsonb AS by_shape,
  dst_ask('number of stays with nights at least 7', 'open')::jsonb AS served;
SELECT is(by_shape ->> 'reason', 'excluded_shape', 'a question that rebuilds a metric is refused') FROM asked;
SELECT is(replace(by_shape ->> 'answer', 'The answer would rebuild', 'The question asks for'),
          by_name ->> 'answer', 'the two refusals differ only in their opening') FROM asked;
SELECT matches(by_shape ->> 'answer', 'Lens "office" carries it', 'and name the lens that has it') FROM asked;
SELECT ok(NOT by_shape ? 'sql', 'a refusal carries no SQL') FROM asked;
SELECT ok(NOT dst_explain('number of stays with nights at least 7', 'desk')::jsonb ? 'sql',
          'nor does dst_explain');
SELECT is(ARRAY[served ->> 'confidence', served #>> '{rows,0,0}'], ARRAY['unverified', '1'],
          'an ungoverned shape is served unverified') FROM asked;
SELECT is(dst_ask('number of stays with nights at least 2', 'desk')::jsonb #>> '{rows,0,0}', '2',
          'another threshold is answered');

SELECT is(concat_ws(' ', r ->> 'reason', substring(r ->> 'answer' FROM '"(.*?)"')),
          'excluded_shape ' || metric, question)
FROM (VALUES
  ('long_stays', 'number of stays with nights over 6 by channel in 2024'),
  ('long_stays', 'number of stays with nights at least 7 by kind'),
  ('long_stays', 'top 3 guests by number of stays with nights at least 7'),
  ('long_stays', 'number of stays with nights at least 7 in 2024 vs 2023'),
  ('long_stays', 'running total of stay count by month with nights at least 7'),
  ('long_stays', 'stay count and takings with nights at least 7 by country'),
  ('long_stays', 'stay count and list total with nights at least 7 by country'),
  ('long_stays', 'guests with the fewest stays with nights at least 7'),
  ('average_tip', 'mean tip by month'),
  ('average_tip', 'mean tip by kind'),
  ('longest_stay', 'maximum nights by country'),
  ('online_takings', 'takings where channel is "web" or "app"'),
  ('vip_takings', 'takings from vip guests'),
  ('cancellation_rate', 'share of stays that are cancelled'),
  ('cancellation_rate', 'share of stays that are not cancelled'),
  ('paying_guests', 'number of guests with nights at least 7'),
  ('cancellation_rate', 'share of stays by cancelled')
) AS rebuilt(metric, question), dst_explain(question, 'desk') AS r;

SELECT is(coalesce(r ->> 'reason', r ->> 'status'), 'answered', question)
FROM unnest(ARRAY[
  'net sales by channel', 'net sales in 2024 vs 2023', 'share of net sales by kind',
  'average net sales per guest', 'list total and cost total by kind', 'takings by channel',
  'takings where channel is "agency"',
  'takings with nights at least 7', 'number of stays by nights', 'number of stays by cancelled',
  'cancellations and stay count by month', 'share of stays by channel', 'total tip',
  'number of extras with nights at least 7',
  'list stays with nights at least 7', 'stay with the most nights', 'guests with no stays'
]) AS question, dst_explain(question, 'desk') AS r;

SELECT * FROM finish();
ROLLBACK;
