-- A total is the sum of its breakdown, whichever tables a question happens to join.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();

CREATE TABLE school (id int PRIMARY KEY, town text, is_demo bool);
CREATE TABLE pupil (id int PRIMARY KEY, school_id int, name text, has_left bool NOT NULL);
CREATE TABLE lesson (id int PRIMARY KEY, pupil_id int, helper_id int, room_code text, minutes int);
CREATE TABLE report (lesson_id int PRIMARY KEY, mark text, is_void bool);
-- One row for each version of a room.
CREATE TABLE room (code text, wing text, is_current bool);
INSERT INTO school VALUES (1, 'Ghent', false), (2, 'Liege', true), (3, 'Namur', NULL);
INSERT INTO pupil VALUES
  (1, 1, 'Anouk', false), (2, 2, 'Bram', false), (3, 1, 'Cato', true), (4, NULL, 'Dirk', false),
  (5, 3, 'Els', false);
INSERT INTO lesson VALUES
  (1, 1, 4, 'a', 1), (2, 2, 1, 'a', 2), (3, 3, 1, 'a', 4), (4, 4, 2, 'b', 8), (5, NULL, 3, NULL, 16),
  (6, 5, 1, 'a', 32), (7, 99, NULL, 'b', 64), (8, 1, NULL, 'c', 128);
INSERT INTO report VALUES (1, 'good', false), (4, 'good', true);
INSERT INTO room VALUES ('a', 'north', true), ('a', 'cellar', false), ('b', 'south', true), ('c', 'attic', false);

SET LOCAL client_min_messages = warning;
-- `more` adds keys to the relationships that it names.
CREATE PROCEDURE apply(more jsonb = '{}') LANGUAGE sql AS $apply$
SELECT dst_apply(jsonb_build_object(
  'semantic/entities/school.yaml', $$
    name: school
    source: {table: school}
    population: Demonstration schools are left out.
    population_filter: NOT school.is_demo
    fields: [{name: id}]
    dimensions: [{name: town}]$$,
  'semantic/entities/pupil.yaml', $$
    name: pupil
    source: {table: pupil}
    population_filter: NOT pupil.has_left
    fields: [{name: id}, {name: school_id}]
    dimensions: [{name: name}]$$,
  'semantic/entities/lesson.yaml', $$
    name: lesson
    source: {table: lesson}
    fields: [{name: id}, {name: pupil_id}, {name: helper_id}, {name: room_code}, {name: minutes}]
    metrics: [{name: tuition, agg: sum, expr: lesson.minutes}]$$,
  'semantic/entities/report.yaml', $$
    name: report
    source: {table: report}
    population_filter: NOT report.is_void
    fields: [{name: lesson_id}]
    dimensions: [{name: mark}]$$,
  'semantic/entities/room.yaml', $$
    name: room
    source: {table: room}
    population_filter: room.is_current
    fields: [{name: code}]
    dimensions: [{name: wing}]$$,
  'lenses/schools/lens.yaml', '{name: schools, select: {entities: ["*"]}}'
) || (
  SELECT jsonb_object_agg(format('semantic/relationships/%s.yaml', name), format('{%s, %s}', keys, more ->> name))
  FROM (VALUES
    ('school', 'left: school, right: pupil, on: school.id = pupil.school_id, relationship: one_to_many'),
    ('pupil', 'left: lesson, right: pupil, on: lesson.pupil_id = pupil.id'),
    ('helper', 'left: lesson, right: pupil, role: helper, on: lesson.helper_id = pupil.id'),
    ('report', 'left: lesson, right: report, on: lesson.id = report.lesson_id'),
    ('room', 'left: lesson, right: room, on: lesson.room_code = room.code, relationship: many_to_one')
  ) AS link (name, keys)))
$apply$;
CALL apply();
SELECT count(*) AS probed FROM dst_probe() \gset

CREATE FUNCTION rows_of(question text) RETURNS jsonb LANGUAGE sql
RETURN (SELECT coalesce(response->'rows', response->'answer')::jsonb FROM dst_ask(question, 'schools') AS response);

