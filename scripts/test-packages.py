#!/usr/bin/env python3
"""Unpack what scripts/package made, away from the checkout, and use it as its users would.

Usage: scripts/test-packages.py [FOLDER]      (target/dist by default)
Needs Debian's qemu-user, wine, wine64 and groff-base, the packages in
scripts/package-requirements.txt, and micromamba, which fetches the glibc of CentOS 7.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from commands import output_of

ROOT = Path(__file__).resolve().parent.parent
DIST = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "target/dist").resolve()
# Only a hang takes so many seconds.
PATIENCE = 120
CONTENTS = [
    "LICENSE",
    "LICENSES-OF-DEPENDENCIES",
    "LICENSES-OF-RUST.html",
    "README.md",
    "docs/usage.md",
    "queens.1",
    "completions/queens.bash",
    "completions/_queens",
    "completions/_queens.ps1",
]
# Rust takes its random numbers from a library of Windows 10, which Debian 12's Wine lacks.
RANDOM_LIBRARY = """
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) {
    return RtlGenRandom(bytes, length);
}
"""
# Starts a long count with the program that it is given, and then does what Windows does when a
# console is closed: it calls the count's handlers on a new thread, and ends it when they return.
CONSOLE_CLOSER = """
#include <windows.h>
int main(int count, char **arguments) {
    STARTUPINFOA settings = {sizeof settings};
    PROCESS_INFORMATION command;
    WIN32_FIND_DATAA found;
    char line[] = "queens count 30 -o total";
    if (!CreateProcessA(arguments[1], line, 0, 0, TRUE, 0, 0, 0, &settings, &command)) return 1;
    while (FindFirstFileA(".queens-*", &found) == INVALID_HANDLE_VALUE) Sleep(10);
    void *handlers = GetProcAddress(GetModuleHandleA("kernelbase"), "CtrlRoutine");
    void *event = (void *)CTRL_CLOSE_EVENT;
    HANDLE thread = CreateRemoteThread(command.hProcess, 0, 0, handlers, event, 0, 0);
    WaitForSingleObject(thread, INFINITE);
    TerminateProcess(command.hProcess, 1);
    return !handlers || !thread;
}
"""


def published_total(size: int) -> bytes:
    rows = (ROOT / "src/bench/published-counts.csv").read_bytes().splitlines()
    return next(row.split(b",")[1] for row in rows if row.startswith(b"%d," % size)) + b"\n"


def compile_for_windows(source: str, result: Path, *flags: str) -> None:
    path = result.with_suffix(".c")
    path.write_text(source)
    compiler = [sys.executable, "-m", "ziglang", "cc", "-target", "x86_64-windows-gnu", "-O2"]
    output_of(*compiler, *flags, path, "-o", result)


@dataclass
class Queens:
    """The command of one archive, with whatever runs it here, and a folder to work in."""

    command: list[str | Path]
    folder: Path

    def start(self, arguments: str) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        command = [*self.command, *arguments.split()]
        return subprocess.Popen(command, cwd=self.folder, stdout=pipe, stderr=pipe)

    def run(self, arguments: str, status: int = 0) -> tuple[bytes, bytes]:
        process = self.start(arguments)
        printed, said = process.communicate(timeout=PATIENCE)
        assert process.returncode == status, (arguments, process.returncode, said)
        return printed, said

    def prints(self, arguments: str) -> bytes:
        return self.run(arguments)[0]

    def hidden_files(self) -> list[Path]:
        return list(self.folder.glob(".queens-*"))


def lists_and_counts(queens: Queens) -> None:
    assert queens.prints("list 8") == (ROOT / "results/solutions-8.csv").read_bytes()
    for engine in ["auto", "bundle"]:
        assert queens.prints(f"count 16 --engine {engine}") == published_total(16)
    assert queens.prints("solve 100000 --no-header").count(b",") == 99_999


def prints_the_bytes_of_every_platform(queens: Queens) -> None:
    shutil.copytree(ROOT / "tests/stored/v2", queens.folder, dirs_exist_ok=True)
    for line in (ROOT / "tests/data/outputs.txt").read_text().splitlines():
        if not line.startswith("#"):
            arguments = line.split(" ", 2)[2]
            printed = queens.prints(arguments)
            assert f"{len(printed)} {zlib.crc32(printed):08x} {arguments}" == line, line


def replaces_a_file_whole(queens: Queens) -> None:
    path = queens.folder / "damenproblem-größe-8.csv"
    path.write_text("old")
    queens.run(f"list 8 --place z9 -o {path.name}", status=2)
    assert path.read_text() == "old"
    queens.run(f"list 8 -o {path.name}")
    assert path.read_bytes() == queens.prints("list 8")
    queens.run(f"show {path.name} -o {path.name}", status=2)
    assert path.read_bytes() == queens.prints("list 8")
    assert not queens.hidden_files()


def refuses_a_list_that_no_disk_holds(queens: Queens) -> None:
    assert b"would take about" in queens.run("list 30 -o all.csv", status=2)[1]


def verifies_lists_in_every_format(queens: Queens) -> None:
    for name in ["all.csv", "all.csv.gz", "all.csv.zst", "all.parquet"]:
        queens.run(f"list 13 -o {name}")
        report = json.loads(queens.prints(f"verify {name} --complete --format json"))
        assert b"%d\n" % report["distinct"] == published_total(13), name
    (queens.folder / "wrong.txt").write_bytes(b"2 4 1 3\r\n1 2 3 4\r\n")
    assert b"wrong.txt:2:" in queens.run("verify wrong.txt", status=1)[0]


def draws(queens: Queens) -> None:
    assert queens.prints("solve 8 --format png").startswith(b"\x89PNG")
    animation = queens.prints("trace 4 --delay 900 --format gif")
    assert animation == (ROOT / "results/trace-4.gif").read_bytes()


def wait_for(process: subprocess.Popen[bytes], condition: Callable[[], bool]) -> None:
    """Returns once the condition holds or the process has ended."""
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and not condition():
        if time.monotonic() > deadline:
            process.kill()
            raise AssertionError(f"{process.args!r} made no progress")
        time.sleep(0.05)


def has_saved_work(checkpoint: Path) -> bool:
    return checkpoint.exists() and json.loads(checkpoint.read_text())["done"]["below"] > 0


def resumes_a_checkpoint(queens: Queens) -> None:
    """Takes the first count that lasts until its first save, however fast the machine is."""
    for size in range(16, 23):
        checkpoint = queens.folder / f"{size}.checkpoint"
        arguments = f"count {size} --engine bundle --checkpoint {checkpoint.name}"
        process = queens.start(f"{arguments} -j 1")
        wait_for(process, partial(has_saved_work, checkpoint))
        try:
            process.wait(0.5)
        except subprocess.TimeoutExpired:
            process.send_signal(signal.SIGINT)
        if b"the same command resumes" in process.communicate(timeout=PATIENCE)[1]:
            printed, said = queens.run(arguments)
            assert b"resuming" in said and printed == published_total(size), (printed, said)
            assert not queens.hidden_files()
            return
    raise AssertionError("no count was interrupted and saved")


def stops_on_ctrl_c_and_leaves_the_old_file(queens: Queens) -> None:
    path = queens.folder / "long.csv"
    path.write_text("old")
    process = queens.start(f"list 24 --limit 1000000000 -o {path.name}")
    wait_for(process, lambda: bool(queens.hidden_files()))
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=PATIENCE)
    assert process.returncode in (-signal.SIGINT, 128 + signal.SIGINT), process.returncode
    assert path.read_text() == "old" and not queens.hidden_files()


def ends_quietly_when_its_reader_does(queens: Queens) -> None:
    process = queens.start("list 15")
    assert process.stdout and process.stderr and process.stdout.readline().startswith(b"q1,")
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


def names_the_processor(queens: Queens) -> None:
    report = json.loads(queens.prints("bench 10 -j 1 --runs 1 --format json"))
    assert f": {report['cpu']}\n" in Path("/proc/cpuinfo").read_text(), report["cpu"]


def expands_wildcards(queens: Queens) -> None:
    """The shells of Windows leave that to the program."""
    for shard in range(2):
        queens.run(f"count 13 --shard {shard}/2 -o shard-{shard}.json")
    assert queens.prints("merge shard-*.json") == published_total(13)


def takes_brackets_as_part_of_a_name(queens: Queens) -> None:
    (queens.folder / "run1.csv").write_text("old")
    queens.run("list 4 -o run[1].csv")
    assert (queens.folder / "run1.csv").read_text() == "old"
    assert (queens.folder / "run[1].csv").read_bytes() == queens.prints("list 4")
    for name in ["run[1].csv", "run[1].*"]:
        assert queens.prints(f"verify {name}").startswith(b"run[1].csv: ok")


def stands_between_two_pipes(queens: Queens) -> None:
    """Only a shell of Windows makes pipes of Windows."""
    wine, program = queens.command
    path = "Z:" + str(program).replace("/", "\\")
    line = f"{path} list 6 | {path} show - --format csv | {path} verify - --complete"
    assert b"-: ok" in output_of(wine, "cmd", "/c", line, folder=queens.folder)


def cleans_up_when_its_console_closes(queens: Queens) -> None:
    wine, program = queens.command
    closer = queens.folder / "closer.exe"
    compile_for_windows(CONSOLE_CLOSER, closer)
    subprocess.run([wine, closer, program], check=True, cwd=queens.folder, timeout=PATIENCE)
    assert not queens.hidden_files()


def refuses_a_checkpoint_only_while_it_is_held(queens: Queens) -> None:
    process = queens.start("count 30 --engine backtrack -j 1 --checkpoint state")
    wait_for(process, (queens.folder / "state").exists)
    try:
        assert b"in use" in queens.run("count 8 --checkpoint state", status=2)[1]
    finally:
        process.kill()
        process.communicate(timeout=PATIENCE)
    (queens.folder / "state").unlink()
    assert queens.prints("count 8 --checkpoint state") == published_total(8)
    assert not queens.hidden_files()


def writes_to_devices(queens: Queens) -> None:
    assert queens.prints("list 8 -o NUL") == b"" and not list(queens.folder.iterdir())


Check = Callable[[Queens], None]
CHECKS: list[Check] = [
    lists_and_counts,
    prints_the_bytes_of_every_platform,
    replaces_a_file_whole,
    refuses_a_list_that_no_disk_holds,
    verifies_lists_in_every_format,
    draws,
    resumes_a_checkpoint,
    stops_on_ctrl_c_and_leaves_the_old_file,
    ends_quietly_when_its_reader_does,
    refuses_a_checkpoint_only_while_it_is_held,
]
WINDOWS_CHECKS: list[Check] = [
    expands_wildcards,
    takes_brackets_as_part_of_a_name,
    stands_between_two_pipes,
    cleans_up_when_its_console_closes,
    writes_to_devices,
]


def unpack(platform: str, scratch: Path) -> Path:
    (archive,) = DIST.glob(f"queens-*-{platform}.*")
    shutil.unpack_archive(archive, scratch / platform)
    (folder,) = (scratch / platform).iterdir()
    missing = [name for name in CONTENTS if not (folder / name).stat().st_size]
    assert not missing, missing
    assert b"QUEENS VERIFY" in output_of(
        "groff", "-k", "-man", "-Tutf8", "-P-cbou", folder / "queens.1"
    )
    output_of("bash", "-n", folder / "completions/queens.bash")
    return folder


def old_glibc(architecture: str, scratch: Path) -> Path:
    """The root of a system with the glibc of CentOS 7."""
    prefix = scratch / f"glibc-{architecture}"
    create = ["micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge"]
    output_of(*create, "--prefix", prefix, f"sysroot_linux-{architecture}=2.17")
    (root,) = prefix.glob("*/sysroot")
    return root


@contextmanager
def wine(beside: Path, scratch: Path) -> Iterator[None]:
    """A new Windows for the program in `beside`, which stays up so that each command starts fast."""
    compile_for_windows(RANDOM_LIBRARY, beside / "bcryptprimitives.dll", "-shared")
    (scratch / "wine").mkdir()
    os.environ.update(WINEPREFIX=str(scratch / "wine"), WINEDEBUG="-all", LC_ALL="C.UTF-8")
    # Otherwise it would open windows, and offer to download these two.
    os.environ.update(DISPLAY="", WINEDLLOVERRIDES="mscoree,mshtml=")
    try:
        # What these leave running must hold no pipe of ours.
        for command in [["wineserver", "--persistent"], ["wine", "wineboot", "--init"]]:
            subprocess.run(
                command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
        yield
    finally:
        subprocess.run(["wineserver", "--kill"], check=False)


def check(name: str, command: list[str | Path], checks: list[Check], scratch: Path) -> None:
    for one in checks:
        one(Queens(command, Path(tempfile.mkdtemp(dir=scratch))))
        print(f"{name}: {one.__name__.replace('_', ' ')}", flush=True)


def check_linux(scratch: Path) -> None:
    queens = unpack("linux-x86_64", scratch) / "queens"
    check("Linux x86-64", [queens], [*CHECKS, names_the_processor], scratch)
    old = old_glibc("64", scratch) / "lib64"
    loader: list[str | Path] = [old / "ld-linux-x86-64.so.2", "--library-path", old]
    check("Linux x86-64, glibc 2.17", [*loader, queens], CHECKS, scratch)


def check_arm(scratch: Path) -> None:
    queens = unpack("linux-aarch64", scratch) / "queens"
    emulator: list[str | Path] = ["qemu-aarch64", "-L", old_glibc("aarch64", scratch)]
    check("Linux Arm, glibc 2.17, qemu", [*emulator, queens], CHECKS, scratch)


def check_windows(scratch: Path) -> None:
    folder = unpack("windows-x86_64", scratch)
    assert "MinGW-w64 runtime" in (folder / "LICENSES-OF-DEPENDENCIES").read_text(encoding="utf-8")
    with wine(folder, scratch):
        checks = [*CHECKS, names_the_processor, *WINDOWS_CHECKS]
        check("Windows, Wine", ["wine", folder / "queens.exe"], checks, scratch)


def check_wheel(scratch: Path) -> None:
    """The module's own tests, in a new environment that has no way to compile."""
    (wheel,) = DIST.glob("fastqueens-*manylinux_2_17_x86_64*.whl")
    with zipfile.ZipFile(wheel) as contents:
        licences = {Path(name).name: name for name in contents.namelist() if "/licenses/" in name}
        assert b"==== pyo3 " in contents.read(licences["LICENSES-OF-DEPENDENCIES"])
        assert b"Rust Standard Library" in contents.read(licences["LICENSES-OF-RUST.html"])
    (queens,) = scratch.glob("linux-x86_64/*/queens")
    output_of(sys.executable, "-m", "venv", scratch / "python")
    python = scratch / "python/bin/python"
    output_of(python, "-m", "pip", "install", "--quiet", "--only-binary", ":all:", f"{wheel}[test]")
    os.environ["QUEENS"] = str(queens)
    pytest = ["-m", "pytest", "--quiet", "-p", "no:cacheprovider"]
    subprocess.run([python, *pytest, ROOT / "python/tests"], check=True, cwd=scratch)


def main() -> None:
    listed = output_of("sha256sum", "--check", "SHA256SUMS", folder=DIST).splitlines()
    assert len(listed) == len(list(DIST.iterdir())) - 1, "a file has no checksum"
    with tempfile.TemporaryDirectory() as scratch:
        for check_package in [check_linux, check_arm, check_windows, check_wheel]:
            check_package(Path(scratch))


if __name__ == "__main__":
    main()
