-- A large table is added up before its parent is joined. Rows that the parent's population leaves
-- out must neither count nor fail the query.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();
SET client_min_messages = error;

CREATE TABLE kiosk (id int PRIMARY KEY, town text, is_trial boolean);
CREATE TABLE sale (kiosk_id int REFERENCES kiosk, cups int, price int);
INSERT INTO kiosk VALUES (1, 'Lund', false), (2, 'Lund', true), (3, 'Umea', false);
INSERT INTO sale SELECT 1, 1, 2 FROM generate_series(1, 100000);
INSERT INTO sale VALUES (2, 0, 1), (2, 99999, 99999), (NULL, 1, 2);
ANALYZE kiosk, sale;
SELECT FROM dst_apply(jsonb_build_object(
  'semantic/entities/kiosk.yaml', '{name: kiosk, source: {table: kiosk}, population_filter: not kiosk.is_trial,
     fields: [{name: id}], dimensions: [{name: town}]}',
  'semantic/entities/sale.yaml', '{name: sale, source: {table: sale}, fields: [{name: kiosk_id}, {name: cups}, {name: price}],
     dimensions: [{name: band, expr: sale.price / sale.cups}],
     metrics: [{name: volume, agg: sum, expr: sale.cups}, {name: takings, agg: sum, expr: sale.cups * sale.price},
               {name: premium, agg: count, filters: [sale.price / sale.cups > 1]}]}',
  'semantic/relationships/sale.yaml', '{left: sale, right: kiosk, on: sale.kiosk_id = kiosk.id, relationship: many_to_one}',
  'lenses/cafe/lens.yaml', '{name: cafe, select: {entities: ["*"]}}'));

SELECT is(coalesce(r -> 'rows', r -> 'answer'), expected, question)
FROM (VALUES ('volume by town', jsonb '[["Lund", 100000], [null, 1]]'),
             ('takings by town', '[["Lund", 200000], [null, 2]]'),
             ('volume by town and band', '[["Lund", 2, 100000], [null, 2, 1]]'),
             ('volume and premium by town', '[["Lund", 100000, 100000], [null, 1, 1]]'),
             ('how many kiosks have more than 1 sale', '[[1]]'),
             ('how many kiosks have fewer than 1 sale', '[[1]]')) AS given (question, expected),
     to_jsonb(dst_ask(question, 'cafe')) AS r;
SELECT unalike(dst_explain('volume by town', 'cafe') ->> 'sql', '%EXISTS%', 'a plain sum tests the parent after adding up');

SELECT finish();
ROLLBACK;
