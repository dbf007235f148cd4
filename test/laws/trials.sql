-- Drawing questions, asking them, and recording whether a law held. It takes the variable `seed`.
CREATE SEQUENCE law.draws;

-- A whole number from 1 to sides.
CREATE FUNCTION law.roll(sides integer) RETURNS integer LANGUAGE sql
RETURN 1 + (hashint8extended(nextval('law.draws'), :seed) & 2147483647) % sides;

CREATE FUNCTION law.pick(choices anyarray) RETURNS anyelement LANGUAGE plpgsql AS $$
DECLARE
  n int := law.roll(cardinality(choices));
BEGIN
  RETURN choices[n];
END $$;

CREATE FUNCTION law.sentence(VARIADIC parts text[]) RETURNS text LANGUAGE sql
RETURN array_to_string(array_remove(parts, ''), ' ');

-- Two different clauses of one subject. A third of them are negated.
CREATE FUNCTION law.draw_pair(OUT nouns text, OUT a text, OUT b text) LANGUAGE plpgsql AS $$
DECLARE
  one law.clause := law.pick(ARRAY(SELECT c FROM law.clause AS c ORDER BY words COLLATE "C"));
  other law.clause := law.pick(ARRAY(
    SELECT c FROM law.clause AS c WHERE c.nouns = one.nouns AND c <> one ORDER BY words COLLATE "C"));
BEGIN
  nouns := one.nouns;
  a := law.pick(ARRAY[one.words, one.words, one.negation]);
  b := law.pick(ARRAY[other.words, other.words, other.negation]);
END $$;

-- What follows a subject to narrow it, by one clause or by two.
CREATE FUNCTION law.draw_condition(OUT nouns text, OUT words text) LANGUAGE sql
BEGIN ATOMIC
  SELECT nouns, format(law.pick(ARRAY['that %s', 'that %s and that %s', 'that %s or that %s']), a, b)
  FROM law.draw_pair();
END;

CREATE FUNCTION law.draw_figure(OUT total text, OUT broken_down text) LANGUAGE plpgsql AS $$
DECLARE
  measure law.measure := law.pick(ARRAY(SELECT m FROM law.measure AS m ORDER BY words COLLATE "C"));
  breakdown text := law.pick(ARRAY(
    SELECT words FROM law.breakdown WHERE measure.of_lines OR NOT needs_lines ORDER BY words COLLATE "C"));
  scope text := law.sentence(law.pick(law.filters()), law.pick(law.periods()));
BEGIN
  total := law.sentence(measure.words, scope);
  broken_down := law.sentence(measure.words, scope, breakdown);
END $$;

CREATE FUNCTION law.draw_question() RETURNS text LANGUAGE sql
RETURN CASE law.roll(4)
  WHEN 1 THEN (SELECT total FROM law.draw_figure())
  WHEN 2 THEN (SELECT broken_down FROM law.draw_figure())
  WHEN 3 THEN (SELECT law.sentence(nouns, words) FROM law.draw_condition())
  ELSE (SELECT law.sentence('number of', nouns, words) FROM law.draw_condition()) END;

-- Asking ------------------------------------------------------------------------------------------

CREATE TABLE law.asked (question text PRIMARY KEY, response jsonb NOT NULL);

-- NULL for a non-answer. An error ends the run.
CREATE FUNCTION law.ask(words text) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
  said jsonb := (SELECT response FROM law.asked WHERE question = words);
BEGIN
  IF said IS NULL THEN
    said := dst_ask(words, 'sales', '2025-06-30 12:00+03');
    IF said ->> 'status' = 'error' OR said -> 'truncated' = 'true' THEN
      RAISE '"%": %', words, said ->> 'answer';
    END IF;
    INSERT INTO law.asked VALUES (words, said);
  END IF;
  RETURN CASE WHEN said ->> 'status' = 'answered' THEN said END;
END $$;

CREATE FUNCTION law.plan(words text) RETURNS jsonb LANGUAGE sql
RETURN dst_explain(words, 'sales', '2025-06-30 12:00+03')::jsonb -> 'plan';

CREATE FUNCTION law.sorted(labels text[]) RETURNS text[] LANGUAGE sql STRICT
RETURN ARRAY(SELECT unnest(labels) ORDER BY 1);

-- The labels of a list, from its first column that holds nothing else. Other rows give a stray label.
CREATE FUNCTION law.list(wanted text, words text) RETURNS text[] LANGUAGE plpgsql AS $$
DECLARE
  said jsonb := law.ask(words);
  listed text[];
BEGIN
  IF said IS NULL THEN RETURN NULL; END IF;
  FOR n IN 0 .. jsonb_array_length(said -> 'columns') - 1 LOOP
    listed := ARRAY(SELECT cells ->> n FROM jsonb_array_elements(said -> 'rows') AS cells ORDER BY 1);
    IF NOT EXISTS (SELECT unnest(listed) EXCEPT SELECT unnest(labels) FROM law.subject WHERE nouns = wanted)
    THEN RETURN listed; END IF;
  END LOOP;
  RETURN ARRAY['not a list of ' || wanted || ': ' || words];
END $$;

-- The sum of an answer's last column.
CREATE FUNCTION law.total(words text) RETURNS numeric LANGUAGE sql
RETURN (SELECT (SELECT coalesce(sum((cells ->> -1)::numeric), 0) FROM jsonb_array_elements(said -> 'rows') AS cells)
        FROM law.ask(words) AS said WHERE said IS NOT NULL);

-- Recording ---------------------------------------------------------------------------------------

-- `held` is NULL where a question that the trial needs was not answered.
CREATE TABLE law.trial (n serial, question text NOT NULL, held boolean, detail text);

CREATE PROCEDURE law.record(question text, held boolean, detail text) LANGUAGE sql
BEGIN ATOMIC
  INSERT INTO law.trial (question, held, detail) VALUES (question, held, detail);
END;

CREATE PROCEDURE law.record_list(question text, got text[], expected text[]) LANGUAGE sql
BEGIN ATOMIC
  INSERT INTO law.trial (question, held, detail)
  VALUES (question, got = expected, format('%s rows, against %s', cardinality(got), cardinality(expected)));
END;

-- The trials that broke the law, and the unanswered ones unless most were answered.
CREATE VIEW law.fault AS
SELECT CASE WHEN held IS NULL THEN 'not answered: ' || question
            ELSE format('broken: %s (%s)', question, detail) END AS fault
FROM law.trial
WHERE NOT held OR (held IS NULL AND (SELECT count(held) * 2 <= count(*) FROM law.trial))
ORDER BY held, n;
