#!/usr/bin/env bash
# Through PgBouncer in transaction mode, where clients take turns on one backend.
source test/scenario/lib.sh
fresh_database pooled
sql '\i test/fixtures/market.sql' 'CREATE ROLE pool_turku' 'CREATE ROLE pool_stranger' \
  'GRANT SELECT ON sale, stall TO pool_turku' 'ALTER TABLE sale ENABLE ROW LEVEL SECURITY' \
  'CREATE POLICY turku ON sale TO pool_turku USING (stall_id < 3)'

pool=$scratch/pool
mkdir -m 700 "$pool"
echo '"postgres" ""' >"$pool/users"
cat >"$pool/pgbouncer.ini" <<INI
[databases]
pooled = host=$PGHOST port=$PGPORT
[pgbouncer]
unix_socket_dir = $pool
listen_port = $PGPORT
auth_type = trust
auth_file = $pool/users
pool_mode = transaction
default_pool_size = 1
pidfile = $pool/pid
logfile = $pool/log
INI
cp "$(PATH=$PATH:/usr/sbin:build/pgbouncer/usr/sbin command -v pgbouncer)" "$pool"
give_to_server_user "$pool"
as_server_user "$pool/pgbouncer" --daemon --quiet "$pool/pgbouncer.ini"
pooled() { PGHOST=$pool "$@"; }
pooled wait_for 'SELECT true' 2>/dev/null
at_exit kill "$(cat "$pool/pid")"

as_role() { pooled sql "BEGIN; SET LOCAL ROLE $1; $2; COMMIT"; }
backend=$(pooled sql 'SELECT pg_backend_pid()')

is "$(pooled sql "SELECT outcome('takings')")" '[[500500]]' 'an ask is answered'
is "$(as_role pool_turku "SELECT outcome('takings')")" '[[334000]]' "the next client's row security holds"
is "$(as_role pool_stranger "SELECT outcome('takings')")" error "and so does a client's lack of grants"

reading=$(pooled sql "SELECT dst_ask('takings in 2024') ->> 'reading'")
pooled sql "SELECT dst_ask('how many stalls')" >/dev/null
is "$(pooled sql "SELECT dst_ask('and in Turku?', follows => \$\$$reading\$\$)::jsonb ->> 'rows'")" \
  "[[$(sql "SELECT sum(amount) FROM sale WHERE stall_id < 3 AND sold_on < '2025-01-01'")]]" \
  'a follow-up needs no state in the backend'

is "$(pooled sql "SELECT dst_feed_run('till', '')")" ok 'a feed runs'
is "$(pooled sql "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = $backend")" 0 \
  'and leaves no lock in the pool'

sql 'SELECT dst_apply(project(2))' >/dev/null
echo "SELECT 1 / (outcome('takings') = '[[1001000]]')::int" >"$scratch/ask.sql"
ok 'many clients on the extended protocol see an apply' \
  pooled pgbench -n -c 8 -t 25 -M extended -f "$scratch/ask.sql"
is "$(pooled sql 'SELECT pg_backend_pid()')" "$backend" 'all on the one backend'

done_testing
