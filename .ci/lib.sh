# shellcheck shell=bash disable=SC2034
# What the checks share: a scratch directory, an arcade of their own, and a terminal to play in.
set -euo pipefail
export LC_ALL=C.UTF-8
unset SSH_AUTH_SOCK TMUX

ci=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
scratch=$(mktemp -d)
started=()
clean_up() {
    exec 2>/dev/null
    terminal kill-server || true
    # A server that is stuck would not heed a gentler signal.
    jobs -p | xargs -r kill -KILL || true
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT
trap 'echo "FAILED: $0, line $LINENO: $BASH_COMMAND" >&2' ERR

ok() { echo "ok: $*"; }

fail() {
    echo "FAILED: $*"
    screen 2>/dev/null || true
    tail -n 20 "$scratch"/*.log 2>/dev/null || true
    exit 1
} >&2

# Repeats a command until it succeeds.
await() {
    local deadline=$((SECONDS + 90))
    until "$@"; do
        ((SECONDS < deadline)) || fail "waited in vain for: $*"
        sleep 0.1
    done
}

same() { [ "$1" = "$2" ] || fail "expected '$2', got '$1'"; }

# refused TEXT COMMAND...: the command fails, and says TEXT.
refused() {
    local said
    if said=$("${@:2}" 2>&1 </dev/null); then fail "not refused: ${*:2}"; fi
    grep -qF -- "$1" <<<"$said" || fail "${*:2} did not say '$1', but: $said"
}

need_packages() {
    [ "$(dpkg-query -W -f '${Status}\n' "$@" 2>&1 | sort -u)" != 'install ok installed' ] || return 0
    # One source that is out of reach is no reason to stop.
    apt-get -o DPkg::Lock::Timeout=300 update -qq || true
    DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 install -qq --no-install-recommends "$@" >/dev/null
}

# need_python PACKAGE==VERSION...: puts their programs on the PATH. They are kept among the build's files.
need_python() {
    local venv=${CARGO_TARGET_DIR:-$ci/../target}/python-tools
    need_packages python3-venv
    [ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
    "$venv/bin/pip" install -q --disable-pip-version-check "$@"
    PATH=$(realpath "$venv")/bin:$PATH
}

# serve BINARY [FLAG]...: starts an arcade with no environment and no terminal, and sets $port.
serve() {
    local log
    log=$(mktemp -p "$scratch" --suffix .log)
    env -i -C / setsid "$(realpath "$1")" --listen 127.0.0.1:0 --data-dir "${log%.log}" "${@:2}" </dev/null &>"$log" &
    started+=($!)
    learn_port "$log"
}

learn_port() {
    await grep -qs '^  data \|^error' "$1"
    port=$(sed -n 's/^  listening  127.0.0.1://p' "$1")
    [ -n "$port" ] || fail "the arcade did not start"
}

# Sets $webhook to the address of a mock, whose messages `post N` gives.
serve_webhook() {
    python3 "$ci/webhook.py" "$scratch" &>"$scratch/webhook.log" &
    started+=($!)
    await test -s "$scratch/port"
    webhook=http://127.0.0.1:$(cat "$scratch/port")/hooks/secret
}
has_posts() { [ "$(wc -l <"$scratch/posts")" = "$1" ]; }
post() { sed -n "$1p" "$scratch/posts"; }

make_key() { ssh-keygen -q -N '' -t "${2:-ed25519}" -f "$scratch/$1"; }

cat >"$scratch/ssh_config" <<END
StrictHostKeyChecking accept-new
UserKnownHostsFile $scratch/known_hosts
IdentitiesOnly yes
LogLevel ERROR
END
ssh=(ssh -F "$scratch/ssh_config")

# as KEY ARGUMENT...: a text command.
as() { timeout 90 "${ssh[@]}" -n -p "$port" -i "$scratch/$1" 127.0.0.1 "${@:2}"; }

terminal() { tmux -f /dev/null -S "$scratch/tmux" "$@"; }
screen() { terminal capture-pane -p -t "=$window:"; }
shows() { grep -qF -- "$1" <<<"$(screen)"; }
press() { terminal send-keys -t "=$window:" "$@"; }

# Runs a client in a new 80x24 terminal, which then shows how the client ended.
window=w
open_terminal() {
    window+=w
    terminal new-session -d -s "$window" -x 80 -y 24 sh -c '"$@"; printf "\nexit status %s" $?; exec cat' sh "$@"
}

# open_as KEY ARGUMENT...: a screen.
open_as() { open_terminal "${ssh[@]}" -t -p "$port" -i "$scratch/$1" 127.0.0.1 "${@:2}"; }

leave() {
    press C-c
    await shows 'exit status'
    shows 'exit status 0' || fail "the client did not end well"
}

# win_maze CLIENT...: the client's arguments end with the host, and ask for a terminal.
win_maze() {
    open_terminal "$@" maze small --seed 7
    await shows Space
    press Space
    press -l "$best_keys"
    await shows 'You won'
    leave
}

find_way() { screen | python3 "$ci/maze_way.py" >"$scratch/way" 2>"$scratch/way.log"; }

# win_unseen KEY ARGUMENT...: wins a maze by reading the screen. It ranks where ranked_keys_per_second is 0.
win_unseen() {
    as "$1" set glyphs ascii >/dev/null
    open_as "$@"
    await shows Space
    press Space
    await find_way
    press -l "$(cat "$scratch/way")"
    await shows 'You won'
    leave
}

learn_maze() { best_keys=$(as "$1" print maze small --seed 7 --json | jq -er .best_keys); }

has_wins() { [ "$(as "$1" history --json | jq 'map(select(.outcome == "won" and .keystrokes == .par)) | length')" = "$2" ]; }
