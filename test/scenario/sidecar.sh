#!/usr/bin/env bash
# dst-sidecar, beside a server that asks for passwords and lets its role only select.
source test/scenario/lib.sh
if [[ ${DST_PRELOAD:-} ]]; then
  echo "1..0 # SKIP a sidecar starts its own server, without the sanitizers' runtime"
  exit
fi

# The staged command looks for the server's programs beside itself.
command=$DST_ROOT$bindir/dst-sidecar
if [[ $DST_ROOT ]]; then
  [[ -e $DST_ROOT$bindir/pg_config ]] || cp "$bindir/pg_config" "$DST_ROOT$bindir"
  link_missing "$bindir" "$DST_ROOT$bindir"
fi

far=$scratch/far
new_cluster far "log_statement = 'all'" 'autovacuum = off' "timezone = 'Europe/Helsinki'"
printf 'local all postgres trust\nlocal all all scram-sha-256\n' >"$far/data/pg_hba.conf"
PGHOST=$far sql 'SELECT pg_reload_conf()' 'CREATE DATABASE store' >/dev/null
there() { PGHOST=$far PGUSER=postgres PGDATABASE=store sql "$@"; }
there '\set scale 0.25' '\set today 2025-06-30' '\i demo/shop.sql' '\i test/fixtures/far_side.sql' >/dev/null

password="p@ss 'w:rd\\s3cret"
connection="host=$far user=reader dbname=store"
export DST_SIDECAR_DIR=$scratch/side
unset PGHOST PGPORT PGUSER PGDATABASE

# With no terminal, so that it asks for nothing. Prints its errors too, and its status if it fails.
sidecar() { setsid --wait "$command" "$@" 2>&1 </dev/null || echo "exit $?"; }
here() { PGHOST=$DST_SIDECAR_DIR PGPORT=5440 PGUSER=${asker:-sidecar} PGDATABASE=sidecar sql "$@"; }
rows_sql() { echo "SELECT coalesce(regexp_replace(a ->> 'rows', '\s', '', 'g'), a ->> 'status') FROM dst_ask('$1') AS a"; }
rows() { here "$(rows_sql "$1")"; }
at_exit stop_cluster "$DST_SIDECAR_DIR"

# A first run that fails ---------------------------------------------------------------------------

like "$(PGPASSWORD=wrong sidecar create "$connection")" 'password authentication failed.*exit 1' 'a wrong password is named'
like "$(sidecar create "$connection")" 'no password supplied.*PGPASSWORD' 'and so is a missing one'
like "$(sidecar create "host=$scratch/nowhere")" 'could not connect.*nowhere.*exit 1' 'and a host that is not there'
said=$(sidecar create 'postgresql://reader:s3cret%zz@/store')
like "$said" 'invalid connection string' 'and a string that libpq cannot read'
unlike "$said" s3cret 'which is not quoted'
like "$(PGPASSWORD=$password sidecar create "$connection" --schema closed)" 'can read no table in schema "closed"' \
  'and a schema that is closed, which is found once the server is up'
PGPASSWORD=$password "$command" create "$connection" >/dev/null 2>&1 &
until [[ -e $DST_SIDECAR_DIR/data/postmaster.pid ]] || ! kill -0 $!; do sleep 0.02; done
kill $!
wait $! || true
ok 'neither these nor a run that is interrupted leaves a folder' test ! -e "$DST_SIDECAR_DIR"
mkdir -p "$scratch/mine/"{data,unfinished}
like "$(PGPASSWORD=$password sidecar create "$connection" --dir "$scratch/mine") $(echo "$scratch"/mine/*)" \
  'is not empty.*/data .*/unfinished$' 'a folder in use is left alone'
like "$(sidecar status)" 'there is no sidecar' 'status says that there is none'

# The first run, with a password in its argument ----------------------------------------------------

"$command" create "postgresql://reader:p%40ss%20'w%3Ard%5Cs3cret@/store?host=$far" >"$scratch/created" 2>&1 &
creator=$!
until [[ -e $DST_SIDECAR_DIR ]] || ! kill -0 "$creator"; do sleep 0.02; done
while kill -0 "$creator" 2>/dev/null; do
  ps -ww -o args= -p "$creator" --ppid "$creator" || true
  sleep 0.1
