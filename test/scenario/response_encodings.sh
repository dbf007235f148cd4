#!/usr/bin/env bash
# A response in a database that lacks a currency's sign and the glyphs of dst_show.
source test/scenario/lib.sh
export PGCLIENTENCODING=UTF8

for encoding in LATIN1 SQL_ASCII; do
  fresh_database "response_${encoding,,}" --encoding="$encoding" --locale=C --template=template0
  sed 's/USD/EUR/; s/Aino/Åsa/' test/fixtures/kiosk.sql | sql
  like "$(sql "SELECT dst_ask('top buyer by revenue', 'kiosk')::jsonb ->> 'answer'")" \
    'Åsa, with EUR 2,000\.50' "$encoding: the JSON can be read, and money has its code"
  like "$(sql "SELECT dst_show('revenue by buyer', 'kiosk')")" \
    'Åsa    EUR 2,000\.50  #{24}' "$encoding: the table is aligned and drawn in ASCII"
  is "$(sql "SELECT * FROM dst_rows('units by buyer for Åsa', 'kiosk') AS a(name text, n int)")" \
    'Åsa|10' "$encoding: typed rows keep their letters"
  is "$(sql "SELECT dst_ask('déjà', 'kiosk') IS NULL" "SELECT count(*) FROM dst.trace WHERE question = 'déjà'")" \
    $'f\n1' "$encoding: and so does the trace"
done

done_testing
