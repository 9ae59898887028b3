"""Signals, threads and forks. A search of N = 28 or more would outlast any test."""

from concurrent.futures import ThreadPoolExecutor

import fastqueens as q
import numpy as np
import pytest


@pytest.mark.parametrize(
    "call",
    [
        "q.count(28)",
        "q.count(28, place=['b4'])",
        "q.solutions(32, limit=10**7)",
        "q.solutions(28, skip=10**16, limit=1)",
        "q.sample(32, 1000)",
        "q.by_square(28)",
        "q.solve(64, block=nearly_one_colour())",
        "next(q.batches(32, size=10**7))",
        "next(q.batches(28, skip=10**16))",
    ],
)
def test_ctrl_c_stops_the_call_and_its_threads(apart, call):
    apart(f"""
        def nearly_one_colour():
            # The search meets no early obstacle here, and no solution.
            letters = "abcdefghijklmnopqrstuvwxyz"
            names = [*letters, *(a + b for a in "ab" for b in letters)]
            squares = [(x, y) for x in range(64) for y in range(64) if (x + y) % 2 and x != 32]
            return [names[x] + str(y + 1) for x, y in squares]
        def press_ctrl_c():
            started = time.process_time()
            wait_until(lambda: workers() and time.process_time() > started + 0.2)
            os.kill(os.getpid(), signal.SIGINT)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=press_ctrl_c, daemon=True).start()
        with pytest.raises(KeyboardInterrupt):
            {call}
        wait_until(lambda: workers() == 0)
        assert q.count(8) == 92
    """)


def test_batches_lose_nothing_to_ctrl_c(apart):
    apart("""
        size = 300_000
        batches = q.batches(21, size, limit=2 * size, threads=1)
        next(batches)
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.01)
            next(batches)
        wait_until(lambda: workers() == 0)
        [second] = batches
        assert np.array_equal(second, q.solutions(21, limit=2 * size)[size:])
    """)


def test_a_long_call_holds_up_no_other_thread(apart):
    apart("""
        threading.Thread(target=lambda: q.count(28, threads=2), daemon=True).start()
        wait_until(lambda: workers() == 2)
        assert q.count(12, threads=2) == len(q.solutions(12, threads=2)) == 14_200
    """)


def test_calls_at_once_get_their_own_answers():
    sizes = [12, 11, 10, 9] * 4
    with ThreadPoolExecutor(4) as pool:
        for n, found in zip(sizes, pool.map(q.solutions, sizes)):
            assert np.array_equal(found, q.solutions(n))


def test_batches_pass_between_threads():
    batches = q.batches(10, size=300)
    first = next(batches)
    with ThreadPoolExecutor(1) as pool:
        second = pool.submit(next, batches).result()
    assert np.array_equal(np.concatenate([first, second, *batches]), q.solutions(10))


def test_a_forked_child_searches_and_goes_on_with_its_parents_batches(apart):
    apart("""
        whole = q.solutions(14)
        kept, dropped = q.batches(14, size=1000), q.batches(20, size=10)
        next(kept), next(dropped)
        child = os.fork()
        del dropped
        assert q.count(14) == len(whole) == q.by_square(14)[0].sum()
        assert q.is_solution(q.solve(30, place=["b4"]))
        assert np.array_equal(np.concatenate(list(kept)), whole[1000:])
        if child:
            assert os.wait() == (child, 0)
    """)


def test_forked_children_draw_different_samples(apart):
    apart("""
        import multiprocessing
        q.sample(12, 9)
        drawn = []
        for _ in range(2):
            with multiprocessing.get_context("fork").Pool(1) as pool:
                drawn.append(pool.apply(q.sample, (12, 9)))
        assert not np.array_equal(*drawn)
    """)


def test_batches_that_are_in_use_refuse_another_thread_and_a_child(apart):
    apart("""
        batches = q.batches(32, size=10**7)
        wait_until(lambda: workers() == 0)
        threading.Thread(target=next, args=[batches], daemon=True).start()
        wait_until(workers)
        child = os.fork()
        with pytest.raises(ValueError, match="another thread"):
            next(batches)
        assert q.count(8) == 92
        if child:
            assert os.wait() == (child, 0)
    """)


def test_dropped_or_finished_batches_free_their_threads(apart):
    apart("""
        dropped = q.batches(28, size=10, threads=3)
        finished = q.batches(28, size=10, limit=20, threads=2)
        next(dropped), next(finished)
        wait_until(lambda: workers() == 5)
        del dropped
        wait_until(lambda: workers() == 2)
        next(finished)
        wait_until(lambda: workers() == 0)
    """)
