-- Random SQL of the shapes that BI tools send. Each text is two queries: <<this|that>> is "this" on
-- the lens's table, and "that" on the tables joined by hand.
CREATE SCHEMA draw;

CREATE FUNCTION draw.one(VARIADIC choices text[]) RETURNS text LANGUAGE sql
  RETURN choices[1 + floor(random() * cardinality(choices))];

CREATE FUNCTION draw.day() RETURNS text LANGUAGE sql
  RETURN (date '2023-01-01' + draw.one('0', '31', '84', '181', '365', '456', '547')::int
          + draw.one('0', '0', '1', '17')::int)::text;

CREATE FUNCTION draw.dimension() RETURNS text LANGUAGE sql
  RETURN draw.one('channel', 'country', 'status', 'coupon', 'ship_country', 'price_band', 'categories_name', 'city');

CREATE FUNCTION draw.key() RETURNS text LANGUAGE sql
  RETURN draw.one(draw.dimension(), draw.dimension(), draw.one(
    format('date_trunc(%L, %s)', draw.one('hour', 'day', 'week', 'month', 'QUARTER', 'year'),
           draw.one('time', 'time', 'shipped_at', 'signed_up_on', 'time::date', 'time::timestamptz')),
    format('CAST(date_trunc(%L, time) AS date)', draw.one('hour', 'week', 'month')),
    format('extract(%s FROM %s)', draw.one('year', 'month', 'dow', 'isodow', 'doy', 'week'),
           draw.one('time', 'signed_up_on', $$date_trunc('month', signed_up_on)$$)),
    $$date_trunc('month', date_trunc('week', time))$$,
    $$date_trunc('hour', time) + interval '30 minutes' * floor(extract(minute FROM time) / 30)$$,
    $$floor(extract(epoch FROM time) / 2592000) * 2592000$$,
    $$date_trunc('week', time + interval '1 day') - interval '1 day'$$,
    $$date_trunc('week', signed_up_on + 1) - interval '1 day'$$,
    $$to_char(signed_up_on, 'YYYY-MM')$$, 'time::date', 'time', 'signed_up_on',
    $$CASE WHEN country IN ('FI', 'SE') THEN 'near' ELSE 'far' END$$, $$coalesce(coupon, '$1')$$,
    'upper(left(city, 1))', 'country = ship_country', 'coupon IS NULL'));

CREATE FUNCTION draw.test() RETURNS text LANGUAGE sql
  RETURN draw.one(
    format('channel %s %L', draw.one('=', '<>', '>', 'IS DISTINCT FROM'), draw.one('web', 'app', 'WEB')),
    format('country %s (%s)', draw.one('IN', 'NOT IN'), draw.one($$'FI'$$, $$'FI', 'DE', 'ZZ'$$, $$'SE', NULL$$)),
    format('%s %s %s', draw.one('time', 'time', 'time::date', 'shipped_at', $$date_trunc('month', time)$$),
           draw.one('>=', '>=', '>', '<', '<=', '='),
           format(draw.one('%L', 'date %L', $$timestamp %L + interval '9 hours'$$, 'timestamptz %L',
                           $$to_timestamp(%L, 'YYYY-MM-DD')$$), draw.day())),
    format('time BETWEEN %L AND %L', draw.day(), '2024-12-31' || draw.one('', ' 23:59:59', ' 23:59:59.999999')),
    format('signed_up_on < %s', draw.one($$'2021-06-01'$$, $$timestamptz '2021-06-01 03:00+00'$$, 'now()')),
    format('extract(year FROM time) %s', draw.one('= 2024', 'IN (2023, 2025)', '> 2023')),
    draw.one($$city ILIKE '%ö%'$$, $$strpos(lower(city), 'o') > 0$$, 'coupon IS NOT NULL', 'country IS NULL',
             $$status = 'delivered'$$, $$status <> 'returned'$$, $$price_band > 'budget'$$,
             $$categories_name = 'Tents'$$, $$city COLLATE "C" < 'a'$$, $$current_user <> 'x'$$,
             $$CASE channel WHEN 'web' THEN country ELSE ship_country END = 'FI'$$,
             'country = (SELECT min(code) FROM regions)', 'country <> ALL (ARRAY(SELECT code FROM regions))'));

