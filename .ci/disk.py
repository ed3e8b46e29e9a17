"""Kills or fails the binary at each call that changes its files, and checks what the next start finds.

A scenario first runs unharmed under strace, which lists its calls. Then it runs twice for each call: once killed just
before it, and once with the call failing. The next start must find exactly what it finds if the command never ran, or
exactly what it finds after the unharmed run.

Only the main thread is traced. It does all of a command's work, and all of a start's until the store is open.
"""

import hashlib
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

BINARY = Path(sys.argv[1]).resolve()
RELEASE_2 = Path(__file__).resolve().parent.parent / "tests/release-2/arcade.db"
DATABASE = "data/db/arcade.db"
HOST_KEY = "data/host_keys/ssh_host_ed25519_key"
SERVE = ("serve", "--listen", "127.0.0.1:0", "--config", "config.toml")
# With a `?`, strace accepts a name that this architecture does not have.
CALLS = (
    "write,pwrite64,ftruncate,fsync,fdatasync,?rename,?renameat,renameat2,?link,linkat,"
    "?unlink,unlinkat,?mkdir,mkdirat,?rmdir,?open,openat"
)
# What is compared of a database. Times and secrets differ from run to run, and are left out.
QUERIES = (
    "PRAGMA integrity_check",
    "PRAGMA user_version",
    "SELECT sql FROM sqlite_schema ORDER BY name",
    "SELECT id, name, settings FROM players WHERE id IN (SELECT player FROM results) ORDER BY id",
    "SELECT id, player, game, level, outcome FROM results ORDER BY id",
)
PATIENCE_SECONDS = 60

# For each file, a digest of what it holds.
State = dict[str, str]


@dataclass(frozen=True)
class Scenario:
    name: str
    # The folder that it starts from, which `make_templates` fills.
    template: str
    command: tuple[str, ...]


SCENARIOS = (
    Scenario("first-start", "empty", SERVE),
    Scenario("upgrade", "release-2", SERVE),
    Scenario("backup", "in-use", ("backup", "backup.db")),
    Scenario("restore", "in-use", ("restore", "backup.db")),
    Scenario("new-host-key", "in-use", ("new-host-key",)),
)


@dataclass(frozen=True)
class Outcome:
    succeeded: bool
    output: str