done >"$scratch/arguments"
wait "$creator" || cat "$scratch/created" >&2
like "$(<"$scratch/arguments")" 'dst-sidecar create' 'the command was watched as it ran'
unlike "$(<"$scratch/arguments")" s3cret 'and had no password among its arguments'
like "$(<"$scratch/created")" 'history may keep.*Imported 17 tables of store.*dst-sidecar ask "how many visits".*psql -h' \
  'it warns of the password, and says how to ask and to connect'
like "$(sidecar ask 'how many visits')" '20,000' 'its first question is answered'
like "$(sidecar status)" 'running.*as reader.*tables: 17.*remote server: PostgreSQL' 'status reaches the remote server'
is "$(here 'SHOW listen_addresses' 'SHOW timezone')" $'\nEurope/Helsinki' "it is not on TCP, and has the remote's time zone"
is "$(stat -c %a "$DST_SIDECAR_DIR")" 700 'its socket is private'

gadgets='"Odd ""Names"""."Gadget'\''s; %I :x"'
shape="SELECT g.*, obj_description(g.tableoid, 'pg_class') FROM $gadgets AS g;
  SELECT attname, format_type(atttypid, atttypmod), attcollation::regcollation FROM pg_attribute
  WHERE attrelid = \$\$$gadgets\$\$::regclass AND attnum > 0 ORDER BY attnum"
is "$(here 'SET search_path = public' "$shape")" "$(there "$shape")" 'odd names, types, collations and comments are as they are there'
is "$(rows 'how many nurses')" '[[1]]' 'a table with column grants can be asked'
like "$(here 'DELETE FROM care.clinics' 2>&1 || true)" 'does not allow deletes' 'nothing is written to the remote server'

# Keys ----------------------------------------------------------------------------------------------

there 'CREATE EXTENSION dst' 'GRANT EXECUTE ON FUNCTION dst_draft TO reader'
draft="SELECT key || E'\n' || value || '.' FROM jsonb_each_text(dst_draft('shop, care, Odd \"Names\"')) ORDER BY key COLLATE \"C\""
drafted=$(here 'SET client_min_messages = warning' "$draft")
is "$(diff <(echo "$drafted") <(there 'SET client_min_messages = warning' 'SET ROLE reader' "$draft"))" '' \
  'the draft is the one that the remote role would get there'
like "$drafted" 'patient\.site = clinic\.id' 'with a join that only a foreign key could tell'
like "$drafted" $'hide:[^\n]*note' 'and a secret that only a sample of all the pages could'
there 'DROP EXTENSION dst'

# How many statements the remote server gets that read the table.
reads_of() {
  local before
  before=$(wc -l <"$far/server.log")
  "${@:2}" >/dev/null
  tail -n "+$((before + 1))" "$far/server.log" | tr '\n' ' ' | sed 's/LOG: /\n/g' | grep -c "$1" || true
}
question='total fee by clinic'
is "$(rows "$question")" '[["north",12],["south",11]]' 'a join is answered'
proven=$(reads_of 'care\.clinics' rows "$question")

PGHOST=$DST_SIDECAR_DIR PGPORT=5440 PGUSER=sidecar PGDATABASE=sidecar open_session open
exit_actions=("${exit_actions[@]:1}") # It ends with the sidecar.
ask_open() { in_session open "$(rows_sql "$question")"; }
ask_open >/dev/null
key_dropped_at=$SECONDS
there 'ALTER TABLE care.patients DROP CONSTRAINT patients_site_fkey' 'ALTER TABLE care.clinics DROP CONSTRAINT clinic_key'
ok 'without its remote key, the join is read before the query' test "$(reads_of 'care\.clinics' rows "$question")" -gt "$proven"
there "INSERT INTO care.clinics VALUES (1, 'north', 0)"
there 'CREATE UNIQUE INDEX CONCURRENTLY broken ON care.clinics (id)' 2>/dev/null || true
is "$(rows "$question")" declined 'a duplicate then stops the answer, with no refresh, and an invalid index proves nothing'

here 'CREATE SCHEMA own' "CREATE FOREIGN TABLE own.people (number int OPTIONS (column_name 'id')) SERVER remote
    OPTIONS (schema_name 'care', table_name 'patients')" \
  "CREATE FOREIGN TABLE own.staff (id bigint) SERVER remote OPTIONS (schema_name 'care', table_name 'nurses')"
