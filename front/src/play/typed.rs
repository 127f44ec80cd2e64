//! Moves as a player types them.

use itertools::Itertools;
use sprague::internal::Message;
use sprague::{
    Component, Game, GameInfo, Move, Natural, Position, Shape, Solver, internal, message,
};

use super::action::{left_after, objects, verb};
use crate::failure::{Failure, Result};
use crate::show::abridge;
use crate::text::fold;

const EXPECTED: Message =
    message!("expected a component's number and what you leave of it, as in `2 5`");

pub fn as_typed(one: &Move) -> String {
    format!("{} {}", one.index() + 1, in_component(one))
}

/// A move as it is typed after the number of its component.
pub fn in_component(one: &Move) -> String {
    // A move prints as its component, an arrow, and what it leaves, with the quotes that are needed.
    let left = || one.to_string().split_off(format!("{} -> ", one.from()).len());
    match (verb(one.from().game()), objects(one)) {
        (Some(verb), _) if matches!(one.from().game().shape(), Shape::Walk | Shape::Choices) => {
            format!("{verb} {}", words_of(&left()).last().unwrap_or(&""))
        }
        (Some(verb), Some(objects)) => format!("{verb} {}", objects.join(" ")),
        _ => left(),
    }
}

fn words_of(text: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let is_gap = |c| {
        is_quoted ^= c == '"';
        !is_quoted && " ,\t".contains(c)
    };
    text.split(is_gap).filter(|word| !word.is_empty()).collect()
}

/// The name of a vertex stays as it is typed.
fn folded(typed: &str, position: &Position) -> String {
    let is_vertex = |game: &Game, name: &str| {
        let at = Position::new().with_words(game, [name]);
        at.is_ok_and(|at| at.components().flat_map(|one| one.words()).eq([name]))
    };
    let plain = |word: &str| {
        let (name, mut games) =
            (word.trim_matches('"'), position.components().map(|one| one.game()));
        match word.is_ascii() || games.any(|game| is_vertex(game, name)) {
            true => word.to_owned(),
            false => word.chars().map(fold).collect(),
        }
    };
    words_of(typed.trim()).into_iter().map(plain).join(" ")
}

pub fn read_move(typed: &str, position: &Position, solver: &mut Solver) -> Result<Move> {
    let typed = folded(typed, position).replacen("->", " ", 1);
    let words = words_of(&typed);
    let has_verb = |word: &str, component: &Component| verb(component.game()) == Some(word);
    let (index, component, rest) = match words[..] {
        ["take", _, "from", number] => numbered(number, position, &[])?,
        [word, ..] if position.components().any(|component| has_verb(word, &component)) => {
            let fitting = position.components().enumerate().filter(|(_, one)| has_verb(word, one));
            let (index, component) = the_one_for(&words, fitting.collect(), position, solver)?;
            (index, component, &words[..])
        }
        [number, ref rest @ ..] if !rest.is_empty() => numbered(number, position, rest)?,
        _ => return Err(Failure::input(EXPECTED)),
    };
    let (left, readings) = match rest {
        [word, objects @ ..] if has_verb(word, &component) => {
            let parts = left_after(component, objects)?;
            let words = parts.components().flat_map(|part| part.words()).join(" ");
            (if words.is_empty() { "nothing".to_owned() } else { words }, vec![parts])
        }
        _ => {
            let left =
                if rest.is_empty() { after_taking(words[1], component)? } else { rest.join(" ") };
            let readings = readings(&left, component)?;
            (left, readings)
        }
    };
    for parts in readings {
        if let Some(found) = solver.find_move(position, index, &parts)? {
            return Ok(found);
        }
    }
    let by_first = by_first_number(&left, component, solver)?;
    let found = by_first.map(|parts| solver.find_move(position, index, &parts)).transpose()?;
    found.flatten().map_or_else(|| Err(illegal(&left, component, solver)?), Ok)
}

