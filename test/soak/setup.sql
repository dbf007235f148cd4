\ir ../fixtures/market.sql
SELECT FROM dst_create_table('market', 'market');

-- What each call must give, by SQL written for the purpose. Calls differ in their days, so that
-- every cache keeps filling and evicting. A `prepared` read has only its day.
CREATE TABLE call (id serial PRIMARY KEY, kind text, wording text, expected text);

CREATE TEMP VIEW days AS SELECT date '2024-01-01' + n AS day FROM generate_series(0, 399) AS n;
CREATE TEMP VIEW sales AS SELECT name, town, sold_on, amount FROM sale JOIN stall ON stall.id = stall_id;

INSERT INTO call (kind, wording, expected)
  SELECT kind, wording, format('[[%s]]', total)
  FROM (SELECT town, day, sum(amount) AS total FROM days, sales WHERE sold_on >= day GROUP BY town, day) AS totals,
       LATERAL (VALUES
         ('ask', format('takings in %s since %s', lower(town), day)),
         ('request', format('{"metrics": ["takings"], "where": [["town", "=", "%s"], ["time", ">=", "%s"]]}', town, day)),
         ('read', format('SELECT sum(takings) FROM market WHERE town = %L AND time >= %L', town, day))
       ) AS calls (kind, wording);