said=$(here "SELECT dst_draft('own')" 2>&1)
like "$said" 'Inferred primary keys: staff\.id\.' 'a key is no proof for a column of another type'
like "$said" 'primary_key: \[?number' 'and follows one of another name'
here 'SET client_min_messages = warning' 'DROP SCHEMA own CASCADE'

like "$(here 'CREATE ROLE unmapped SUPERUSER' 'SET ROLE unmapped' "SELECT dst_draft('care')" 2>&1)" \
  'could not read the catalog of a foreign server: user mapping not found' 'a draft says so if it cannot know the keys'

# Askers --------------------------------------------------------------------------------------------

like "$(PGPASSWORD=wrong sidecar add-asker nina north)" 'password authentication failed' "an asker's remote password is tried"
like "$(sidecar add-asker sidecar --shared)" 'already exists' 'the superuser cannot be made an asker'
added=$(PGPASSWORD=north-s3cret sidecar add-asker nina north)
nina_password=$(sed -n 's/.*not shown again: //p' <<<"$added")
echo '*:*:store:south:south-s3cret' >"$scratch/pgpass" && chmod 600 "$scratch/pgpass"
like "$(PGPASSFILE=$scratch/pgpass sidecar add-asker south)" 'south may ask' 'a password file serves'
sidecar add-asker "o'guest" --shared >/dev/null

is "$(for asker in nina south "o'guest"; do rows 'how many patients'; done | xargs)" '[[2]] [[1]] [[3]]' \
  'remote row security holds for each asker'
is "$(asker=south rows 'how many patients in Palermo')" '[[1]]' 'a value is known to one who can read it'
all_that_is_told() {
  here "SELECT dst_ask(q) FROM unnest(ARRAY['how many patients in Palerm', 'patients whose town is Palermi',
      'what can I ask?', 'list patients', 'patients whose name is Zitta', 'patients with diagnosis sunburm']) AS q" \
    "SELECT dst_describe(name), ARRAY(SELECT dst_values('patient.town', name)) FROM dst.lens" \
    'SELECT * FROM dst.value_dictionary' "SELECT * FROM pg_stats WHERE schemaname = 'care'" 'SELECT * FROM pg_user_mappings'
}
like "$(asker=south all_that_is_told)" 'Palermo' 'and is told to them'
told=$(asker=nina all_that_is_told)
like "$told" Rovaniemi 'another is told of their own values'
unlike "$told" 'Palermo|Zita|sunburn|frostbite|s3cret' 'but of no other row, no closed column and no password'
is "$(asker=nina rows 'how many patients in Palermo')" "$(asker=nina rows 'how many patients in Salerno')" \
  'a hidden value is answered as one that does not exist'
described="SELECT dst_describe(name)::text ~ 'diagnosis' FROM dst.lens"
is "$(here 'SET ROLE south' "$described" 'SET ROLE nina' "$described" | xargs)" 't f' 'dst_describe follows remote column grants'
like "$(asker=nina here "SELECT dst_sidecar.dblink_exec('remote', 'SELECT')" 2>&1 || true)" 'permission denied' 'dblink is closed to askers'

while ((SECONDS <= key_dropped_at + 11)); do sleep 0.2; done
is "$(ask_open)" declined 'a connection that was open has dropped the key too, within seconds'
there 'DELETE FROM care.clinics WHERE budget = 0' 'DROP INDEX care.broken' 'ALTER TABLE care.clinics ADD PRIMARY KEY (id)' \
  'ALTER TABLE care.patients ADD FOREIGN KEY (site) REFERENCES care.clinics'

# TCP ----------------------------------------------------------------------------------------------

for port in $(shuf -i 20000-30000 -n 10); do
  [[ $(sidecar start --listen 127.0.0.2 --port "$port") == *exit* ]] || break
done
over_tcp() { PGHOST=127.0.0.2 PGPORT=$port PGDATABASE=sidecar PGSSLMODE=require psql -XqAtw -c 'SELECT count(*) FROM patients' 2>&1 || true; }
is "$(PGUSER=nina PGPASSWORD=$nina_password over_tcp)" 2 'an asker logs in over TLS'
like "$(PGUSER=nina PGPASSWORD=wrong over_tcp)" 'authentication failed' 'but not with a wrong password'
like "$(PGUSER=sidecar PGPASSWORD=$password over_tcp)" 'authentication failed' 'and the superuser not at all'
sidecar start --listen none --port 5440 >/dev/null

