"""An answer is whole, or else a limit is named."""

import itertools
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy
import pytest

import sprague
from sprague import Game, InputError, LimitError, Position, Solver


def test_the_moves_of_a_huge_heap_are_all_listed():
    lefts = [move.after for move in sprague.legal_moves("bash:100 2^64")]
    assert lefts == [[2**64 - take] for take in range(1, 101)]
    assert len(sprague.legal_moves("nim 2^64 2^65", max_moves=500)) == 1000


def test_a_move_is_bounded_by_its_bytes():
    solution = sprague.solve("ruler 2^300000 2^17")
    assert (solution.outcome, solution.count, solution.moves) == ("first", 1, [])
    assert "too many heads" in solution.unlisted


SMALL = Solver(max_memory=16)


@pytest.mark.parametrize(
    "call",
    [
        lambda: SMALL.legal_moves("nim 2^64"),
        lambda: SMALL.legal_moves("ruler 20000"),
        lambda: SMALL.legal_moves([10_000] * 1000),
        # These fit in the solver, and not as Python's values.
        lambda: SMALL.legal_moves("nim 30000"),
        lambda: SMALL.table("nim", to=10**12, genus=True),
        lambda: SMALL.table("nim", start=10**9999, to=10**9999 + 10**5),
        lambda: Solver(max_memory=2**40).table("nim", to=10**16),
        lambda: Game("nim")(range(1, 10**16)),
        lambda: sprague.winner(range(10**30)),
        lambda: Position(itertools.repeat(1)),
        lambda: sprague.value(
            sprague.game(lambda n: iter([]), components=lambda n: range(10**16))(1)
        ),
    ],
)
def test_what_cannot_fit_is_refused(call):
    with pytest.raises(LimitError):
        call()


@pytest.mark.skipif(sys.platform != "linux", reason="it caps the address space")
def test_long_moves_keep_to_the_default_limit():
    script = """
import resource, sprague
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
try: sprague.legal_moves("ruler 20000")
except sprague.LimitError as error: print(error)
"""
    assert "max_memory" in subprocess.check_output([sys.executable, "-c", script], text=True)


def test_a_long_product_keeps_to_the_time_limit():
    with pytest.raises(LimitError, match="max_seconds"):
        Solver(max_seconds=0.1).winner(Game("corners")(2**2**25 // 3, 2**2**25 // 7))


@pytest.mark.parametrize(
    "kind", [numpy.int16, numpy.int32, numpy.float16, numpy.array, Decimal, Fraction]
)
def test_a_limit_may_be_any_kind_of_number(kind):
    solver = Solver(max_memory=kind(4096), max_seconds=kind(600), threads=kind(2))
    with pytest.raises(LimitError, match="limit of 4096 MiB"):
        solver.table("nim", to=10**12)


def test_an_index_may_be_any_kind_of_int():
    position = Position([1] * 200, "kayles 3")
    move = sprague.find_move(position, numpy.uint8(200), [1])
    assert position.after(move) == Position([1] * 200, "kayles 1")
    assert len(sprague.legal_moves([200], max_moves=numpy.int8(127))) == 127
    assert sprague.table("wythoff", start=numpy.int8(0), to=numpy.int8(127)).shape == (128, 128)
    assert sprague.tally("nim", heaps=numpy.int8(127), to=numpy.int8(1)).second == 2**126


@pytest.mark.parametrize(
    "call",
    [
        lambda: Solver(max_memory=numpy.array([1, 2])),
        lambda: Solver(max_seconds=Decimal("NaN")),
        lambda: Solver(max_seconds="5"),
        lambda: Solver(threads=-(10**400)),
        lambda: sprague.solve([1], max_moves=numpy.array([1, 2])),
        lambda: sprague.find_move([1, 2], 1.0, []),
    ],
)
def test_a_bad_number_is_refused(call):
    with pytest.raises(InputError, match="must be"):
        call()


def test_a_limit_on_steps_counts_the_lines_of_a_rule():
    @sprague.game
    def divisors(n):
        yield from (n - d for d in range(1, n) if n % d == 0)

    guesses = [Solver(max_steps=10**8, threads=1).guess(divisors) for _ in range(2)]
    assert guesses[0] == guesses[1]
    assert "trailing zero bits" in guesses[0].law
    with pytest.raises(LimitError, match="max_steps"):
        Solver(max_steps=10**6).value(divisors(10**15 + 37))
    assert sys.gettrace() is None


def test_a_solution_that_the_limit_cuts_is_marked():
    @sprague.game
    def nim(n):
        yield from range(n)

    solution = Solver(max_steps=10**7).solve(nim(5000))
    assert (solution.outcome, solution.value, solution.cut) == ("first", None, True)
    assert not sprague.solve(nim(50)).cut


def test_advice_fits_the_question():
    @sprague.game
    def several(*heaps):
        yield from (heaps[:at] + heaps[at + 1 :] for at in range(len(heaps)))

    with pytest.raises(InputError, match=r"several\(\*heaps\)"):
        several([1, 2])
    with pytest.raises(LimitError, match="no law was found") as refusal:
        Solver(trust_guess=True).value("take:squares 10^15")
    assert "trust_guess" not in str(refusal.value)


def test_a_tally_may_have_more_digits_than_python_reads():
    tally = sprague.tally("nim", heaps=20001, to=1)
    assert tally.first == tally.second == 2**20000


def test_the_best_move_wins_or_holds_out():
    assert str(sprague.best_move([5, 7, 9])) == "nim 9 -> 2"
    assert sprague.best_move([2, 2]).after in ([], [1])
    assert sprague.best_move([0]) is None


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells these pages apart")
def test_a_file_that_a_rule_maps_is_not_held_against_the_limit(tmp_path):
    stride = 2**12
    data = numpy.memmap(tmp_path / "large", mode="w+", shape=2**26)

    @sprague.game
    def countdown(n):
        if n > 0:
            yield n - 1 - int(data[n * stride % len(data)])

    assert Solver(max_memory=16).value(countdown(20_001)) == 1
