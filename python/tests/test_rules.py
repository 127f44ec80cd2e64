"""Games whose rules are Python functions."""

import enum
import functools
import gc
import itertools
import traceback
import weakref
from fractions import Fraction

import numpy
import pytest

import sprague
from sprague import Game, InputError, LimitError, Solver, split


@sprague.game
def divisors(n):
    """Take a proper divisor."""
    for divisor in range(1, n):
        if n % divisor == 0:
            yield n - divisor


class Light(enum.IntEnum):
    RED = 2


@pytest.mark.parametrize("value", [True, Light.RED, Fraction(4), 2.0, -1, 2**64, "a b", None, ()])
def test_a_position_comes_back_as_itself(value):
    game = sprague.game(lambda position: iter([value] if position == "start" else []))
    (move,) = sprague.winning_moves(game("start"))
    assert move.after[0] is value
    assert sprague.explain(game(value)).rows[0].component is value
    assert repr(value) in str(move)


@pytest.mark.parametrize("number", [1, -1, 2**70])
def test_an_int_is_never_a_float_or_a_bool(number):
    equals = [float(number), number, True]
    game = sprague.game(lambda p: iter(equals if p == "start" else ["end"] * (type(p) is int)))
    assert [sprague.value(game(one)) for one in equals] == [0, 1, 0]
    moves = sprague.legal_moves(game("start"))
    assert [type(move.after[0]) for move in moves] == [float, int, bool]


def test_a_game_that_is_dropped_is_freed():
    def define():
        game = sprague.game(lambda *heaps: iter([] if game else [()]))
        assert sprague.value(game(1)) == 0
        return weakref.ref(game)

    game = define()
    sprague.clear()
    gc.collect()
    assert game() is None


def test_clearing_also_forgets_what_is_being_learned():
    most = 1

    @sprague.game
    def takes(n):
        if n == 0:
            sprague.clear()
        yield from range(max(0, n - most), n)

    assert sprague.value(takes(3)) == 1
    most = 3
    assert sprague.value(takes(3)) == 3


def test_numpy_integers_are_ints():
    game = sprague.game(lambda n: iter([numpy.int64(n - 1), n - 1] * (n > 0)))
    assert sprague.count(game(numpy.uint8(1))) == 1


def test_signatures():
    @sprague.game
    def fibonacci(heap, most=None, *, times=2):
        for take in range(1, min(heap, heap - 1 if most is None else most) + 1):
            yield heap - take, times * take

    @sprague.game
    def any_heaps(*heaps):
        for at, heap in enumerate(heaps):
            yield from ((*heaps[:at], left, *heaps[at + 1 :]) for left in range(heap))

    assert [n for n in range(1, 22) if not sprague.value(fibonacci(n))] == [1, 2, 3, 5, 8, 13, 21]
    powers = sprague.game(functools.partial(fibonacci.__wrapped__, times=1))
    assert [n for n in range(1, 22) if not sprague.value(powers(n))] == [1, 2, 4, 8, 16]
    assert sprague.solve(any_heaps(1, 2, 4)).moves[0].after == [(1, 2, 3)]
    pair = sprague.game(lambda a, b: iter([]))
    assert (pair((1, 2)), split(1, 2)) == (pair(1, 2), split(1, 2))
    assert (divisors.__name__, divisors.__doc__) == ("divisors", "Take a proper divisor.")


def test_tables_laws_and_tallies():
    trailing_zeros = [(n & -n).bit_length() - 1 for n in range(1, 65)]
    assert sprague.table(divisors, start=1, to=64).tolist() == trailing_zeros
    assert sprague.tally(divisors, heaps=3, start=1, to=10).first == 692
    # The law is tested far out, where one call of this rule would never end.
    assert sprague.guess(divisors, to=300).gives_values
    king = sprague.game(lambda a, b: iter([(a - 1, b)] * (a > 0) + [(a, b - 1)] * (b > 0)))
    assert sprague.table(king, to=1).tolist() == [[0, 1], [1, 0]]


def test_a_chain_a_million_deep():
    chain = sprague.game(lambda n: iter([n + 1] * (n < 0)))
    assert sprague.value(chain(-(10**6) - 1)) == 1


@pytest.mark.parametrize("kind", [ValueError, LimitError, KeyboardInterrupt, SystemExit])
def test_an_exception_reaches_the_caller_as_itself(kind):
    raised, is_broken = kind("mine"), True

    @sprague.game
    def fragile(n):
        if n == 5 and is_broken:
            raise raised
        yield from range(n)

    for ask in [
        lambda: sprague.solve(fragile(9) + "kayles 3"),
        lambda: sprague.explain(fragile(9), misere=True),
        lambda: sprague.table(fragile, to=9),
        lambda: sprague.plot(fragile, to=9),
        lambda: sprague.summary(fragile, to=9),
        lambda: sprague.guess(fragile, to=99),
        lambda: sprague.tally(fragile, heaps=2, to=9),
    ]:
        with pytest.raises(kind) as caught:
            ask()
        assert caught.value is raised
        assert traceback.extract_tb(raised.__traceback__)[-1].name == "fragile"
    is_broken = False
    assert sprague.value(fragile(9)) == 9


