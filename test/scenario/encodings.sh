#!/usr/bin/env bash
# Databases that are not UTF-8.
# shellcheck source=test/scenario/lib.sh
source test/scenario/lib.sh
export PGCLIENTENCODING=UTF8

ask() { sql "SELECT dst_ask('$1', 'bakery') #>> '{$2}'"; }

for encoding in LATIN1 SQL_ASCII; do
  fresh_database "encoding_${encoding,,}" --encoding="$encoding" --locale=C --template=template0
  sql >/dev/null <<'SQL'
CREATE TABLE "gâteau" (id int PRIMARY KEY, "café" text, price numeric, sold date);
INSERT INTO "gâteau" VALUES (1, 'São Paulo', 4, '2024-01-05'), (2, 'Zürich', 7, '2024-02-05');
SELECT dst_apply(jsonb_build_object(
  'semantic/entities/cake.yaml', $$
name: cake
description: Crème brûlée and more.
source: {table: public.gâteau}
default_time_field: sold
fields: [{name: id}, {name: café}, {name: price}, {name: sold}]
dimensions: [{name: café}]
metrics: [{name: takings, agg: sum, expr: cake.price, format: currency, currency: EUR}]
$$,
  'lenses/bakery/lens.yaml', '{name: bakery, select: {entities: [cake]}}'));
SELECT dst_probe();
INSERT INTO dst.certified_answer (lens, question, sql)
VALUES ('bakery', 'Où est le café?', $$SELECT "café" FROM "gâteau" WHERE "café" = 'Zürich'$$);
SQL
  is "$(ask 'takings in São Paulo' rows,0,0)" 4 "$encoding: a value with accents"
  is "$(ask 'takings in ZURICH' rows,0,0)" 7 "$encoding: and typed without them"
  is "$(ask 'top café by takings' rows,0,0)" Zürich "$encoding: names and cells keep theirs"
  is "$(ask 'où est le café' rows,0,0)" Zürich "$encoding: a certified answer"
  like "$(ask takings answer)" '11\.00' "$encoding: a field of the response can be taken as text"
  like "$(sql "SELECT dst_ask('takings', 'bakery')::jsonb ->> 'answer'")" '€|EUR' \
    "$encoding: the currency survives a cast to jsonb"
  unlike "$(sql "SELECT dst_show('takings by month', 'bakery')")" '\?' "$encoding: dst_show loses no character"
  is "$(sql "SELECT c FROM dst_rows('top café by takings', 'bakery') AS (c text, t numeric)")" Zürich \
    "$encoding: dst_rows"
  is "$(sql "SELECT count(*) FROM dst.trace WHERE question = 'takings in São Paulo'")" 1 "$encoding: the trace"
  like "$(sql "SELECT dst_export()")" 'Crème brûlée' "$encoding: dst_export"
  like "$(sql_error "SELECT dst_ask('takings', 'pâtisserie')")" 'pâtisserie' "$encoding: an error message"
done

sql "INSERT INTO \"gâteau\" VALUES (3, E'Malm\\xf6', 50, '2024-03-05')"
is "$(ask 'top café by takings' rows,0,0)" Malmö 'SQL_ASCII: a byte that is not UTF-8 is read as Latin-1'
is "$(ask 'takings where café is "Malmö"' rows,0,0)" 50 'its value can be asked for'
sql 'SELECT dst_probe()' >/dev/null
is "$(ask 'takings in malmö' rows,0,0)" 50 'also from the dictionary'
is "$(ask 'takings where café contains "mö"' rows,0,0)" 50 'and by a part of it'
sql "INSERT INTO \"gâteau\" VALUES (4, 'Malmö', 100, '2024-03-05')"
is "$(ask 'takings in Malmö' rows,0,0)" 150 'the same name in UTF-8 is the same value'
is "$(ask 'takings by café' rows,0,1)" 150 'and the same group'

done_testing