def run(folder: Path, command: Sequence[str], strace: Sequence[str] = ()) -> Outcome:
    """Runs a command to its end. A server is killed as soon as it is open."""
    arguments = [*strace, str(BINARY), *command, "--data-dir", "data"]
    environment = {"PATH": os.environ["PATH"]}
    with subprocess.Popen(
        arguments, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        assert process.stdout
        watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
        watchdog.start()
        output = ""
        is_open = False
        for line in process.stdout:
            output += line
            if line.startswith("  data "):
                is_open = True
                process.kill()
        status = process.wait()
        watchdog.cancel()
    return Outcome(is_open or status == 0, output)


def must_run(folder: Path, command: Sequence[str]) -> None:
    outcome = run(folder, command)
    if not outcome.succeeded:
        raise RuntimeError(f"{command[0]} failed: {outcome.output.strip()}")


def run_traced(folder: Path, command: Sequence[str], *options: str) -> tuple[Outcome, list[str]]:
    """Also returns the calls that were made. With -D the binary is this script's own child, and not strace's."""
    with tempfile.NamedTemporaryFile("r") as trace:
        outcome = run(folder, command, ["strace", "-D", "-y", "-s", "0", "-o", trace.name, *options])
        return outcome, [line.strip() for line in trace if re.match(r"\w+\(", line)]


def changes_files(call: str, folder: Path) -> bool:
    if call.startswith("open"):
        return "O_CREAT" in call
    if call.startswith("write"):
        return str(folder) in call
    return True


def make_templates(root: Path) -> None:
    empty = root / "empty"
    empty.mkdir()
    (empty / "config.toml").write_text('access.who = "everyone"')

    old = root / "release-2"
    shutil.copytree(empty, old)
    must_run(old, SERVE)
    for file in (old / "data/db").iterdir():
        file.unlink()
    shutil.copy(RELEASE_2, old / DATABASE)
    with closing(sqlite3.connect(old / DATABASE)) as database:
        # Larger pages make for fewer writes.
        database.executescript("PRAGMA journal_mode = DELETE; PRAGMA page_size = 16384; VACUUM")

    # An arcade that was killed with changes in its log, and the backup of one with other data and other keys.
    in_use = root / "in-use"
    shutil.copytree(old, in_use)
    must_run(in_use, SERVE)
    (in_use / f"{DATABASE}.before-upgrade-2").unlink()
    with copy_of(in_use) as other:
        with closing(sqlite3.connect(other / DATABASE)) as database:
            database.executescript("UPDATE players SET name = 'other' || id")
        (other / HOST_KEY).unlink()
        must_run(other, ["new-host-key"])
        must_run(other, ["backup", str(in_use / "backup.db")])


@contextmanager
def copy_of(template: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(template, folder, dirs_exist_ok=True)
        yield Path(folder).resolve()


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]


def digest_of_database(file: Path) -> str:
    with closing(sqlite3.connect(f"file:{file}?mode=ro", uri=True)) as database:
        rows = [database.execute(query).fetchall() for query in QUERIES]
        if database.execute("SELECT 1 FROM sqlite_schema WHERE name = 'host_key'").fetchone():
            rows.append(database.execute("SELECT * FROM host_key").fetchall())
    return digest(repr(rows).encode())


def known_keys(template: Path) -> set[bytes]:
    keys = {file.read_bytes() for file in template.glob(HOST_KEY)}
    for backup in template.glob("backup.db"):
        with closing(sqlite3.connect(backup)) as database:
            keys.update(key for (key,) in database.execute("SELECT openssh FROM host_key"))
    return keys


def state_after_next_start(folder: Path, scenario: Scenario, keys: set[bytes]) -> State:
    must_run(folder, SERVE)
    if scenario.name == "backup":
        # The server does not know where backups go, so it is the next backup that clears up there.
        must_run(folder, ["backup", "next.db"])
        (folder / "next.db").unlink()

    state = {}
    for path in sorted(folder.rglob("*")):
        name = re.sub(r"before-restore-[^/]*", "before-restore", str(path.relative_to(folder)))
        if name.endswith((".db-wal", ".db-shm")):
            continue
        if path.is_dir():
            state[name] = "a folder"
        elif re.search(r"\.db(\.before-upgrade-\d+)?$", name):
            state[name] = digest_of_database(path)
        elif name == HOST_KEY and path.read_bytes() not in keys:
            state[name] = "a new key"
        else:
            state[name] = digest(path.read_bytes())
    return state


def difference(found: State, wanted: State) -> list[str]:
    return sorted({name for name, _ in found.items() ^ wanted.items()})


@dataclass(frozen=True)
class Sweep:
    scenario: Scenario
    template: Path
    keys: set[bytes]
    old: State
    new: State


def try_fault(sweep: Sweep, fault: str) -> str | None:
    """Returns what went wrong, if anything did."""
    call_name = fault.split(":")[0]
    with copy_of(sweep.template) as folder:
        outcome, calls = run_traced(folder, sweep.scenario.command, "-e", f"trace={call_name}", "-e", f"inject={fault}")
        hit = next((call for call in calls if call.endswith(("(INJECTED)", "= ?"))), None)
        if hit is None or not changes_files(hit, folder):
            return f"{fault} missed its call, and hit {hit}"
        try:
            found = state_after_next_start(folder, sweep.scenario, sweep.keys)
        except (RuntimeError, sqlite3.Error) as error:
            return f"{fault} at {hit}: then {error}"

    if "panicked" in outcome.output:
        return f"{fault} at {hit}: {outcome.output}"
    if found == sweep.new:
        return None
    if outcome.succeeded or "the change is stored" in outcome.output:
        return f"{fault} at {hit}: it claimed the change, but these differ: {difference(found, sweep.new)}"
    if found != sweep.old:
        return f"{fault} at {hit}: not old {difference(found, sweep.old)}, not new {difference(found, sweep.new)}"
    return None


def list_faults(calls: list[str], folder: Path) -> list[str]:
    """Two of strace's `inject` expressions for each call that changes a file."""
    faults = []
    seen: Counter[str] = Counter()
    for call in calls:
        name = call.split("(")[0]
        seen[name] += 1
        if not changes_files(call, folder):
            continue
        faults.append(f"{name}:signal=KILL:when={seen[name]}")
        if name == "pwrite64":
            # The disk stays full, so that SQLite cannot roll back either.
            faults.append(f"{name}:error=ENOSPC:when={seen[name]}+")
        else:
            faults.append(f"{name}:error=EIO:when={seen[name]}")
    return faults


def passes(scenario: Scenario, template: Path) -> bool:
    began = time.monotonic()
    keys = known_keys(template)
    with copy_of(template) as folder:
        old = state_after_next_start(folder, scenario, keys)
    with copy_of(template) as folder:
        outcome, calls = run_traced(folder, scenario.command, "-e", f"trace={CALLS}")
        assert outcome.succeeded, outcome.output
        faults = list_faults(calls, folder)
        new = state_after_next_start(folder, scenario, keys)
    assert faults, "strace saw no calls"
    assert old != new or scenario.command == SERVE, "the command changed nothing"

    with ProcessPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = pool.map(partial(try_fault, Sweep(scenario, template, keys, old, new)), faults)
        failures = [verdict for verdict in verdicts if verdict]
    for failure in failures:
        print(f"FAILED: {scenario.name}: {failure}")
    summary = f"{scenario.name} survives {len(faults) - len(failures)} of {len(faults)} faults"
    print(f"{'FAILED' if failures else 'ok'}: {summary} ({time.monotonic() - began:.0f} s)", flush=True)
    return not failures


def main() -> None:
    by_name = {scenario.name: scenario for scenario in SCENARIOS}
    chosen = [by_name[name] for name in sys.argv[2:] or by_name]
    with tempfile.TemporaryDirectory() as root:
        make_templates(Path(root))
        results = [passes(scenario, Path(root) / scenario.template) for scenario in chosen]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