def test_a_rule_may_call_the_solver():
    @sprague.game
    def outer(n):
        yield from range(sprague.value(Game("kayles")(n) + divisors(1)) if n > 9 else n)

    @sprague.game
    def selfish(n):
        yield sprague.value(selfish(n))

    assert sprague.value(outer(11)) == 6
    with pytest.raises(InputError, match="deep"):
        sprague.value(selfish(1))


def returns_late(n):
    yield from ()
    return n - 1


@pytest.mark.parametrize(
    ("moves", "advice"),
    [
        (lambda n: [n - 1], "yield"),
        (lambda n: None, "yield"),
        (lambda n: split(0, 0), "yield"),
        (returns_late, "in place of `return`"),
        (lambda n: iter([[0]]), r"tuple\("),
        (lambda n: iter([split([0, 0])]), r"split\(\*parts\)"),
        (lambda n: iter([split(split(0))]), "no position"),
        (lambda n: iter([iter([0])]), "yield from"),
        (lambda n, m=0: iter([0]), "tuple of 2"),
        (lambda n: iter([object()] * (n == 1)), "position alone"),
        (lambda n: iter([1, split(0, 0)] * n), "cycle and split"),
        (lambda: iter([]), "needs a parameter"),
        ("kayles", "above a generator"),
    ],
)
def test_a_mistake_says_what_to_write(moves, advice):
    with pytest.raises(InputError, match=advice):
        sprague.solve(sprague.game(moves)(1))


def test_an_unhashable_start_is_both_kinds_of_error():
    with pytest.raises(TypeError, match="hashable") as caught:
        divisors([1])
    assert isinstance(caught.value, InputError)


def spins(n):
    while True:
        pass
    yield


@pytest.mark.parametrize(
    ("moves", "limits"),
    [
        (spins, {"max_seconds": 0.7}),
        (lambda n: iter([Solver(max_seconds=9999).period("officers")]), {"max_seconds": 0.7}),
        (lambda n: itertools.repeat(0), {"max_seconds": 0.7}),
        (lambda n: iter([n + 1]), {"max_seconds": 0.7}),
        (lambda n: iter([f"{n} and {'more' * 1000}"]), {"max_memory": 50, "max_seconds": 99}),
    ],
)
def test_rules_with_no_end_reach_a_limit(moves, limits):
    solver = Solver(**limits)
    with pytest.raises(LimitError, match=next(iter(limits))):
        solver.value(sprague.game(moves)(1))
    assert solver.value(divisors(8)) == 3


def _pairs(*row):
    for at in range(len(row) - 1):
        if row[at] and row[at + 1]:
            yield (*row[:at], 0, 0, *row[at + 2 :])


def _runs(*row):
    return [(1,) * len(run) for run in "".join(map(str, row)).split("0") if len(run) > 1]


@pytest.mark.parametrize("misere", [False, True])
def test_hints_change_no_answer(misere):
    plain = sprague.game(_pairs)
    for hints in (
        {"acyclic": True},
        {"acyclic": True, "canonical": lambda *row: min(row, row[::-1])},
        {"acyclic": True, "components": _runs},
        {"components": _runs, "canonical": lambda *row: None},
    ):
        hinted = sprague.game(**hints)(_pairs)
        for row in ([1] * 11, [1, 1, 0, 1, 1, 1, 1, 1, 1, 0, 1], [0, 1]):
            own, expected = (sprague.solve(one(*row), misere=misere) for one in (hinted, plain))
            assert str(own) == str(expected)


def test_components_reach_what_plain_rules_cannot():
    hinted = sprague.game(_pairs, acyclic=True, components=_runs)
    assert sprague.value(hinted(*[1] * 90)) == sprague.value("dawsons-kayles 90")


def test_bad_hints_are_refused():
    with pytest.raises(TypeError, match="must be a function"):
        sprague.game(canonical=3)
    with pytest.raises(TypeError, match="goes above a generator"):
        sprague.game(None)
    with pytest.raises(TypeError, match="list of positions"):
        sprague.winner(sprague.game(_pairs, components=lambda *row: 3)(1, 1))

    @sprague.game(acyclic=True)
    def circle(n):
        yield (n + 1) % 3

    with pytest.raises(sprague.InputError, match="said to have no cycle"):
        sprague.winner(circle(0))


def test_boards_are_words_and_vertices():
    assert sprague.value(Game("cram")("3x6")) == 4
    move = sprague.winning_moves(Game("cram")("1x4"))[0]
    assert (move.before, move.after) == (("1x4",), [("o..o",)])
    assert sprague.winning_moves(Game("chomp")("3x3"))[0].after == [(3, 1, 1)]
    path = Game.node_kayles([((0, 0), (0, 1)), ((0, 1), (0, 2))])
    assert [move.after for move in sprague.winning_moves(path())] == [[((0, 1),)]]
