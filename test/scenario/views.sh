#!/usr/bin/env bash
# Views that ask, and a lens as a table: dump and restore, and a lens that reads one.
source test/scenario/lib.sh

fresh_database views_source
sql <test/fixtures/kiosk.sql
sql "SELECT dst_create_view('by_channel', 'units by channel in 2024', 'kiosk', 10)" \
  "SELECT dst_create_view('recent', 'units in the last 3 days', 'kiosk')" \
  "SELECT dst_create_table('till', 'kiosk')" >/dev/null
unlike "$(sql "SELECT pg_get_viewdef('recent')")" '[0-9]{4}-' 'a view fixes no dates'
sql 'CREATE VIEW plain AS SELECT 1 AS one'
is "$(sql "SELECT string_agg(substring(value FROM 'public\\.(by_channel|recent|plain)\\M'), ',')
           FROM jsonb_each_text(dst_draft('public'))")" plain 'a draft leaves out the views that ask'

createdb views_restored
pg_dump | PGDATABASE=views_restored sql >/dev/null
export PGDATABASE=views_restored
is "$(sql 'SELECT * FROM by_channel ORDER BY 1')" $'shop|7\nweb|6' 'a restored view answers'
is "$(sql 'SET default_transaction_read_only = on' 'SELECT channel, sum(units) FROM till GROUP BY 1 ORDER BY 1')" \
  $'shop|11\nweb|7' 'and so does a restored table, with nothing written'
sql "INSERT INTO sale VALUES (8, 1, (now() AT TIME ZONE 'UTC')::date - 1, 'web', 1, 1, 42)"
is "$(sql 'TABLE recent')" 42 'by the calendar of the day it is read'

open_session loader
in_session loader 'CREATE TABLE saved AS TABLE sale; BEGIN; TRUNCATE sale; INSERT INTO sale TABLE saved'
open_session dashboard
send dashboard 'SELECT sum(units) FROM till'
wait_for "SELECT count(*) > 0 FROM pg_locks WHERE NOT granted"
in_session loader COMMIT
is "$(receive dashboard)" 60 'a read that waits for a reload does not see the table empty'

sql <<'SQL' >/dev/null
SELECT dst_apply(jsonb_build_object(
  'semantic/entities/tally.yaml',
  '{name: tally, source: {table: public.recent}, fields: [{name: units}],
    metrics: [{name: grand, agg: sum, expr: tally.units}]}',
  'lenses/outer/lens.yaml', '{name: outer, select: {entities: [tally]}}'))
SQL
is "$(sql "SELECT dst_ask('grand', 'outer') #>> '{rows,0,0}'")" 42 'a lens can read a view that asks'
sql "CREATE OR REPLACE VIEW recent AS SELECT * FROM dst_rows('grand', 'outer') AS a(units bigint)"
is "$(sql "SELECT dst_ask('grand', 'outer') ->> 'status'")" error 'one that asks itself ends in an error'

done_testing