/// The component among `fitting` in which a verb and its objects are a move.
fn the_one_for<'a>(
    words: &[&str],
    fitting: Vec<(usize, Component<'a>)>,
    position: &Position,
    solver: &mut Solver,
) -> Result<(usize, Component<'a>)> {
    if let [only] = fitting[..] {
        return Ok(only);
    }
    let mut able = Vec::new();
    for (index, component) in fitting {
        if let Ok(parts) = left_after(component, &words[1..])
            && solver.find_move(position, index, &parts)?.is_some()
        {
            able.push((index, component));
        }
    }
    let verb = words[0];
    match able[..] {
        [only] => Ok(only),
        [] => Err(Failure::input(message!(
            "no component can do that; put the number of one before `{verb}` to see why",
            verb
        ))),
        _ => Err(Failure::input(message!(
            "several components can do that; put the number of one before `{verb}`",
            verb
        ))),
    }
}

/// The component that `number` means, with its index, and the words for it.
fn numbered<'a, 'w>(
    number: &str,
    position: &'a Position,
    rest: &'w [&'w str],
) -> Result<(usize, Component<'a>, &'w [&'w str])> {
    let number = number.trim_end_matches(':');
    let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    index.and_then(|index| Some((index, position.components().nth(index)?, rest))).ok_or_else(
        || {
            let (count, number) = (position.components().count(), abridge(number, 20));
            Failure::input(message!(
                "expected a component from 1 to {count}, not `{number}`",
                count,
                number
            ))
        },
    )
}

/// The parts that `left` may mean.
fn readings(left: &str, component: Component) -> Result<Vec<Position>> {
    let game = internal::runs_of(component.game()).unwrap_or(component.game());
    let parts = match (left, game.shape()) {
        ("nothing", Shape::Places | Shape::Cells) => Position::new().with_words(game, [])?,
        // A token never leaves its graph, and a vertex may have this name.
        ("nothing", shape) if shape != Shape::Vertex => Position::new(),
        _ => Position::parse_with(&format!("g {}", left.replace(" + ", " + g ")), |_| {
            Ok(game.clone())
        })?,
    };
    // Games of one heap drop empty heaps.
    let filled = parts
        .components()
        .filter(|part| part.numbers() != [Natural::ZERO])
        .try_fold(Position::new(), |sum, part| sum.with(part.game(), part.numbers().to_vec()))?;
    Ok(vec![parts, filled])
}

/// In k-times, the heap left is enough to tell the move.
fn by_first_number(
    left: &str,
    component: Component,
    solver: &mut Solver,
) -> Result<Option<Position>> {
    let game = component.game();
    if game.size().is_some() || game.shape() != Shape::Numbers || component.numbers().len() != 2 {
        return Ok(None);
    }
    let begins_so = |one: &&Move| one.to().all(|part| part.words().next().as_deref() == Some(left));
    let legal = solver.some_moves(&component.into(), 10_000)?;
    let only = legal.iter().filter(begins_so).exactly_one().ok();
    Ok(only.map(|only| only.to().next().map_or(Position::new(), Position::from)))
}

fn illegal(left: &str, component: Component, solver: &mut Solver) -> Result<Failure> {
    let example = match solver.some_moves(&component.into(), 1)?.first() {
        Some(one) => message!("one move is {one}", one = abridge(one, 200)),
        None => message!("it has no move"),
    };
    let (rule, from, left) =
        (component.game().info().map(GameInfo::rule), abridge(component, 60), abridge(left, 60));
    Ok(Failure::input(match rule {
        Some(rule) => {
            message!(
                "{from} cannot become {left} (the rule: {rule}); {example}", from, left, rule; example
            )
        }
        None => message!("{from} cannot become {left}; {example}", from, left; example),
    }))
}

fn after_taking(amount: &str, component: Component) -> Result<String> {
    if component.game().shape() != Shape::Numbers {
        return Err(Failure::input(message!(
            "that component is no heap; type what you leave of it"
        )));
    }
    let (amount, heap): (Natural, _) = (amount.parse()?, &component.numbers()[0]);
    if amount > *heap {
        Err(Failure::input(message!("that heap has only {abridge}", abridge = abridge(heap, 60))))
    } else {
        Ok((heap - amount).to_string())
    }
}