CREATE FUNCTION draw.condition() RETURNS text LANGUAGE sql
  RETURN format(draw.one('true', '%s', '%s', '%s AND %s', '(%s OR %s)', 'NOT (%s)', '%s AND (%s OR %s)'),
                draw.test(), draw.test(), draw.test());

-- A sum that takes each row once, however often the joins repeat it.
CREATE FUNCTION draw.sum_once(value text, id text, test text) RETURNS text LANGUAGE sql
  RETURN format('(sum(DISTINCT %2$s * 1e9 + %1$s) FILTER (WHERE %3$s) - sum(DISTINCT %2$s * 1e9) FILTER (WHERE %3$s))',
                value, id, test);

CREATE FUNCTION draw.by_hand(metric text, test text) RETURNS text LANGUAGE sql
  RETURN CASE metric
    WHEN 'revenue' THEN draw.sum_once('amount', 'line_id', test)
    WHEN 'units_sold' THEN draw.sum_once('quantity', 'line_id', test)
    WHEN 'shipping_income' THEN draw.sum_once('shipping_fee', 'order_id', test)
    WHEN 'order_count' THEN format('count(DISTINCT order_id) FILTER (WHERE %s)', test)
    WHEN 'buyers' THEN format('count(DISTINCT customer_id) FILTER (WHERE %s)', test)
    WHEN 'average_order_value' THEN
      format('%s / nullif(count(DISTINCT order_id) FILTER (WHERE %s), 0)', draw.sum_once('amount', 'line_id', test), test)
  END;

CREATE FUNCTION draw.total(metric text) RETURNS text LANGUAGE sql
  RETURN format('<<sum(%s)|(%s)>>', metric, draw.by_hand(metric, 'true'));

CREATE FUNCTION draw.figure() RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  metric text := draw.one('revenue', 'units_sold', 'shipping_income', 'order_count', 'buyers', 'average_order_value');
  -- Only the order's own, since an order that meets two tests may meet them in different lines.
  test text := draw.one('channel = ''web''', 'country <> ''FI''', 'time >= ' || quote_literal(draw.day()));
BEGIN
  RETURN format('round((%s)::numeric, 6)', draw.one(
    draw.total(metric), draw.total(metric),
    format('<<%s|%s>>', format(draw.one('measure(%s)', 'sum(CAST(%s AS double precision))', 'sum(%s::decimal)'), metric),
           draw.by_hand(metric, 'true')),
    format('<<%s|%s>>', format(draw.one('sum(%s) FILTER (WHERE %s)', 'sum(CASE WHEN %2$s THEN %1$s END)'), metric, test),
           draw.by_hand(metric, test)),
    format('%s * 100.0 / nullif(%s, 0)', draw.total('revenue'), draw.total('units_sold')),
    format('<<count(DISTINCT buyers)%s|%s>>', draw.one('', ' + coalesce(max(CASE WHEN buyers IS NULL THEN 1 ELSE 0 END), 0)'),
           draw.by_hand('buyers', 'true'))));
END
$$;

