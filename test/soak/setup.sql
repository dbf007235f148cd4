\ir ../fixtures/market.sql

-- What each question must give, by SQL written for the purpose. Questions differ in their days, so
-- that every cache keeps filling and evicting.
CREATE TABLE question (id serial PRIMARY KEY, wording text, expected text);
INSERT INTO question (wording, expected)
  SELECT format('takings in %s since %s', lower(town), day), format('[[%s]]', sum(amount))
  FROM (SELECT date '2024-01-01' + n FROM generate_series(0, 399) AS n) AS days (day),
       sale JOIN stall ON stall.id = stall_id
  WHERE sold_on >= day GROUP BY town, day
  UNION ALL
  SELECT format('top stall by takings before %s', day),
         (SELECT jsonb_agg(jsonb_build_array(name, total))::text
          FROM (SELECT name, sum(amount) AS total FROM sale JOIN stall ON stall.id = stall_id WHERE sold_on < day
                GROUP BY name ORDER BY total DESC FETCH FIRST 1 ROW WITH TIES) AS best)
  FROM (SELECT date '2024-02-01' + n FROM generate_series(0, 199) AS n) AS days (day)
  UNION ALL
  SELECT wording, expected
  FROM generate_series(1, 100) AS n,
       LATERAL (VALUES ('the first market day', '[["2024-01-01"]]'), ('largest sale', 'refused'),
                       ('takings by weather' || n, 'declined'), ('takings in ' || 1900 + n, 'declined'),
                       (format('takings for town "Nowhere %s"', n), 'clarification')) AS other (wording, expected);

CREATE TABLE served (trace_id uuid, question integer, correct boolean, timed_out boolean);

CREATE FUNCTION ask_one() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  asked question;
  response jsonb;
BEGIN
  SELECT * INTO STRICT asked FROM question WHERE id = (SELECT 1 + floor(random() * max(id))::int FROM question);
  response := dst_ask(asked.wording);
  INSERT INTO served VALUES ((response ->> 'trace_id')::uuid, asked.id,
    coalesce(response ->> 'rows', response ->> 'status') = asked.expected,
    -- A timeout ends the query, or else a check of its values, which the response must own up to.
    current_setting('dst.timeout') = '1ms' AND (response ->> 'reason' = 'timeout' OR response @> '{
      "confidence": "partial", "rows": [[null]],
      "checks": [{"name": "empty_result_investigation", "status": "fail"}]}'));
END
$$;

-- Changes the lens, but no answer.
CREATE FUNCTION apply_one() RETURNS void LANGUAGE sql AS $$
  SELECT FROM dst_apply(project() || jsonb_build_object('lenses/market/queries.yaml', format('use_when: [day %s]', random())))
$$;