SELECT is(rows_of(question), expected::jsonb, name) FROM (VALUES
  ('tuition', '[[89]]', 'a total leaves out the rows of an excluded parent or grandparent, and keeps orphans'),
  ('tuition by town', '[[null, 88], ["Ghent", 1]]', 'a breakdown by the grandparent adds up to it'),
  ('tuition by pupil', '[[null, 80], ["Dirk", 8], ["Anouk", 1]]', 'and one by the parent'),
  ('tuition by helper', '[[null, 88], ["Dirk", 1]]', 'across a role, rows stay and fall in the NULL group'),
  ('tuition by mark', '[[null, 88], ["good", 1]]', 'so they do across a one-to-one link'),
  ('tuition excluding good', '[[88]]', 'where they also pass a negation'),
  ('tuition by wing', '[["south", 72], [null, 16], ["north", 1]]',
   'a filter that picks one version of a parent keeps its rows, once'),
  ('number of pupils', '[[2]]', 'a count keeps to its parent''s population too'),
  ('number of rooms with no lessons', '[[0]]', 'so does a link'),
  ('number of lessons with no report', '[[3]]', 'an excluded row is no link')
) AS test (question, expected, name);
SELECT matches(dst_ask('tuition', 'schools') ->> 'answer', 'Demonstration schools are left out', 'the answer says so');

CALL apply('{"pupil": "population_cascades: false", "room": "population_cascades: false"}');
SELECT is(rows_of('tuition'), '[[255]]', 'population_cascades: false keeps the rows');
SELECT is(rows_of('tuition by town'), '[["Ghent", 129], [null, 126]]', 'in the NULL group');
SELECT is(rows_of('tuition by wing'), '[[null, 144], ["south", 72], ["north", 39]]', 'and each once');

CALL apply('{"helper": "population_cascades: true"}');
SELECT is(rows_of('tuition'), '[[65]]', 'population_cascades: true reaches across a role, and on to its parent');
SELECT is(rows_of('tuition by helper'), '[[null, 64], ["Dirk", 1]]', 'in a breakdown too');

CALL apply('{"report": "population_cascades: true"}');
SELECT is(rows_of('tuition'), '[[81]]', 'and across a one-to-one link');

CALL apply('{"pupil": "type: inner"}');
SELECT is(rows_of('tuition by town'), '[[null, 88], ["Ghent", 1]]', 'no type of join drops a row with no parent');

CREATE TABLE club (id int PRIMARY KEY, founded date, is_demo bool);
CREATE TABLE meeting (club_id int PRIMARY KEY, held date);
INSERT INTO club VALUES (1, '2001-01-01', false);
INSERT INTO meeting VALUES (1, current_date);
SELECT count(*) FROM dst_apply(jsonb_build_object(
  'semantic/entities/club.yaml', '{name: club, source: {table: club}, default_time_field: founded,
     population_filter: NOT club.is_demo, fields: [{name: id}, {name: founded}]}',
  'semantic/entities/meeting.yaml', '{name: meeting, source: {table: meeting}, default_time_field: held,
     fields: [{name: club_id}, {name: held}]}',
  'semantic/relationships/club.yaml', '{left: meeting, right: club, on: meeting.club_id = club.id, relationship: many_to_one}',
  'lenses/clubs/lens.yaml', '{name: clubs, stale_after_days: 7, select: {entities: [club, meeting]}}')) \gset
SELECT is(dst_ask('list meetings', 'clubs') ->> 'confidence', 'verified',
  'a parent that is read only for its population does not date the rows');
SELECT isnt(dst_ask('number of clubs', 'clubs') ->> 'confidence', 'verified', 'though its own are old');

DROP TABLE report;
CREATE TABLE report (lesson_id int, mark text, is_void bool);
ALTER TABLE lesson DROP CONSTRAINT lesson_pkey;
SELECT throws_like($$CALL apply('{"report": "population_cascades: true"}')$$, '%needs a side that is one%',
  'a row cannot belong to several');

SELECT * FROM finish();
ROLLBACK;
