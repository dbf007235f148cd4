#!/usr/bin/env bash
# Projects in folders, and applies as other connections see them.
# shellcheck source=test/scenario/lib.sh
source test/scenario/lib.sh

fresh_database projects
sql "CREATE TABLE cups (id int PRIMARY KEY, size text, price numeric)"
folder="$scratch/my project"

# write_project LABEL: as Windows would save it.
write_project() {
  mkdir -p "$folder/semantic/entities" "$folder/lenses/café" "$folder/.git"
  printf '\xEF\xBB\xBFname: café\r\nselect: {entities: [cup]}\r\n' >"$folder/lenses/café/lens.yaml"
  printf '%s\r\n' 'name: cup' 'source: {table: cups}' 'metrics:' '  - name: m' '    agg: count' \
    "    label: $1" >"$folder/semantic/entities/cup.yaml"
  printf '\xFF{' | tee "$folder/.git/config.yaml" >"$folder/logo.png"
  chmod -R a+rX "$folder"
}
apply="SELECT change FROM dst_apply_directory('$folder') WHERE kind = 'lens'"
label='SELECT label FROM dst.metric'

write_project 'Tasses à café'
is "$(sql "$apply")" created 'a folder with CRLF, a byte-order mark and stray files applies'
is "$(sql "$label")" 'Tasses à café' 'and its text is whole'
like "$(sql_error "SELECT dst_apply_directory('$scratch/nowhere')")" 'could not read.*nowhere' 'a missing folder is named'

# Other connections
open_session asker
open_session applier
in_session asker "SET lock_timeout = '1ms'; BEGIN ISOLATION LEVEL REPEATABLE READ; $label" >/dev/null
write_project Second
is "$(in_session applier "BEGIN; $apply")" updated 'an open reader does not hold up an apply'
is "$(in_session asker "$label")" 'Tasses à café' 'an open apply does not hold up a reader, or show'
in_session applier COMMIT
is "$(in_session asker "$label")" Second 'a committed apply is seen at once, even in repeatable read'
is "$(in_session asker "COMMIT; $label")" Second 'and after that transaction'
write_project Third
sql 'SET session_replication_role = replica' "$apply" >/dev/null
is "$(in_session asker "$label")" Third 'so is one that skips ordinary triggers'
sql 'DROP EXTENSION dst' 'CREATE EXTENSION dst'
is "$(in_session asker "SELECT dst.may_use('café')")" f 'a new install starts with no lens'
sql "$apply" >/dev/null
is "$(in_session asker "$label")" Third 'and its applies are seen too'

# dst-project
write_project "It's \\echo :x \$\$"
like "$(scripts/dst-project check "$folder")" 'cup +\| updated' 'check says what would change'
is "$(sql "$label")" Third 'and changes nothing'
PGDATABASE=postgres scripts/dst-project push "$folder" -- -d projects >/dev/null
is "$(sql "$label")" "It's \\echo :x \$\$" 'push applies a local folder, and its text stays text'
is "$(sql "$apply")" unchanged 'exactly as the server reads it'
scripts/dst-project pull "$scratch/pulled" café >/dev/null
is "$(cat "$scratch/pulled/lenses/café/lens.yaml")" $'name: café\nselect: {entities: [cup]}' 'pull writes clean files'
unlike "$(scripts/dst-project push "$scratch/pulled")" 'created|updated' 'that push back unchanged'
scripts/dst-project draft "$scratch/drafted" public >/dev/null
like "$(scripts/dst-project push "$scratch/drafted")" 'public +\| created' 'a draft can be saved and pushed'
like "$(scripts/dst-project draft "$scratch/drafted" public 2>&1)" 'already exists' 'but replaces no file'
printf 'name: caf\xE9' >"$scratch/pulled/lenses/café/lens.yaml"
like "$(scripts/dst-project push "$scratch/pulled" 2>&1)" 'lens.yaml is not UTF-8' 'a file in another encoding is named'

# dst-project import
mkdir -p "$scratch/kiosk/target"
# write_manifest EXPR
write_manifest() {
  cat >"$scratch/kiosk/target/semantic_manifest.json" <<JSON
{"semantic_models": [{"name": "cups", "node_relation": {"database": "prod", "schema_name": "public", "alias": "cups"},
   "defaults": {"agg_time_dimension": "day"}, "entities": [{"name": "mug", "type": "primary", "expr": "id"}],
   "dimensions": [{"name": "day", "type": "time", "expr": "date '2024-01-01' + id"}],
   "measures": [{"name": "takings", "agg": "sum", "expr": "$1", "create_metric": true},
                {"name": "tips", "agg": "sum", "create_metric": true}]}]}
JSON
}
import_kiosk() { scripts/dst-project import "$scratch/imported" "$scratch/kiosk/target" 2>&1; }
like "$(import_kiosk)" 'run "dbt parse" first' 'import says when there is no manifest'
write_manifest price
first_import=$(import_kiosk)
like "$first_import" 'added .*/lenses/kiosk/lens.yaml' 'it names the lens after the dbt project'
like "$first_import" 'WARNING: +metric "tips" is left out: .*has no column "tips"' 'and warns of what it leaves out'
echo 'aliases: [beaker]' >>"$scratch/imported/semantic/entities/mug.yaml"
sed -i '/^aliases: \[cups\]/d' "$scratch/imported/semantic/entities/mug.yaml"
write_manifest 'price * 2'
like "$(import_kiosk)" $'\n\\+[^\n]*mug.price \\* 2' 'importing again shows what changed'
like "$(cat "$scratch/imported/semantic/entities/mug.yaml")" beaker 'and keeps what was added'
like "$(import_kiosk)" 'nothing changed' 'or says that nothing did'
like "$(scripts/dst-project push "$scratch/imported")" 'kiosk +\| created' 'what it wrote can be pushed'
like "$(PGTZ=UTC+3 import_kiosk)" 'WARNING: .*no IANA name' 'a zone that a lens cannot have is not dropped in silence'
sql 'CREATE TABLE bowls (LIKE cups)'
sed -i 's/cups/bowls/g; s/"mug"/"bowl"/' "$scratch/kiosk/target/semantic_manifest.json"
like "$(import_kiosk)" 'WARNING: .*mug.yaml is removed' 'nor is a model that dbt no longer has'


# A database in another encoding

fresh_database projects_latin1 --encoding LATIN1 --locale C --template template0
export PGCLIENTENCODING=UTF8
sql 'CREATE TABLE cups ("taillé" text)'
write_project 'Tasses à café'
printf '%s\n' "    filters: cup.taillé <> 'é'" 'fields: [{name: taillé}]' >>"$folder/semantic/entities/cup.yaml"
sql "$apply" >/dev/null
is "$(sql "$label")" 'Tasses à café' 'LATIN1 holds names and SQL outside ASCII'
write_project '杯'
like "$(sql_error "$apply")" 'no equivalent in encoding "LATIN1"' 'and refuses what it cannot hold'

done_testing
