"""The licences of all that is linked into a package, which ask to be passed on with it."""

import json
import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

from commands import output_of

ROOT = Path(__file__).resolve().parent.parent
DEPENDENCIES = "LICENSES-OF-DEPENDENCIES"
RUST = "LICENSES-OF-RUST.html"
# What Zig adds as it links, and where it keeps the licence of each.
RUNTIMES = {
    "Zig's compiler runtime": "LICENSE",
    "LLVM's libunwind": "lib/libunwind/LICENSE.TXT",
}
WINDOWS_RUNTIMES = {"The MinGW-w64 runtime": "lib/libc/mingw/COPYING"}


def linked_crates(package: str, target: str) -> list[dict[str, Any]]:
    """Cargo's record of each crate in a package of ours, that package first."""
    options = ["--locked", "--all-features"]
    tree = ["cargo", "tree", *options, "--package", package, "--target", target, "--prefix", "none"]
    lines = output_of(*tree, "--edges", "normal,no-proc-macro", folder=ROOT).decode().splitlines()
    names = dict.fromkeys(" ".join(line.split()[:2]) for line in lines)
    metadata = output_of("cargo", "metadata", *options, "--format-version", "1", folder=ROOT)
    known = json.loads(metadata)["packages"]
    crates = {f"{crate['name']} v{crate['version']}": crate for crate in known}
    return [crates[name] for name in names]


def crate_notice(crate: dict[str, Any]) -> str:
    texts = [f"==== {crate['name']} {crate['version']}: {crate['license']}\n"]
    for path in sorted(Path(crate["manifest_path"]).parent.iterdir()):
        if path.is_file() and path.name.upper().startswith(("LICEN", "COPY", "NOTICE")):
            texts.append(path.read_text(encoding="utf-8"))
    return "\n".join(texts)


def runtime_notice(name: str, path: str) -> str:
    return f"==== {name}\n\n" + files("ziglang").joinpath(path).read_text(encoding="utf-8")


def write_notices(package: str, target: str, folder: Path) -> None:
    """Puts the files DEPENDENCIES and RUST into the folder."""
    # Our own crates have no source in a registry.
    sections = [crate_notice(crate) for crate in linked_crates(package, target) if crate["source"]]
    runtimes = (RUNTIMES | WINDOWS_RUNTIMES) if "windows" in target else RUNTIMES
    sections += [runtime_notice(name, path) for name, path in runtimes.items()]
    (folder / DEPENDENCIES).write_text("\n".join(sections), encoding="utf-8")
    # Rust comes with the notices of its standard library, and of all that is part of that.
    rust = Path(output_of("rustc", "--print", "sysroot").decode().strip())
    shutil.copy(rust / "share/doc/rust/COPYRIGHT-library.html", folder / RUST)
