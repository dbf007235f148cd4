-- Words that a lens lacks, and readings that tie, on a draft.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET client_min_messages = error;
SELECT no_plan();

CREATE TABLE viewer (id int PRIMARY KEY, name text, email text);
CREATE TABLE film (id int PRIMARY KEY, title text);
CREATE TABLE ticket (id int PRIMARY KEY, viewer_id int REFERENCES viewer, film_id int REFERENCES film, score int);
INSERT INTO viewer VALUES (1, 'Ines', 'ines.k@example.org'), (2, 'Omar', 'omar@example.org');
INSERT INTO film VALUES (1, 'Dunes'), (2, 'Tides'), (3, 'Reeds'), (4, 'Moors');
INSERT INTO ticket VALUES (1, 1, 1, 1), (2, 1, 2, 5), (3, 2, 2, 4);
SELECT count(*) AS applied FROM dst_apply(dst_draft('public')) \gset
SELECT count(*) AS probed FROM dst_probe() \gset

CREATE FUNCTION asked(question text, follows text = NULL) RETURNS jsonb
  RETURN dst_ask(question, follows => follows)::jsonb;

SELECT is(asked('how many movies') -> 'rows', '[[4]]', 'a synonym is answered, with no lens named');
SELECT is(asked('how many movies') ->> 'confidence', 'partial', 'but is not verified');
SELECT is(asked('how many films') ->> 'confidence', 'verified', 'as the lens''s own word is');
SELECT alike(asked('how many movies') ->> 'answer', '%"movies" was taken to mean film%', 'and the sentence says so');

SELECT asked('how many viewers refunded tickets') AS open \gset
SELECT is(:'open'::jsonb #>> '{clarification,kind}', 'unknown_word', 'a verb that may be a condition is asked about');
SELECT is(asked('1', :'open'::jsonb ->> 'reading') -> 'rows', '[[2]]', 'and a reply runs the option');

SELECT is(asked('how many banned films') ->> 'reason', 'unknown_words', 'a condition that nothing holds is declined');
SELECT alike(asked('how many banned films') ->> 'answer', '%It can answer this: number of films.',
             'with a question that works');

SELECT is(asked('tickets of ines.k@example.org') ->> 'row_count', '2', 'an address that no dictionary keeps is found');

SELECT is(asked('which viewer has the highest score') ->> 'status', 'clarification',
          'readings that give different rows are asked about');
DELETE FROM ticket WHERE id = 1;
SELECT is(asked('which viewer has the highest score') -> 'rows' -> 0 ->> 0, 'Ines', 'those that agree are answered');
SELECT alike(asked('which viewer has the highest score') ->> 'assumptions', '%gives the same rows%', 'which is stated');

SELECT * FROM finish();
ROLLBACK;
