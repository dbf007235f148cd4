# shellcheck shell=bash
# Throwaway clusters, for with-server and the scenarios. A cluster is a folder that holds its data,
# its log (server.log) and its socket, so the folder is also its host name. None listens on TCP.

pg_config=${PG_CONFIG:-pg_config}
bindir=$("$pg_config" --bindir)

# The server refuses to run as root.
as_server_user() {
  if ((EUID == 0)); then (cd / && runuser -u postgres -- "$@"); else "$@"; fi
}

give_to_server_user() {
  if ((EUID == 0)); then chown -hR postgres "$@"; fi
}

# link_missing FROM TO: links into TO each entry of FROM that it lacks, but no installed dst.
link_missing() {
  local entry missing=()
  mkdir -p "$2"
  for entry in "$1"/*; do
    [[ -e $2/${entry##*/} || ${entry##*/} == dst[.-]* ]] || missing+=("$entry")
  done
  ln -s -t "$2" "${missing[@]}"
}

# make_installation STAGE ROOT: a private PostgreSQL under ROOT, with the staged dst in it.
# A server finds its files relative to its own program, so only that has to be a copy.
make_installation() {
  local root=$2 folder sharedir
  sharedir=$("$pg_config" --sharedir)
  cp -r "$1" "$root"
  mkdir -p "$root$bindir"
  cp "$bindir/postgres" "$root$bindir"
  for folder in "$sharedir/extension" "$sharedir" "$("$pg_config" --pkglibdir)"; do
    link_missing "$folder" "$root$folder"
  done
}

# create_cluster CLUSTER [SETTING...]
create_cluster() {
  mkdir -p "$1"
  give_to_server_user "$1"
  as_server_user "$bindir/initdb" -D "$1/data" -U postgres -A trust -E UTF8 --locale=C.UTF-8 -N \
    >/dev/null
  configure_cluster "$1" "listen_addresses = ''" 'unix_socket_permissions = 0700' 'fsync = off' \
    'port = 5432' "${@:2}"
}

# configure_cluster CLUSTER [SETTING...]
configure_cluster() {
  printf '%s\n' "unix_socket_directories = '$1'" "${@:2}" >>"$1/data/postgresql.conf"
}

# start_cluster CLUSTER: runs the private installation under $DST_ROOT, with any $DST_PRELOAD.
start_cluster() {
  as_server_user env LD_PRELOAD="${DST_PRELOAD:-} ${LD_PRELOAD:-}" \
    "$bindir/pg_ctl" -s -w -p "$DST_ROOT$bindir/postgres" -D "$1/data" -l "$1/server.log" start || {
    tail "$1/server.log" >&2
    return 1
  }
}

# stop_cluster CLUSTER
stop_cluster() {
  [[ ! -e $1/data/postmaster.pid ]] || as_server_user "$bindir/pg_ctl" -s -D "$1/data" -m immediate stop
}