INSERT INTO call (kind, wording, expected)
  SELECT kind, wording,
         (SELECT jsonb_agg(jsonb_build_array(name, total))::text
          FROM (SELECT name, sum(amount) AS total FROM sales WHERE sold_on < day
                GROUP BY name ORDER BY total DESC FETCH FIRST 1 ROW WITH TIES) AS best)
  FROM days,
       LATERAL (VALUES
         ('ask', format('top stall by takings before %s', day)),
         ('request', format('{"query": {"keys": ["stall.name"], "figures": ["takings"],
                              "where": [["time", "<", "%s"]], "top": {"by": "-takings"}}}', day)),
         ('read', format('SELECT name, sum(takings) FROM market WHERE time < %L
                          GROUP BY name ORDER BY 2 DESC FETCH FIRST 1 ROW WITH TIES', day))
       ) AS calls (kind, wording)
  WHERE day BETWEEN '2024-02-01' AND '2024-08-18';

INSERT INTO call (kind, wording, expected)
  SELECT kind, wording,
         (SELECT jsonb_agg(jsonb_build_array(town, total) ORDER BY total)::text
          FROM (SELECT town, sum(amount) AS total FROM sales WHERE sold_on >= day GROUP BY ROLLUP (town)) AS towns)
  FROM days,
       LATERAL (VALUES
         ('prepared', day::text),
         ('read', format('SELECT town, sum(takings) FROM market WHERE time >= %L GROUP BY ROLLUP (town) ORDER BY 2', day))
       ) AS calls (kind, wording);

INSERT INTO call (kind, wording, expected)
  SELECT kind, wording, expected
  FROM generate_series(1, 60) AS n,
       LATERAL (VALUES
         ('ask', 'the first market day', '[["2024-01-01"]]'),
         ('ask', 'largest sale', 'refused'),
         ('ask', 'takings by weather' || n, 'declined'),
         ('ask', 'takings in ' || 1900 + n, 'declined'),
         ('ask', format('takings for town "Nowhere %s"', n), 'clarification'),
         ('request', '{"metrics": ["largest_sale"]}', 'refused'),
         ('request', format('{"metrics": ["takings"], "group_by": ["weather%s"]}', n), 'declined'),
         ('request', format('{"metric%s": []}', n), '22023'),
         ('read', 'SELECT count(*) FROM market', '0A000')
       ) AS calls (kind, wording, expected);

-- `got` is kept only where it is not what was expected.
CREATE TABLE served (call integer, trace_id uuid, raised boolean, timed_out boolean, got text);

CREATE FUNCTION rows_of(statement text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  line record;
  lines jsonb := '[]';
BEGIN
  FOR line IN EXECUTE statement LOOP
    lines := lines || jsonb_build_array((SELECT jsonb_agg(value) FROM json_each(to_json(line))));
  END LOOP;
  RETURN lines;
END
$$;

-- Its plan is kept, so applies and schema changes must invalidate it.
CREATE FUNCTION towns_since(day date) RETURNS text LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan AS $$
BEGIN
  RETURN (SELECT jsonb_agg(jsonb_build_array(town, total) ORDER BY total)
          FROM (SELECT town, sum(takings) AS total FROM market WHERE time >= day GROUP BY ROLLUP (town)) AS towns);
END
$$;

CREATE FUNCTION call_one() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  made call;
  response jsonb;
  got text;
  raised boolean := false;
BEGIN
  SELECT * INTO STRICT made FROM call WHERE id = (SELECT 1 + floor(random() * max(id))::int FROM call);
  BEGIN
    CASE made.kind
      WHEN 'ask' THEN response := dst_ask(made.wording);
      WHEN 'request' THEN response := dst_query(made.wording::jsonb);
      WHEN 'read' THEN got := rows_of(made.wording);
      WHEN 'prepared' THEN got := towns_since(made.wording::date);
    END CASE;
  EXCEPTION WHEN OTHERS THEN
    raised := true;
    got := CASE SQLSTATE WHEN made.expected THEN SQLSTATE ELSE SQLSTATE || ' ' || SQLERRM END;
  END;
  got := coalesce(got, response ->> 'rows', response ->> 'status', 'nothing');
  INSERT INTO served VALUES (made.id, (response ->> 'trace_id')::uuid, raised,
    -- A timeout ends the query, or else a check of its values, which the response must own up to.
    current_setting('dst.timeout') = '1ms' AND (got LIKE 'YD005 %tim%' OR response ->> 'reason' = 'timeout' OR response @> '{
      "confidence": "partial", "rows": [[null]],
      "checks": [{"name": "empty_result_investigation", "status": "fail"}]}'),
    CASE WHEN got <> made.expected THEN concat_ws(': ', got, response ->> 'answer') END);
END
$$;

-- Changes the lens, but no answer. Now and then its table gains a column, or loses it and is made again.
CREATE FUNCTION apply_one() RETURNS void LANGUAGE sql AS $$
  SELECT FROM dst_apply(project() || jsonb_build_object(
    'lenses/market/queries.yaml', format('use_when: [day %s]', random()),
    'semantic/entities/stall.yaml', replace(project() ->> 'semantic/entities/stall.yaml', '{name: town}',
      '{name: town}' || CASE WHEN random() < 0.5 THEN ', {name: sign, expr: upper(stall.name)}' ELSE '' END)))
$$;

-- Schema changes that change no answer. They run in turn, each in its own transaction. None drops
-- a column: the server keeps its slot, so every plan would grow and pass for a leak.
ALTER TABLE sale ADD note text DEFAULT 'none';
CREATE TABLE change (id serial, statement text);
INSERT INTO change (statement) VALUES
  ('CREATE INDEX by_day ON sale (sold_on)'),
  ('ALTER TABLE sale RENAME note TO remark'),
  ('ALTER TABLE sale ALTER amount DROP NOT NULL'),
  ('ALTER TABLE stall ALTER town TYPE varchar(40)'),
  ('CLUSTER sale USING by_day'),
  ('ALTER TABLE sale ALTER amount TYPE bigint'),
  ('CREATE UNIQUE INDEX by_name ON stall (name)'),
  ('ALTER TABLE sale RENAME TO sold; ALTER TABLE sold RENAME TO sale'),
  ('ANALYZE sale'),
  ('ALTER TABLE sale RENAME remark TO note'),
  ('DROP INDEX by_day'),
  ('ALTER TABLE sale ALTER amount SET NOT NULL, ALTER amount TYPE integer'),
  ('ALTER TABLE stall ALTER town TYPE text'),
  ('DROP INDEX by_name');
CREATE TABLE changed AS SELECT 0 AS times;

CREATE FUNCTION change_one() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  earlier integer;
BEGIN
  UPDATE changed SET times = times + 1 RETURNING times - 1 INTO earlier;
  EXECUTE (SELECT statement FROM change WHERE id = 1 + earlier % (SELECT count(*) FROM change));
END
$$;
