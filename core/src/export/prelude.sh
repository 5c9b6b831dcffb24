set -e
MPICONF_JOBS=${MPICONF_JOBS:-$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)}
mkdir -p -- "${MPICONF_WORK:=mpiconf-build}"
MPICONF_WORK=$(CDPATH='' cd -- "$MPICONF_WORK" && pwd)

# begin NAME PREFIX: starts a step, and makes sure before the long build that it can be installed.
begin() {
  _name=$1
  exec 3>&1 4>&2 </dev/null
  trap 'report $?' EXIT
  phase prepare
  mkdir -p "$2"
  [ -w "$2" ] || { printf 'cannot write to %s\n' "$2"; exit 1; }
}

# phase NAME: sends what follows to a log of its own.
phase() {
  _phase=$1
  _log=$MPICONF_WORK/$_name.$1.log
  echo "$_name: $1" >&3
  exec >"$_log" 2>&1
}

report() {
  [ "$1" = 0 ] && return
  tail -n 20 "$_log" >&4
  printf '%s: %s failed. To find the cause: mpiconf check "%s"\n' "$_name" "$_phase" "$_log" >&4
}

# unpack SOURCE URL: enters a fresh copy of SOURCE or, if that is empty, of the download.
unpack() {
  _source=${1:-$MPICONF_WORK/${2##*/}}
  if [ -z "$1" ] && [ ! -f "$_source" ]; then
    if command -v curl; then curl -fsSL -o "$_source.part" "$2"; else wget -nv -O "$_source.part" "$2"; fi
    mv "$_source.part" "$_source"
  fi
  _tree=$(mktemp -d "$MPICONF_WORK/$_name.XXXXXX")
  if [ -d "$_source" ]; then
    # With other file times, make would try to run autoconf.
    cp -Rp -- "$_source/." "$_tree"
    chmod -R u+w "$_tree"
  else
    tar -xf "$_source" -C "$_tree" --strip-components=1
  fi
  cd "$_tree"
}

# verify COMMAND TEXT: the command must succeed and print the text.
verify() {
  _status=0
  _output=$(eval "$1" 2>&1) || _status=$?
  printf '$ %s\n%s\n' "$1" "$_output"
  case $_status:$_output in
  0:*"$2"*) ;;
  *) printf 'expected "%s" and exit status 0, got status %s\n' "$2" "$_status"; exit 1 ;;
  esac
}
