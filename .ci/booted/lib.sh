# shellcheck shell=bash disable=SC2034
# What the checks in this folder share. .ci/deb runs each of them as root in a throwaway system.
[ -e /test/ssh-arcade.deb ] || { echo "this changes the system: run it through .ci/deb" && exit 1; }
. "$(dirname "$0")/../lib.sh"
config=/etc/ssh-arcade/config.toml data=/var/lib/ssh-arcade backups=/var/lib/ssh-arcade-backups
host=play.example.com port=2222

# The manual's commands run as they are written: its server is this system, and its admin is root.
export HOME=/root
mkdir -p /root/.ssh "$scratch/work"
cd "$scratch/work" || exit
echo "127.0.0.1 localhost $host" >/etc/hosts
printf 'StrictHostKeyChecking accept-new\nLogLevel ERROR\n' >/root/.ssh/config
make_key admin
cp "$scratch/admin" /root/.ssh/id_ed25519

# snippet PAGE HEADING N: that code block under the heading, or under the title if HEADING is empty.
snippet() {
    awk -v wanted="$2" -v number="$3" '
        /^ *```/ { inside = !inside; count += inside; next }
        !inside && sub(/^## /, "") { heading = $0; count = 0 }
        inside && heading == wanted && count == number { print; found = 1 }
        END { exit !found }' "/test/docs/$1.md" | sed "s|ssh-ed25519 AAAA… me|$(cat "$scratch/admin.pub")|"
}

# follow PAGE HEADING N [SED_SCRIPT]: runs that code block, adapted by the script as a reader would adapt it.
follow() {
    local commands
    commands=$(snippet "$@") || fail "there is no snippet $*"
    echo "$commands" >>/test/followed
    commands=$(sed -e "${4:-}" <<<"$commands")
    bash -e -c "$commands" </dev/null &>"$scratch/follow.log" || fail "the manual's commands failed: $*"
}

# offer PACKAGE: makes it the one that `apt install ./ssh-arcade_*.deb` finds.
offer() { cp "/test/$1" ssh-arcade_offered.deb; }

property() { systemctl show --value -p "$1" "${2:-ssh-arcade}"; }
is() { [ "$(property "$1" "${3:-}")" = "$2" ]; }
differs() { ! is "$@"; }
logged() { grep -qF -- "$1" <<<"$(journalctl -u ssh-arcade -p "${2:-info}")"; }
stop() { systemctl stop ssh-arcade.socket ssh-arcade; }
win() { win_maze "${ssh[@]}" -t -p "$port" -i "$scratch/admin" 127.0.0.1; }
is_admin() { as admin admin status &>/dev/null; }
runs_version() { [ "$(as admin admin status --json | jq -r .version)" = "$1" ]; }
version_of() { dpkg-deb -f "/test/$1" Version | cut -d - -f 1; }

count_reloads() { journalctl -u ssh-arcade | grep -c 'reloaded the config' || true; }
has_reloaded_since() { (($(count_reloads) > $1)); }
# systemctl returns once the signal is sent, which is before the new config applies.
reload() {
    local before
    before=$(count_reloads)
    systemctl reload ssh-arcade
    await has_reloaded_since "$before"
}

edit() {
    mkdir -p "/etc/systemd/system/$1.d"
    printf '%s\n' "${@:2}" >"/etc/systemd/system/$1.d/override.conf"
    systemctl daemon-reload
}

# Runs a command while a visitor connects again and again. No visit may be turned away by the kernel.
while_visited() {
    local before
    before=$(property MainPID)
    rm -f "$scratch/enough" "$scratch/visits"
    until [ -e "$scratch/enough" ]; do
        (: <"/dev/tcp/127.0.0.1/$port") 2>/dev/null && echo taken || echo refused
        sleep 0.005
    done >"$scratch/visits" &
    await test -s "$scratch/visits"
    "$@"
    touch "$scratch/enough"
    wait $!
    same "$(sort -u "$scratch/visits")" taken
    differs MainPID "$before" && is ActiveState active || fail "it did not restart"
}
