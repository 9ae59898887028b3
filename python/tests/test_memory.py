"""Lists that do not fit are refused without a search, which here would never end."""

import fastqueens as q
import pytest


@pytest.mark.parametrize(
    "call",
    [
        "solutions(22)",
        "solutions(32)",
        "solutions(25, fundamental=True)",
        "solutions(30, place=['b4'], block=['a1'])",
        "solutions(25, skip=10**12, limit=2**64 - 1)",
        "batches(25, size=10**15)",
        "sample(25, 10**15)",
        "sample(32, 2**127, place=['b4'])",
    ],
)
def test_too_long_a_list_is_refused(apart, call):
    apart(f"""
        with pytest.raises(MemoryError, match="batches"):
            q.{call}
    """)


def test_a_short_list_of_a_large_board_is_given():
    assert q.solutions(25, limit=10).shape == (10, 25)
    assert next(q.batches(25, size=10**15, limit=10)).shape == (10, 25)
    assert q.solutions(32, block=[f"a{row + 1}" for row in range(32)]).shape == (0, 32)
    first = q.solve(32).rows
    place = [f"{column}{row + 1}" for column, row in zip("abcdefghijklmnopqrst", first)]
    assert first in q.solutions(32, place=place, limit=10**18).tolist()


def test_a_limit_on_the_process_counts(apart):
    apart("""
        import resource
        q.count(12, threads=1)  # The allocator now has its arenas.
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        limit = pages * resource.getpagesize() + 250 * 10**6
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
        with pytest.raises(MemoryError, match="free memory.*batches"):
            q.solutions(16, threads=1, dtype="uint8")  # 236 MB
        assert len(q.solutions(16, skip=14_772_000, threads=1)) == 512
        assert len(q.solutions(16, fundamental=True, threads=1)) == 1_846_955
    """)


def test_a_mapped_file_takes_nothing_of_the_limit_on_data(apart, tmp_path):
    apart(f"""
        import mmap, resource
        with open({str(tmp_path / "sparse")!r}, "w+b") as file:
            file.truncate(8 << 30)
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        resource.setrlimit(resource.RLIMIT_DATA, (4 << 30, 4 << 30))
        assert len(q.solutions(14, threads=1)) == 365_596
    """)


def test_a_list_takes_little_more_than_its_array(apart):
    apart("""
        def kibibytes(name):
            return int(Path("/proc/self/status").read_text().split(name)[1].split()[0])
        before = kibibytes("VmRSS:")
        rows = q.solutions(15, threads=2)
        assert len(rows) == 2_279_184
        assert (kibibytes("VmHWM:") - before) * 1024 < 2 * rows.nbytes
    """)
