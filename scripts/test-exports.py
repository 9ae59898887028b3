#!/usr/bin/env python3
"""Check the files of queens with the programs that analysts use, and theirs with queens.

Usage: scripts/test-exports.py PATH/TO/queens
Needs gzip, zstd, and the packages in scripts/requirements.txt.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from commands import output_of

QUEENS = Path(sys.argv[1]).resolve()
LISTS = [
    "list 1",
    "list 3",
    "list 3 --fundamental",
    "list 8",
    "list 9 --fundamental --zero-based",
    "list 9 --by-row --place b4",
    "list 14",
    "list 15 --limit 600001",  # More than one row group.
    "list 20 --limit 1001",
]


def export(arguments: str, path: Path) -> Path:
    output_of(QUEENS, *arguments.split(), "--quiet", "--output", path)
    return path


def through_pandas(path: Path) -> pl.DataFrame:
    frame = pd.read_parquet(path, dtype_backend="numpy_nullable")
    return pl.from_pandas(frame)


def through_duckdb(path: Path) -> pl.DataFrame:
    return pl.DataFrame(duckdb.read_parquet(str(path)).pl())


def check_parquet(arguments: str, folder: Path, kind: pl.DataType) -> None:
    texts = pl.read_csv(export(arguments, folder / "out.csv"), infer_schema=False)
    expected = texts.cast(kind)
    path = export(arguments, folder / "out.parquet")
    loaders: list[Callable[[Path], pl.DataFrame]] = [
        through_pandas,
        pl.read_parquet,
        through_duckdb,
    ]
    for load in loaders:
        found = load(path)
        assert found.schema == expected.schema, (arguments, load.__name__, found.schema)
        assert found.equals(expected), (arguments, load.__name__)
    # A filter relies on the least and greatest value that each row group states.
    first = expected.columns[0]
    for value in expected[first].drop_nulls().unique():
        matches = duckdb.read_parquet(str(path)).filter(f"{first} = {value}")
        assert len(matches) == (expected[first] == value).sum(), (arguments, value)


def check_text(arguments: str, folder: Path) -> None:
    csv = export(arguments, folder / "out.csv")
    for program, name in [("gzip", "out.csv.gz"), ("zstd", "out.csv.zst")]:
        path = export(arguments, folder / name)
        assert output_of(program, "-d", "-c", path) == csv.read_bytes(), (arguments, program)
    table = pd.read_csv(csv)
    assert pd.read_csv(export(arguments, folder / "out.tsv.gz"), sep="\t").equals(table), arguments
    array = json.loads(export(arguments, folder / "out.json").read_bytes())
    assert array == table.drop(columns="orbit", errors="ignore").to_numpy().tolist(), arguments


def check_shown_boards(folder: Path) -> None:
    gaps = folder / "gaps.csv"
    gaps.write_text("q1,q2,q3,q4\n" + "2,,1,\n,,4,2\n3,,,\n" * 7)
    check_parquet(f"show {gaps}", folder, pl.Int16())
    check_parquet("solve 181", folder, pl.Int16())
    check_parquet("solve 182 --zero-based", folder, pl.Int32())
    wide = folder / "wide.jsonl"
    rows = list(range(1, 301))
    wide.write_text(f"{rows}\n{rows[::-1]}\n")
    check_parquet(f"show {wide}", folder, pl.Int32())


def check_arithmetic(folder: Path) -> None:
    table = pd.read_parquet(export("list 12", folder / "12.parquet"))
    assert (table["q1"] - table["q2"]).min() == -11
    for size in [181, 182]:
        values = pd.read_parquet(export(f"solve {size}", folder / "one.parquet")).to_numpy()
        assert (values * values).max() == size * size, size


def check_their_files(folder: Path) -> None:
    csv = export("list 10", folder / "ours.csv")
    theirs = folder / "theirs"
    theirs.mkdir()
    table = pd.read_csv(csv)
    table.to_parquet(theirs / "pandas")
    table.to_parquet(theirs / "groups", row_group_size=100, compression=None)
    table.to_parquet(theirs / "gzip", compression="gzip", data_page_version="2.0")
    table.astype(float).to_parquet(theirs / "floats", use_dictionary=False)
    table.to_parquet(theirs / "index", index=True)
    table.set_axis(range(10), axis=1).rename(columns=str).to_parquet(theirs / "numbered")
    table.set_index(table.index.map("board {}".format).rename("name")).to_parquet(theirs / "named")
    pd.DataFrame({"rows": table.to_numpy().tolist()}).to_parquet(theirs / "lists")
    pl.read_csv(csv).write_parquet(theirs / "polars")
    duckdb.read_csv(str(csv)).write_parquet(str(theirs / "duckdb"))
    ours = export("list 10", folder / "ours.parquet")
    quote = {"source": pq.read_metadata(ours).created_by}
    pq.write_table(pq.read_table(ours).replace_schema_metadata(quote), theirs / "quoting")
    for program in ["gzip", "zstd"]:
        (theirs / f"packed-by-{program}").write_bytes(output_of(program, "-c", csv))
    for path in theirs.iterdir():
        assert output_of(QUEENS, "show", path, "--format", "csv") == csv.read_bytes(), path.name
        output_of(QUEENS, "verify", path, "--complete")


def assert_refused(path: Path, reason: str) -> None:
    result = subprocess.run([QUEENS, "verify", path], check=False, capture_output=True, text=True)
    assert result.returncode == 2 and reason in result.stderr, (path.name, result)


def check_refusals(folder: Path) -> None:
    path = folder / "refused.parquet"
    table = pd.read_csv(export("list 6", folder / "six.csv"))
    table.assign(solver="mine").to_parquet(path)
    assert_refused(path, '"solver"')
    table.to_parquet(path, compression="brotli")
    assert_refused(path, "BROTLI")
    # Forty columns share 256 MiB, and each of these has one page of 8 MB.
    zeros = pa.repeat(0, 1_000_000)
    huge = pa.table({f"q{number}": zeros for number in range(1, 41)}).to_pandas()
    whole = {"data_page_size": 1 << 30, "max_rows_per_page": 1 << 30}
    huge.to_parquet(path, compression="zstd", use_dictionary=False, **whole)
    assert_refused(path, "256 MiB")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for arguments in LISTS:
            check_parquet(arguments, folder, pl.Int16())
            check_text(arguments, folder)
        check_shown_boards(folder)
        check_arithmetic(folder)
        check_their_files(folder)
        check_refusals(folder)
    print("pandas, polars, DuckDB, gzip and zstd read our files, and we read theirs")


if __name__ == "__main__":
    main()