# Refresh -------------------------------------------------------------------------------------------

lens=$(here 'SELECT name FROM dst.lens')
there 'CREATE TABLE public.wards (id int PRIMARY KEY)' 'INSERT INTO wards VALUES (1)' 'GRANT SELECT ON wards TO reader' \
  "ALTER TYPE kinds.mood ADD VALUE 'calm' BEFORE 'happy'" "UPDATE care.clinics SET mood = 'calm' WHERE id = 1"
printf '[store]\nhost=%s\nuser=reader\ndbname=store\npassword=%s\n' "$far" "$password" >"$scratch/services"
like "$(PGSERVICEFILE=$scratch/services PGSERVICE=store sidecar create)" $'^added table public.wards\nImported.*is running' \
  'a second create, from a service file, is a refresh that changes no more than it must'
is "$(rows 'how many wards') $(rows 'how many calm clinics')" '[[1]] [[1]]' 'a lens that nobody edited gets the new table and label'
is "$(here 'SELECT name FROM dst.lens')" "$lens" 'and keeps its name'
like "$(PGPASSWORD=$password sidecar create "$connection dbname=postgres")" 'reads store on.*exit 1' 'create does not move it to another database'

here "SELECT dst_accept('sick folk', '$lens', 'patient')" \
  "INSERT INTO dst.certified_answer (lens, question, sql) VALUES ('$lens', 'the magic number', 'SELECT sum(fee) FROM care.patients')" \
  "CREATE VIEW fees WITH (security_invoker) AS SELECT fee, mood FROM care.patients JOIN care.clinics AS c ON c.id = site WHERE mood <> 'sad'" \
  'CREATE VIEW fee_total WITH (security_invoker) AS SELECT sum(fee) FROM fees' 'GRANT SELECT ON fees, fee_total TO nina' \
  "COMMENT ON COLUMN fees.fee IS 'Mine'" "COMMENT ON FOREIGN TABLE shop.stock_counts IS 'Also mine'" \
  'REVOKE SELECT ON care.budgets FROM dst_asker' 'CREATE VIEW towns AS SELECT town FROM care.patients' >/dev/null
there 'ALTER TABLE care.patients ALTER fee TYPE numeric(9, 1), ADD age int, DROP town' 'DROP TABLE wards' \
  "ALTER TYPE kinds.mood RENAME VALUE 'happy' TO 'glad'" "COMMENT ON TABLE shop.stock_counts IS 'Theirs'" \
  "COMMENT ON COLUMN shop.orders.shipped_at IS 'Newer'"
like "$(sidecar ask "$question")" 'Column "fee".*is declared integer.*dst-sidecar.refresh.*declined' \
  'until a refresh, a column that has outgrown its type is not read rounded'
is "$(rows 'how many patients')" '[[3]]' 'but the rest of its table is read'
everything() { "$bindir/pg_dump" -h "$DST_SIDECAR_DIR" -p 5440 -U sidecar | grep -vE '^(\\.*restrict|$)'; }
before=$(everything)
like "$(sidecar refresh)" 'view public.towns depends on column town.*nothing was changed' 'a view that would be lost stops a refresh'
is "$(diff <(echo "$before") <(everything))" '' 'which changes nothing'

here 'DROP VIEW towns'
like "$(sidecar refresh)" 'changed column care.patients.fee to numeric\(9,1\).*kept as they are.*no longer fits.*(town|wards)' \
  'a refresh says what changed, and what an edited lens has lost'
is "$(rows 'how many sick folk') $(rows 'the magic number')" '[[3]] [[23.0]]' 'the edit and the certified answer stay'
is "$(asker=nina here 'SELECT * FROM fee_total')" 12.0 'so do views on a retyped column, with their options, grants and mappings'
is "$(here "SELECT col_description('fees'::regclass, 1), obj_description('stock_counts'::regclass), col_description('orders'::regclass, 4)")" \
  'Mine|Also mine|Newer' 'comments follow the remote ones, unless they were written here'
is "$(here "SELECT has_table_privilege('nina', 'budgets', 'SELECT'), enum_range(NULL::kinds.mood)")" \
  "f|{sad,\"it's fine\",calm,glad}" 'a revoked grant stays revoked, and a label is renamed'

