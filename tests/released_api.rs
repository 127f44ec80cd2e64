//! Every public item of a release, used as a program written against it would. Nothing here
//! may ever need to change: add to it, but never edit it to make it compile.

use std::fmt::{Binary, Debug, Display};
use std::hash::Hash;
use std::iter::Sum;
use std::num::NonZero;
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use sprague::{
    Component, Entry, Error, ErrorKind, Game, GameInfo, Guess, Limits, Move, Moves, Natural,
    Outcome, Period, Periodicity, Play, Position, Progress, Rules, Solution, Solver, Summary,
    Table, Tally, Tuples, Value,
};

type Result<T> = std::result::Result<T, Error>;

/// Compiles only if each type has all the traits.
macro_rules! implement {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

implement!(Solver, Table: Send + Unpin + Debug + 'static);
implement!(Game, Guess, Limits, Move, Position, Solution, Component<'static>: Send + Sync + Unpin + Clone + Debug);
implement!(
    Entry, Error, ErrorKind, Natural, Outcome, Period, Periodicity, Play, Progress, Summary, Tally,
    Tuples, Value, &'static GameInfo: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug
);
implement!(Component<'static>, ErrorKind, Outcome, Play, Progress: Copy);
implement!(Entry, ErrorKind, Period, Periodicity, Summary, Tally: Eq);
implement!(Natural, Outcome, Play, Value: Eq + Hash);
implement!(Limits, Natural, Play, Position, Progress, Solver: Default);
implement!(Component<'static>, Entry, Game, Move, Natural, Outcome, Position, Value: Display);
implement!(Game, Natural, Position: FromStr<Err = Error>);
implement!(Natural: Ord + Binary + From<u64> + PartialEq<u64> + Sum);
implement!(Position: From<Component<'static>>);
implement!(Error: std::error::Error);

struct Least;

impl Rules for Least {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<()> {
        if position[0] > 0 { moves.to(&[position[0] - 1]) } else { Ok(()) }
    }
}

struct Whole;

impl Rules for Whole {
    fn moves(&self, position: &[u64], moves: &mut Moves<'_>) -> Result<()> {
        match position {
            [0, 0] => Ok(()),
            [9, 9] => Err(Error::new(ErrorKind::Input, String::from("no"))),
            _ => moves.split(&[&[0, 0], &[0, 0]]),
        }
    }

    fn size(&self) -> Option<usize> {
        None
    }

    fn origin(&self) -> Option<&str> {
        Some("here")
    }
}

#[test]
fn the_enums_have_no_new_variant() -> Result<()> {
    let outcome = |outcome| match outcome {
        Outcome::First => 0,
        Outcome::Second => 1,
        Outcome::Draw => 2,
    };
    let entry = |entry: Entry| match entry {
        Entry::Value(Value::Finite(value)) => value,
        Entry::Value(Value::Infinite) => Natural::ZERO,
        Entry::Outcome(own) => outcome(own).into(),
    };
    let length = |periodicity| match periodicity {
        Periodicity::Proved(period) => period.period().to_u64(),
        Periodicity::NotFound(searched) | Periodicity::NoTheorem(searched) => Some::<u64>(searched),
    };
    assert_eq!(entry(Entry::Outcome(Outcome::Draw)), 2);
    let mut kayles = Table::new(&"kayles".parse()?, Play::Normal, Limits::default())?;
    assert_eq!(length(kayles.prove_period(None)?), Some(12));
    Ok(())
}

#[test]
#[allow(clippy::op_ref, reason = "each form of each operator is public")]
fn numbers() -> Result<()> {
    macro_rules! every_form {
        ($($operator:tt $result:literal),*) => {$({
            let (a, b) = (Natural::from(14), Natural::from(3));
            let owned = [a.clone() $operator b.clone(), a.clone() $operator &b, a.clone() $operator 3];
            let borrowed = [&a $operator b.clone(), &a $operator &b, &a $operator 3];
            assert!(owned.iter().chain(&borrowed).all(|result: &Natural| *result == $result));
        })*};
    }
    every_form!(+ 17, - 11, * 42, / 4, % 2, & 2, ^ 13);
    let mut number: Natural = "1e1".parse()?;
    number += &(&number << 1usize >> 2usize);
    number ^= &(&(number.clone() << 1) >> 1 ^ 5 ^ &number);
    let facts: (bool, Option<u64>, usize, bool) =
        (number.is_zero(), number.to_u64(), number.bit_len(), number.bit(1));
    assert_eq!((facts, format!("{number:b}")), ((false, Some(10), 4, true), "1010".to_owned()));
    Ok(())
}

#[test]
fn games_and_positions() -> Result<()> {
    let nim: &'static GameInfo = Game::catalog().next().unwrap();
    let texts: [&str; 3] = [nim.usage(), nim.rule(), nim.example()];
    let game: Game = texts[0].parse()?;
    assert_eq!((game.name(), game.size(), game.has_misere_formula()), ("nim", Some(1), true));

    let graph = Game::graph("g", ["c"], vec![("a", "b")]);
    let position = Position::parse_with("g a", |_: &str| Ok(graph.clone()))?;
    // Bare integers must still be inferred as `u64`.
    let position =
        position.with(&game, [5, 7])?.with(&Game::new("least", Least), vec![Natural::ZERO])?;
    let token: Component<'_> = position.components().next().unwrap();
    let (own, numbers): (&Game, &[Natural]) = (token.game(), token.numbers());
    assert_eq!(
        (own.name(), numbers.len(), token.words().collect()),
        ("g", 1, vec!["a".to_owned()])
    );
    assert_eq!(Position::from(token).with_play(Play::Misere).play(), Play::Misere);
    assert_eq!(Position::new().to_string(), "nim 0");

    let whole = Position::new().with(&Game::new("whole", Whole), [9, 9])?;
    let error = Solver::new().outcome(&whole).unwrap_err();
    let facts: (ErrorKind, bool, Option<Range<usize>>) =
        (error.kind(), error.is_limit(), error.span());
    assert_eq!(facts, (ErrorKind::Input, false, None));
    let kinds =
        [ErrorKind::TimeLimit, ErrorKind::MemoryLimit, ErrorKind::Interrupted, ErrorKind::File];
    assert_eq!(kinds.map(|kind| Error::new(kind, "why").is_limit()), [true, true, false, false]);
    let boxed: Box<dyn Rules> = Box::new(Least);
    assert_eq!((boxed.size(), boxed.origin()), (Some(1), None));
    Ok(())
}

#[test]
fn questions() -> Result<()> {
    let observer = |progress: Progress| {
        let (_, _): (u64, Option<u64>) = (progress.done, progress.total);
        ControlFlow::Continue(())
    };
    let (time, threads) = (Duration::from_secs(9), NonZero::<usize>::MIN);
    let limits = Limits::default().with_time(time).with_memory(1 << 25).with_threads(threads);
    assert_eq!((limits.time(), limits.memory(), limits.threads()), (time, 1u64 << 25, threads));

    let mut solver = Solver::with_limits(limits.with_observer(observer)).trusting_guesses();
    let (position, nim): (Position, Game) = ("5 7 9".parse()?, "nim".parse()?);
    let Solution { outcome, value, count, moves, drawing_moves, .. } =
        solver.solve(&position, 9usize)?;
    let (value, count, moves): (Result<Value>, Result<Natural>, [Vec<Move>; 2]) =
        (value, count, [moves, drawing_moves]);
    assert_eq!((solver.outcome(&position)?, outcome.as_str()), (outcome, "first"));
    assert_eq!(solver.value(&position)?.finite(), value?.finite());
    assert_eq!(
        [solver.count(&position)?, solver.count_heaps(&nim, &[5, 7, 9])?],
        [count.clone()?, count?]
    );
    assert_eq!((solver.outcome_of_heaps(&nim, &[1])?, solver.guessed()), (Outcome::First, false));

    let best: &Move = &solver.winning_moves(&position, 1)?[0];
    assert_eq!((best.index(), best.to().len(), best.to_string()), (2, 1, moves[0][0].to_string()));
    let found: Option<Move> = solver.find_move(&position, 2, &"2".parse()?)?;
    assert_eq!(position.after(&found.unwrap()).to_string(), "nim 5 7 2");
    assert_eq!(solver.some_moves(&position, 2)?.len(), 6);
    assert_eq!(solver.remark(best.from()), None::<String>);
    Ok(())
}

#[test]
fn tables() -> Result<()> {
    let mut table = Table::new(&"kayles".parse()?, Play::Normal, Limits::default())?;
    let folder = tempfile::tempdir().unwrap();
    let path: &Path = &folder.path().join("kayles");
    table.use_checkpoint(path)?;
    let range: RangeInclusive<Natural> = 0.into()..=3.into();
    let entries: Vec<Entry> = table.entries(range.clone())?.collect::<Result<_>>()?;
    assert!(entries[0].is_losing() && entries[3].number() == Some(&3.into()) && !table.is_grid());
    let Summary { last, max, sum, losing, endless, .. } = table.summary(range.clone())?;
    assert_eq!(
        (last, [max, sum, losing, endless]),
        (entries[3].clone(), [3, 6, 1, 0].map(Natural::from))
    );

    table.prove_period(Some(&999.into()))?;
    let period: Period = table.known_period().unwrap();
    let figures: [&Natural; 3] = [period.preperiod(), period.period(), period.saltus()];
    assert_eq!(figures.map(Natural::to_u64), [71, 12, 0].map(Some));
    table.save()?;

    let guess: Guess = table.guess(Some(999))?;
    let facts: (Option<String>, bool, [u64; 2]) =
        (guess.law(), guess.gives_values(), [guess.fitted(), guess.checked()]);
    assert!(matches!(facts, (Some(_), true, [499, 999])));
    let tuples = Tuples::new(2u64, range).sorted().modulo(5.into()).trusting_guesses();
    let Tally { first, second, guessed, .. } = table.tally(&tuples)?;
    assert_eq!((first, second, guessed), (1.into(), 4.into(), false));
    Ok(())
}

mod second_release {
    use sprague::{Genus, Method, Quotient, Remedy, Shape, UnknownGame};

    use super::*;

    implement!(Method, Remedy, Shape: Copy + Debug + Eq + Send + Sync);
    implement!(Genus, Quotient, UnknownGame: Clone + Debug + Send + Sync);

    #[test]
    fn signatures() {
        let _: fn(&[u8]) -> Natural = Natural::from_le_bytes;
        let _: fn(&Natural) -> Vec<u8> = Natural::to_le_bytes;
        let _: fn(u128) -> Natural = Natural::from_u128;
        let _: fn(&Natural) -> Option<u128> = Natural::to_u128;
        let _: fn(&Error) -> &[Remedy] = Error::remedies;
        let _: fn(Error) -> Error = Error::without_remedies;
        let _: fn(Error, std::fmt::Error) -> Error = Error::with_source;
        let _: fn(Limits, fn() -> Duration) -> Limits = Limits::with_clock;
        let _: fn(Limits, fn() -> u64) -> Limits = Limits::with_memory_gauge;
        let _: fn(&Game) -> Shape = Game::shape;
        let _: fn(&Game) -> Option<&'static GameInfo> = Game::info;
        let _: fn(&Game, u64) -> Vec<Vec<u64>> = Game::pitfalls;
        let _: fn(&UnknownGame) -> Option<&'static GameInfo> = UnknownGame::closest;
        let _: fn(&Guess) -> Option<&str> = Guess::dropped;
        let _: fn(&Guess) -> u64 = Guess::tested;
        let _: fn(&mut Solver) = Solver::clear;
        let _: fn(&Solver) -> &Limits = Solver::limits;
        let _: fn(&mut Solver, Limits) = Solver::set_limits;
        let _: fn(&Solver) -> Vec<String> = Solver::guessed_laws;
        let _: fn(&mut Table, Limits) = Table::set_limits;
        let _: fn(&mut Table, RangeInclusive<Natural>) -> Result<Vec<u64>> = Table::values;
        assert_eq!(Natural::from(2).nim_product(&3.into()), 1);
    }

    #[test]
    fn misere_play() -> Result<()> {
        let mut table = Table::new(&"kayles".parse()?, Play::Misere, Limits::default())?;
        let genus: Genus = table.genera(5.into()..=5.into())?.next().unwrap()?;
        let _: (&Natural, &Vec<u64>) = (&genus.value, &genus.misere_values);
        assert_eq!(genus.to_string(), "4^146");
        let quotient: Quotient = table.quotient(None)?;
        let _: (Option<&Period>, Option<&Error>) = (quotient.period(), quotient.stopped());
        let _: (Vec<(String, String)>, String) = (quotient.relations(), quotient.name(0));
        let _: Vec<usize> = quotient.generators().collect();
        let one: usize = quotient.map()[1];
        assert!(
            quotient.order() == 40 && quotient.is_losing(one) && quotient.product(one, one) == 0
        );
        Ok(())
    }

    #[test]
    fn games_on_graphs() -> Result<()> {
        let edges = [("a", "b"), ("b", "c")];
        let game = Game::node_kayles("path", [], edges);
        let _: Vec<[String; 2]> = game.edges().collect();
        let _: Game = Game::geography("path", [], edges);
        let _: Game = Game::hackenbush("path", [], edges);
        let _: Game = Game::from_fn("still", |[_heap]: [u64; 1], _: &mut Moves| Ok(()));
        let position = Position::new().with_words(&game, [])?;
        let solution = Solver::new().solve(&position, 1)?;
        let _: (Method, &Option<Error>) = (solution.method, &solution.unlisted);
        assert_eq!(solution.outcome, Outcome::First);
        Ok(())
    }
}