CREATE TABLE draw.shape (name text, is_served boolean DEFAULT true, template text);
INSERT INTO draw.shape (name, template) VALUES
  ('groups', 'SELECT {key}, {other}, {figure}, {second} FROM {t} WHERE {where} GROUP BY 1, 2'),
  ('a grand total', 'SELECT {figure}, {second} FROM {t} WHERE {where}'),
  ('a constant group', 'SELECT 1 + 1, {figure} FROM {t} WHERE {where} GROUP BY 1'),
  ('has rows', 'SELECT {figure} FROM {t} WHERE {where} GROUP BY () HAVING count(1) > 0'),
  ('HAVING, ORDER BY and LIMIT', 'SELECT {key}, {figure} FROM {t} WHERE {where} GROUP BY 1 HAVING {buyers} > 2
     ORDER BY {revenue} DESC, 1 LIMIT 5'),
  ('ELSE 0', 'SELECT {key}, <<sum(CASE WHEN channel = ''app'' THEN revenue ELSE 0 END)|coalesce('
     || draw.by_hand('revenue', 'channel = ''app''') || ', 0)>>::numeric(12, 2) FROM {t} WHERE {where} GROUP BY 1'),
  ('many to many', 'SELECT tags_name, {key}, {figure} FROM {t} WHERE {where} <<|AND tags_name IS NOT NULL>> GROUP BY 1, 2'),
  ('a filter across it', 'SELECT {key}, {figure} FROM {t} WHERE {where} AND tags_name <> ''vegan'' GROUP BY 1'),
  ('alternatives across it', 'SELECT {figure} FROM {t} WHERE ({test} OR price_band = ''premium'' OR tags_name = ''recycled'')
     AND tags_name <> ''vegan'' AND (categories_name < ''D'' OR {test} AND price_band = ''standard'')'),
  ('nested subselects', 'WITH a AS (SELECT * FROM {t} WHERE {where}) SELECT k, {figure}
     FROM (SELECT {key} AS k, * FROM (SELECT * FROM a WHERE {test}) b) c GROUP BY k'),
  ('filter values', 'SELECT DISTINCT {key} FROM {t} WHERE time >= ''2023-01-01'' AND {where}'),
  ('the range of time', 'SELECT min(time), max(time) FROM {t} WHERE {where}'),
  ('grouping sets', 'SELECT {dimension}, date_trunc(''year'', time), grouping({dimension}), {figure} FROM {t} WHERE {where}
     GROUP BY ROLLUP (1, 2)'),
  ('a count of groups', 'SELECT count(*) FROM (SELECT {dimension}, {figure} FROM {t} WHERE {where} GROUP BY 1) groups'),
  ('a window', 'SELECT {key}, sum({revenue}) OVER ()::numeric(12, 2), rank() OVER (ORDER BY {buyers}) FROM {t}
     WHERE {where} GROUP BY 1'),
  ('finished aggregates', 'WITH a AS MATERIALIZED (SELECT {dimension} AS k, {figure} AS f FROM {t} GROUP BY 1)
     SELECT * FROM a JOIN (SELECT {dimension} AS k, {second} FROM {t} WHERE {where} GROUP BY 1) b USING (k)
     UNION ALL SELECT ''all'', {figure}, NULL FROM {t}'),
  ('a scalar subquery', 'SELECT code, (SELECT {figure} FROM {t} WHERE country = code AND {where}) FROM regions'),
  ('a lateral subquery', 'SELECT code, x.* FROM regions, LATERAL (SELECT {key}, ship_country = code, {figure} FROM {t}
     WHERE {where} GROUP BY 1, 2) x'),
  ('a top-N series', 'SELECT {key}, {dimension}, {figure} FROM {t} JOIN (SELECT {dimension} AS top FROM {t} WHERE {where}
     GROUP BY 1 ORDER BY {revenue} DESC, 1 LIMIT 3) s ON {dimension} {equals} top WHERE {where} GROUP BY 1, 2'),
  ('with others', 'SELECT {key}, CASE WHEN top IS NOT NULL THEN {dimension} ELSE ''Others'' END, {figure} FROM {t}
     LEFT JOIN (SELECT {dimension} AS top FROM {t} GROUP BY 1 ORDER BY {buyers} DESC, 1 LIMIT 2) s ON {dimension} = top
     WHERE {where} GROUP BY 1, 2'),
  ('two rankings', 'SELECT country, channel, {figure} FROM {t}
     JOIN (SELECT country AS a FROM {t} GROUP BY 1 ORDER BY {buyers} DESC, 1 LIMIT 3) x ON country {equals} a
     JOIN (SELECT channel AS b FROM {t} GROUP BY 1 ORDER BY {revenue} DESC, 1 LIMIT 2) y ON channel = b GROUP BY 1, 2'),
  ('a local table', 'SELECT region, {figure} FROM {t} {join} regions ON code = country {on} WHERE {where} {after} GROUP BY 1'),
  ('IN and EXISTS', 'SELECT {key}, {figure} FROM {t} WHERE {where} AND {among} GROUP BY 1');
INSERT INTO draw.shape SELECT name, false, template FROM (VALUES
  ('a count of rows', 'SELECT {key}, {count} FROM {t} WHERE {where} GROUP BY 1'),
  ('a metric for a row', 'SELECT {figure} FROM {t} WHERE <<revenue|amount>> > 100 AND {where}'),
  ('another aggregate', 'SELECT {key}, max(<<revenue|amount>>) FROM {t} GROUP BY 1'),
  ('a sum of distinct counts', 'SELECT sum(b) FROM (SELECT {dimension}, {buyers} AS b FROM {t} GROUP BY 1) groups'),
  ('raw rows', 'SELECT channel, row_number() OVER () FROM {t} LIMIT 3'),
  ('a limited subselect', 'SELECT {figure} FROM (SELECT * FROM {t} LIMIT 100) few'),
  ('a self-join', 'SELECT a.channel, count(*) FROM {t} a JOIN {t} b USING (time) GROUP BY 1'),
  ('a join that repeats', 'SELECT {figure} FROM {t} JOIN regions ON region = ''north'' AND channel = ''web'''),
  ('the nullable side', 'SELECT region, {figure} FROM regions LEFT JOIN {t} ON code = country GROUP BY 1'),
  ('NOT IN', 'SELECT {figure} FROM {t} WHERE country NOT IN (SELECT code FROM regions)')) AS refused (name, template);

CREATE FUNCTION draw.fill(template text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  slot record;
BEGIN
  FOR slot IN VALUES
    ('t', '<<whole|by_hand>>'), ('key', draw.key()), ('other', draw.key()), ('dimension', draw.dimension()),
    ('figure', draw.figure()), ('second', draw.figure()), ('where', draw.condition()), ('test', draw.test()),
    ('buyers', draw.total('buyers')), ('revenue', draw.total('revenue')),
    ('equals', draw.one('=', 'IS NOT DISTINCT FROM')), ('count', draw.one('count(*)', 'sum(1)', 'count(channel)')),
    ('join', draw.one('JOIN', 'LEFT JOIN')), ('on', draw.one('', 'AND channel = ''web''', 'AND region = ''north''')),
    ('after', draw.one('', 'AND region IS NULL', 'AND code IS NULL', 'AND coalesce(region, channel) <> ''north''')),
    ('among', draw.one('country IN (SELECT code FROM regions WHERE region = ''north'')',
                       'NOT EXISTS (SELECT FROM regions WHERE code = ship_country)',
                       'EXISTS (SELECT FROM regions WHERE code > country AND region <> channel)'))
  LOOP
    template := replace(template, '{' || slot.column1 || '}', slot.column2);
  END LOOP;
  RETURN template;
END
$$;

CREATE TABLE draw.trial (id serial, shape text, is_served boolean, zone text, asked text, by_hand text, verdict text);

CREATE PROCEDURE draw.trials(seed int, for_each_shape int) LANGUAGE sql AS $$
  SELECT setseed(1.0 / seed);
  INSERT INTO draw.trial (shape, is_served, zone, asked, by_hand)
  SELECT name, is_served, draw.one('UTC', 'Europe/Helsinki', 'America/Los_Angeles', 'CET'),
         regexp_replace(text, '<<(.*?)\|(.*?)>>', '\1', 'g'), regexp_replace(text, '<<(.*?)\|(.*?)>>', '\2', 'g')
  FROM (SELECT *, draw.fill(template) AS text FROM generate_series(1, for_each_shape), draw.shape OFFSET 0) AS drawn;
$$;

CREATE FUNCTION draw.rows_of(query text) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
  line record;
  lines text[] := '{}';
BEGIN
  FOR line IN EXECUTE query LOOP
    lines := lines || line::text;
  END LOOP;
  RETURN ARRAY(SELECT unnest(lines) ORDER BY 1);
END
$$;

-- A shape that is served may only find that there is no data. Any other must be refused with a hint.
CREATE FUNCTION draw.verdict(trial draw.trial) RETURNS text LANGUAGE plpgsql SET client_min_messages = error AS $$
DECLARE
  given text[];
  hint text;
BEGIN
  PERFORM set_config('timezone', trial.zone, true);
  BEGIN
    given := draw.rows_of(trial.asked);
  EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS hint = pg_exception_hint;
    RETURN CASE WHEN hint <> '' AND trial.is_served AND SQLERRM LIKE '%(no_data)' THEN 'no data'
                WHEN hint <> '' AND NOT trial.is_served AND SQLSTATE = '0A000' THEN 'refused' ELSE SQLERRM END;
  END;
  RETURN CASE WHEN NOT trial.is_served THEN 'not refused'
              WHEN given = draw.rows_of(trial.by_hand) THEN 'same' ELSE 'other rows' END;
END
$$;