there "ALTER ROLE reader PASSWORD 'new-s3cret'"
like "$(sidecar status)" 'password authentication failed.*exit' 'status tells of a password that has changed'
here "ALTER SYSTEM SET log_statement = 'all'" 'SELECT pg_reload_conf()' >/dev/null
mkfifo "$scratch/keyboard"
exec {keyboard}<>"$scratch/keyboard"
script -qefc "'$command' refresh '$connection'" "$scratch/terminal" <&"$keyboard" >/dev/null &
until grep -qs 'Password for remote role reader' "$scratch/terminal" || ! kill -0 $!; do sleep 0.05; done
echo new-s3cret >&"$keyboard"
wait $! || cat "$scratch/terminal" >&2
is "$(asker="o'guest" rows 'how many patients')" '[[3]]' 'a new one is taken at a prompt, for all who share the role'
unlike "$(cat "$DST_SIDECAR_DIR/server.log" "$scratch/terminal"; here 'SELECT dst_export()' 'SELECT * FROM dst.trace')" \
  "s3cret|$(printf new-s3cret | base64)" 'no password is in the log, on the screen, in a lens or in a trace'

sidecar remove-asker nina >/dev/null
like "$(sidecar status)" $'askers: o.guest \\(as reader\\), south \\(as south\\)\n' 'an asker can be removed'

# Stopping, and other users -------------------------------------------------------------------------

is "$(sidecar stop && sidecar stop && sidecar status)" "stopped, in $DST_SIDECAR_DIR"$'\nexit 3' 'it stops, twice over'
like "$(sidecar ask 'how many patients')" 'is stopped; run "dst-sidecar start"' 'an ask says so'
PGPASSWORD=new-s3cret sidecar start >/dev/null
is "$(rows 'how many sick folk')" '[[3]]' 'it starts again with all that it had'
is "$(grep -ac s3cret "/proc/$(head -n 1 "$DST_SIDECAR_DIR/data/postmaster.pid")/environ")" 0 "and without its starter's password"
sidecar stop

swedish=$(there "SELECT 'LOCALE_PROVIDER icu ICU_LOCALE sv' FROM pg_collation WHERE collname = 'sv-x-icu'")
there "CREATE DATABASE latin TEMPLATE template0 ENCODING LATIN1 LOCALE 'C' $swedish" '\c latin' \
  "CREATE TABLE towns AS SELECT U&'Malm\\00F6' AS name" 'GRANT SELECT ON towns TO reader'
tls=$scratch/home/.postgresql
mkdir -p "$tls"
openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=reader -addext subjectAltName=IP:127.0.0.1 \
  -keyout "$tls/postgresql.key" -out "$tls/postgresql.crt" 2>/dev/null
cp "$tls/postgresql.crt" "$tls/root.crt"
give_to_server_user "$scratch/home"
printf 'hostssl all reader all cert\nhostssl all all all scram-sha-256\n' >>"$far/data/pg_hba.conf"
for port in $(shuf -i 20000-30000 -n 10); do
  restart_cluster far "listen_addresses = '127.0.0.1'" "port = $port" 'ssl = on' "ssl_ca_file = '$tls/root.crt'" \
    "ssl_cert_file = '$tls/postgresql.crt'" "ssl_key_file = '$tls/postgresql.key'" && break
done
DST_SIDECAR_DIR=$scratch/home/.local/share/dst-sidecar
at_exit stop_cluster "$DST_SIDECAR_DIR"
as_server_user env -u DST_SIDECAR_DIR -u XDG_DATA_HOME HOME="$scratch/home" PGHOST=127.0.0.1 PGPORT="$port" \
  PGUSER=reader PGDATABASE=latin PGSSLMODE=verify-full "$command" create >"$scratch/created" 2>&1 || cat "$scratch/created" >&2
rm -r "$tls"
like "$(PGPASSWORD=north-s3cret sidecar add-asker north)" 'north may ask' "an asker's login is tried with the sidecar's copy of a root certificate"
is "$(here 'SHOW server_encoding' "SELECT name > 'Malmz' FROM towns" "SELECT 1 WHERE 'a' < 'B'" | xargs)" "LATIN1 t${swedish:+ 1}" \
  "an ordinary user's sidecar is in their home, with their certificate and the remote's encoding and collation"

done_testing
