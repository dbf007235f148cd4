-- Figures on the kinds of table and metric that the demo, and so the property test, does not have.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();

CREATE TYPE grade AS ENUM ('gold', 'silver');
CREATE DOMAIN tier AS grade;
CREATE TABLE farm (region text, number int, name text, tier tier, PRIMARY KEY (region, number));
CREATE TABLE badge (id int PRIMARY KEY, region text, number int, label char(10));
-- No key, and two rows that are the same in every column.
CREATE TABLE harvest (
  region text, number int, lorry int, toll int, tonnes real, picked_on date, sold_on date
);
INSERT INTO farm VALUES
  ('east', 1, 'Oakfield', 'gold'), ('west', 1, 'Oakfield', 'silver'), ('west', 2, 'Millbrook', NULL);
INSERT INTO badge VALUES (1, 'east', 1, 'organic'), (2, 'east', 1, 'organic'), (3, 'east', 1, 'fair');
INSERT INTO harvest VALUES
  ('east', 1, 7, 30, 16777216, '2024-01-31', '2024-02-01'),
  ('east', 1, 7, 30, 1, '2024-01-15', '2024-01-20'),
  ('east', 1, 7, 30, 1, '2024-01-15', '2024-01-20'),
  ('west', 1, 8, 30, 4, '2024-03-31', NULL),
  ('west', 1, 9, 5, 2, '2024-04-01', '2024-04-02');

SET LOCAL client_min_messages = warning;
SELECT count(*) AS applied FROM dst_apply(jsonb_build_object(
  'semantic/entities/farm.yaml', $$
    name: farm
    source: {table: farm}
    fields: [{name: region}, {name: number}]
    dimensions: [{name: name}, {name: tier}]$$,
  'semantic/entities/badge.yaml', $$
    name: badge
    source: {table: badge}
    fields: [{name: id}, {name: region}, {name: number}]
    dimensions: [{name: label}]$$,
  'semantic/entities/harvest.yaml', $$
    name: harvest
    source: {table: harvest}
    default_time_field: picked_on
    fields: [{name: region}, {name: number}, {name: lorry}, {name: toll}, {name: tonnes},
             {name: picked_on}, {name: sold_on}]
    metrics:
      - {name: yield, agg: sum, expr: harvest.tonnes}
      - {name: road_cost, agg: sum_distinct_on, expr: harvest.toll, distinct_on: harvest.lorry}
      - {name: pickings, agg: count}
      - {name: deals, agg: count, expr: harvest.sold_on, agg_time_field: sold_on}
      - {name: clearance, type: ratio, numerator: deals, denominator: pickings}
      - {name: haste, type: derived, expr: "{deals} / {pickings}"}$$,
  'semantic/relationships/harvest__farm.yaml', $$
    {left: harvest, right: farm, relationship: many_to_one,
     on: harvest.region = farm.region AND harvest.number = farm.number}$$,
  'semantic/relationships/badge__farm.yaml', $$
    {left: badge, right: farm, relationship: many_to_one,
     on: badge.region = farm.region AND badge.number = farm.number}$$,
  'lenses/farms/lens.yaml', '{name: farms, select: {entities: ["*"]}}')) \gset
SELECT count(*) AS probed FROM dst_probe() \gset

-- The rows, or else what was said in their place.
CREATE FUNCTION rows_of(question text) RETURNS jsonb LANGUAGE sql
RETURN (SELECT coalesce(response->'rows', response->'answer')::jsonb
        FROM dst_ask(question, 'farms', '2024-06-15') AS response);

SELECT is(rows_of(question), expected::jsonb, name) FROM (VALUES
  ('yield', '[[16777224]]', 'a sum of reals loses no small value'),
  ('pickings by farm', '[["Oakfield", 3], ["Oakfield", 2]]', 'a composite key keeps namesakes apart'),
  ('pickings by badge label', '[["fair      ", 3], ["organic   ", 3]]',
   'equal rows with no key each count once across a one-to-many link'),
  ('number of badges where label ends with "air"', '[[1]]', 'padding is not part of a value'),
  ('pickings where tier is gold', '[[3]]', 'a domain over an enum can be compared'),
  ('number of farms where tier is not gold', '[[2]]', 'its negation keeps the NULL'),
  ('road cost', '[[65]]', 'sum_distinct_on adds one value for each key, equal values too'),
  ('road cost and pickings by farm', '[["Oakfield", 35, 2], ["Oakfield", 30, 3]]',
   'and combines with other measures'),
  ('haste', '[[0.8]]', 'a formula does not divide integers'),
  ('clearance in April 2024', '[[1]]', 'a ratio in a period'),
  ('deals and pickings by month',
   '[["2024-01-01", 2, 3], ["2024-02-01", 1, 0], ["2024-03-01", 0, 1], ["2024-04-01", 1, 1], [null, 0, 0]]',
   'each measure is dated by its own field, and no month is lost'),
  ('which month had the fewest pickings in 2024', '[["2024-02-01", 0]]',
   'a month with none counts, but not one after the data ends'),
  ('which farm has the fewest pickings', '[["Millbrook", 0]]', 'a farm with none counts'),
  ('which farms had a drop in yield from January to March 2024',
   '[["Oakfield", null, 16777218, -16777218, -1]]', 'a farm whose rows stopped has fallen'),
  ('which farms had more yield in March 2024 than in January 2024',
   '[["Oakfield", 4, 0]]', 'and one whose rows began has risen'),
  ('which farms have a share of pickings over 50%', '[["Oakfield", 3, 0.6]]',
   'a share is tested against the total of all groups'),
  ('month over month pickings from March to April 2024',
   '[["2024-03-01", 1, null, null], ["2024-04-01", 1, 0, 0]]',
   'a change is on the month before, with its 31st, and not on the row before')
) AS test (question, expected, name);

SELECT * FROM finish();
ROLLBACK;
