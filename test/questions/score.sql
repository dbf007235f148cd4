-- Reads a questions.txt, asks its questions and judges the responses. README.md has the notation.
CREATE TABLE corpus.setting (name text PRIMARY KEY, value text NOT NULL);
CREATE TABLE corpus.question (line int PRIMARY KEY, section text, words text NOT NULL, verdict text);
CREATE TABLE corpus.outcome (
  line int PRIMARY KEY,
  question int NOT NULL REFERENCES corpus.question,
  expected jsonb,
  ordered boolean,
  non_answer text[]
);

CREATE FUNCTION corpus.setting(wanted text) RETURNS text LANGUAGE sql
RETURN (SELECT value FROM corpus.setting WHERE name = wanted);

-- Longer names go first, so that one macro's name may begin another's.
CREATE FUNCTION corpus.expand(statement text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  macro corpus.setting;
BEGIN
  FOR macro IN SELECT * FROM corpus.setting WHERE name LIKE '@%' ORDER BY length(name) DESC LOOP
    statement := replace(statement, macro.name, macro.value);
  END LOOP;
  RETURN statement;
END $$;

CREATE PROCEDURE corpus.load(file text) LANGUAGE plpgsql AS $$
DECLARE
  n int;
  mark text;
  rest text;
  section text;
  asked int;
  expected jsonb;
BEGIN
  FOR n, mark, rest IN
    SELECT place, split_part(line, ' ', 1), substring(line FROM ' +(.*)')
    FROM string_to_table(file, E'\n') WITH ORDINALITY AS listed (line, place)
  LOOP
    BEGIN
      CASE
        WHEN mark IN ('', '#') THEN NULL;
        WHEN mark = '##' THEN section := rest;
        WHEN mark IN ('lens', 'as_of', 'floor') OR mark LIKE '@_%' THEN
          INSERT INTO corpus.setting VALUES (mark, corpus.expand(rest));
        WHEN mark = 'set' THEN EXECUTE 'SET ' || rest;
        WHEN mark = '?' THEN
          INSERT INTO corpus.question VALUES (n, section, rest) RETURNING line INTO asked;
        WHEN mark IN ('=', '=>') THEN
          expected := corpus.reference_rows(corpus.expand(rest));
          IF expected IN ('[]', '[[null]]') THEN RAISE 'the reference gives nothing'; END IF;
          INSERT INTO corpus.outcome VALUES (n, asked, expected, mark = '=>', NULL);
        WHEN mark = '!' THEN
          INSERT INTO corpus.outcome VALUES (n, asked, NULL, NULL, string_to_array(rest, ' '));
        ELSE RAISE 'unknown mark "%"', mark;
      END CASE;
    EXCEPTION WHEN OTHERS THEN
      RAISE 'questions.txt:%: %', n, SQLERRM;
    END;
  END LOOP;
  SELECT min(line) INTO n FROM corpus.question WHERE line NOT IN (SELECT question FROM corpus.outcome);
  IF n IS NOT NULL THEN RAISE 'questions.txt:%: the question has no "=" or "!" line', n; END IF;
END $$;

-- The last response of a conversation. A turn that is declined on the way ends it.
CREATE FUNCTION corpus.ask(words text) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
  turn text;
  response jsonb;
BEGIN
  FOREACH turn IN ARRAY string_to_array(words, ' >> ') LOOP
    response := dst_ask(turn, corpus.setting('lens'), corpus.setting('as_of')::timestamptz,
                        response ->> 'reading');
    EXIT WHEN response ->> 'status' NOT IN ('answered', 'clarification');
  END LOOP;
  RETURN response;
EXCEPTION WHEN OTHERS THEN
  RETURN jsonb_build_object('status', 'error', 'answer', SQLERRM);
END $$;

CREATE FUNCTION corpus.verdict(asked int, response jsonb) RETURNS text LANGUAGE sql
RETURN CASE
  WHEN response ->> 'status' = 'error' THEN 'wrong'
  WHEN response ->> 'status' = 'answered' THEN
    CASE WHEN EXISTS (SELECT FROM corpus.outcome WHERE question = asked AND expected IS NOT NULL
                        AND corpus.matches(expected, corpus.answer_rows(response), ordered))
         THEN 'right' ELSE 'wrong' END
  WHEN EXISTS (SELECT FROM corpus.outcome WHERE question = asked AND non_answer <@ ARRAY[
                 'any', response ->> 'status', response ->> 'reason', response #>> '{clarification,kind}'])
    THEN 'right'
  ELSE 'declined' END;

CREATE FUNCTION corpus.expectations(asked int) RETURNS SETOF text LANGUAGE sql
BEGIN ATOMIC
  SELECT '  expected: ' || coalesce(array_to_string(non_answer, ' '),
    format('%s row(s) %s', jsonb_array_length(expected),
           left(regexp_replace(expected::text, '\.0{7}', '', 'g'), 100)))
  FROM corpus.outcome WHERE question = asked ORDER BY line;
END;

CREATE FUNCTION corpus.score(folder text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
  asked corpus.question;
  response jsonb;
BEGIN
  FOR asked IN SELECT * FROM corpus.question ORDER BY line LOOP
    response := corpus.ask(asked.words);
    UPDATE corpus.question SET verdict = corpus.verdict(line, response) WHERE line = asked.line
    RETURNING * INTO asked;
    CONTINUE WHEN asked.verdict = 'right';
    RETURN NEXT format('%s %s:%s [%s] %s', asked.verdict, folder, asked.line, asked.section, asked.words);
    IF response ? 'reading' THEN RETURN NEXT '  reading: ' || (response ->> 'reading'); END IF;
    RETURN NEXT format('  %s: %s', response ->> 'status', left(response ->> 'answer', 300));
    IF asked.verdict = 'wrong' THEN
      RETURN NEXT format('  got: %s row(s) %s', response -> 'row_count', left(response ->> 'rows', 100));
      RETURN QUERY SELECT corpus.expectations(asked.line);
    END IF;
  END LOOP;
  RETURN QUERY
    SELECT format('%s: %s right, %s wrong, %s declined', folder, count(*) FILTER (WHERE verdict = 'right'),
                  count(*) FILTER (WHERE verdict = 'wrong'), count(*) FILTER (WHERE verdict = 'declined'))
    FROM corpus.question;
END $$;

CREATE FUNCTION corpus.passed() RETURNS boolean LANGUAGE sql
RETURN (SELECT bool_and(verdict <> 'wrong')
           AND count(*) FILTER (WHERE verdict = 'right') >= corpus.setting('floor')::int
        FROM corpus.question);

CREATE FUNCTION corpus.show_references(folder text) RETURNS SETOF text LANGUAGE sql
BEGIN ATOMIC
  SELECT format(E'%s:%s %s\n%s', folder, line, words,
                (SELECT string_agg(said, E'\n') FROM corpus.expectations(line) AS said))
  FROM corpus.question ORDER BY line;
END;
