-- A small transit network, for the metrics that dbt has. Each fare is a power of two times ten, so a
-- sum names its rides.
CREATE TABLE days AS
SELECT day::date, CASE WHEN day < '2024-03-01' THEN 'winter' ELSE 'spring' END AS timetable
FROM generate_series(date '2024-01-01', '2024-04-30', '1 day') AS day;
CREATE TABLE riders (id int PRIMARY KEY, town text, joined_on date);
CREATE TABLE stops (code text PRIMARY KEY, zone text);
CREATE TABLE rides (
  id int PRIMARY KEY, rider_id int, from_stop text, to_stop text, taken_at timestamp, fare numeric,
  "Mode" text, is_late bool);
CREATE TABLE passes (rider_id int, tier text, since date, until date);
CREATE TABLE fleet (depot int, counted_on date, buses int);
INSERT INTO riders VALUES (1, 'Oulu', '2024-01-01'), (2, 'Pori', '2024-01-20'), (3, 'Oulu', '2024-02-10');
INSERT INTO stops VALUES ('a', 'inner'), ('b', 'outer');
INSERT INTO rides VALUES
  (1, 1, 'a', 'b', '2024-01-05 08:00', 10, 'bus', false),
  (2, 1, 'b', 'a', '2024-01-05 17:00', 20, 'tram', true),
  (3, 2, 'a', 'b', '2024-01-31 23:00', 40, 'bus', false),
  (4, 2, 'a', 'a', '2024-03-10 09:00', 80, 'tram', NULL),
  (5, 9, 'b', 'a', '2024-03-11 09:00', 160, NULL, true);  -- There is no such rider.
INSERT INTO passes VALUES
  (1, 'gold', '2024-01-01', NULL), (2, 'basic', '2024-01-01', '2024-03-10'), (2, 'gold', '2024-03-10', NULL);
INSERT INTO fleet VALUES (1, '2024-01-01', 5), (2, '2024-01-01', 7), (1, '2024-01-15', 6), (1, '2024-02-01', 9);

-- The rows in the order of their text, or else the status and the sentence.
CREATE FUNCTION outcome(response jsonb) RETURNS text LANGUAGE sql AS $$
  SELECT CASE response ->> 'status'
    WHEN 'answered' THEN (
      SELECT coalesce(string_agg(line, '; ' ORDER BY line COLLATE "C"), '')
      FROM jsonb_array_elements(response -> 'rows') AS cells, LATERAL (
        SELECT string_agg(CASE jsonb_typeof(cell)
          WHEN 'number' THEN trim_scale(round(cell::numeric, 3))::text
          ELSE coalesce(cell #>> '{}', '-') END, ' ' ORDER BY place) AS line
        FROM jsonb_array_elements(cells) WITH ORDINALITY AS each (cell, place)) AS joined)
    ELSE (response ->> 'status') || ': ' || (response ->> 'answer') END
$$;
CREATE FUNCTION asked(question text) RETURNS text LANGUAGE sql AS $$
  SELECT outcome(dst_ask(question, 'transit', '2025-02-01')::jsonb)
$$;
CREATE FUNCTION figures(metrics text, groups text DEFAULT '', conditions jsonb DEFAULT '[]') RETURNS text
LANGUAGE sql AS $$
  SELECT outcome(dst_query(jsonb_build_object(
    'metrics', string_to_array(metrics, ' '), 'group_by', string_to_array(groups, ' '), 'where', conditions),
    'transit', '2025-02-01')::jsonb)
$$;
