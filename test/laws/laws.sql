-- Each procedure draws its questions, and records a trial for each.

-- "A and B" or "A or B", in both orders, against the lists of A and of B.
CREATE PROCEDURE law.joined(conjunction text, draws int) LANGUAGE plpgsql AS $$
DECLARE
  pair record;
  these text[];
  those text[];
  expected text[];
  question text;
BEGIN
  FOR n IN 1 .. draws LOOP
    pair := law.draw_pair();
    these := law.list(pair.nouns, format('%s that %s', pair.nouns, pair.a));
    those := law.list(pair.nouns, format('%s that %s', pair.nouns, pair.b));
    expected := CASE
      WHEN these IS NULL OR those IS NULL THEN NULL
      WHEN conjunction = 'and' THEN ARRAY(SELECT unnest(these) INTERSECT SELECT unnest(those))
      ELSE ARRAY(SELECT unnest(these) UNION SELECT unnest(those)) END;
    FOREACH question IN ARRAY ARRAY[format('%s that %s %s that %s', pair.nouns, pair.a, conjunction, pair.b),
                                    format('%s that %s %s that %s', pair.nouns, pair.b, conjunction, pair.a)]
    LOOP
      CALL law.record_list(question, law.list(pair.nouns, question), law.sorted(expected));
    END LOOP;
  END LOOP;
END $$;

-- Every clause is tried. Neither side may be empty, or all and none would pass.
CREATE PROCEDURE law.complement() LANGUAGE plpgsql AS $$
DECLARE
  clause record;
  these text[];
  those text[];
BEGIN
  FOR clause IN SELECT * FROM law.clause JOIN law.subject USING (nouns) LOOP
    these := law.list(clause.nouns, format('%s that %s', clause.nouns, clause.words));
    those := law.list(clause.nouns, format('%s that %s', clause.nouns, clause.negation));
    CALL law.record(
      format('%s that %s / that %s', clause.nouns, clause.words, clause.negation),
      CASE WHEN these IS NOT NULL AND those IS NOT NULL
           THEN these <> '{}' AND those <> '{}' AND law.sorted(these || those) = law.sorted(clause.labels) END,
      format('%s and %s rows, of %s', cardinality(these), cardinality(those), cardinality(clause.labels)));
  END LOOP;
END $$;

CREATE PROCEDURE law.count_of_list(draws int) LANGUAGE plpgsql AS $$
DECLARE
  drawn record;
  question text;
  counted numeric;
  listed int;
BEGIN
  FOR n IN 1 .. draws LOOP
    drawn := law.draw_condition();
    question := format(law.pick(ARRAY['number of %s %s', 'how many %s are there %s']), drawn.nouns, drawn.words);
    counted := law.total(question);
    listed := cardinality(law.list(drawn.nouns, law.sentence(drawn.nouns, drawn.words)));
    CALL law.record(question, counted = listed, format('%s, but %s are listed', counted, listed));
  END LOOP;
END $$;

CREATE PROCEDURE law.sum_of_breakdown(draws int) LANGUAGE plpgsql AS $$
DECLARE
  drawn record;
  whole numeric;
  parts numeric;
BEGIN
  FOR n IN 1 .. draws LOOP
    drawn := law.draw_figure();
    whole := law.total(drawn.total);
    parts := law.total(drawn.broken_down);
    CALL law.record(drawn.broken_down, parts = whole, format('it sums to %s, not %s', parts, whole));
  END LOOP;
END $$;

-- Only the question as it was drawn has to be answered.
CREATE PROCEDURE law.record_change(question text, changed text[]) LANGUAGE sql
BEGIN ATOMIC
  INSERT INTO law.trial (question, held, detail)
  SELECT question, CASE WHEN plan IS NOT NULL THEN plan IS DISTINCT FROM law.plan(words) END,
         format('the same plan as "%s"', words)
  FROM law.plan(question) AS plan, array_to_string(changed, ' ') AS words;
END;

CREATE PROCEDURE law.deleted_word(draws int) LANGUAGE plpgsql AS $$
DECLARE
  question text;
  words text[];
BEGIN
  FOR n IN 1 .. draws LOOP
    question := law.draw_question();
    words := string_to_array(question, ' ');
    FOR place IN 1 .. cardinality(words) LOOP
      CONTINUE WHEN NOT law.is_content(words[place]);
      CALL law.record_change(question, words[:place - 1] || words[place + 1:]);
    END LOOP;
  END LOOP;
END $$;

CREATE PROCEDURE law.added_word(wanted text, draws int) LANGUAGE plpgsql AS $$
DECLARE
  intruders text[] := (SELECT words FROM law.intruder WHERE kind = wanted);
  question text;
  parts text[];
  place int;
BEGIN
  FOR n IN 1 .. draws LOOP
    question := law.draw_question();
    parts := string_to_array(question, ' ');
    place := law.roll(cardinality(parts) + 1);
    CALL law.record_change(question, parts[:place - 1] || law.pick(intruders) || parts[place:]);
  END LOOP;
END $$;

-- A reading that is not answered breaks the law.
CREATE PROCEDURE law.reading(draws int) LANGUAGE plpgsql AS $$
DECLARE
  question text;
  reading text;
BEGIN
  FOR n IN 1 .. draws LOOP
    question := law.draw_question();
    reading := law.ask(question) ->> 'reading';
    CALL law.record(question,
                    CASE WHEN reading IS NOT NULL THEN (law.plan(reading) = law.plan(question)) IS TRUE END,
                    format('its reading is "%s"', reading));
  END LOOP;
END $$;
