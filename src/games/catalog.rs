//! The table of built-in games. Parsing, help and suggestions all read it.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::heaps::dispatch::{code, take};
use super::heaps::subtraction::Subtraction;
use super::{Definition, Game, boards, coins, heaps, tuples};
use crate::error::{Error, Result};
use crate::text::abridged;

type Built = Result<Arc<dyn Definition>>;

/// The usage of the games that are named by their code, such as `0.137`.
const CODE: &str = "CODE";

/// A built-in game, as [`Game::catalog`] lists it.
#[derive(Debug)]
pub struct GameInfo {
    usage: &'static str,
    example: &'static str,
    /// From the text after the colon, or from the code.
    build: fn(&str) -> Built,
    rule: &'static str,
}

const fn game(
    usage: &'static str,
    example: &'static str,
    build: fn(&str) -> Built,
    rule: &'static str,
) -> GameInfo {
    GameInfo { usage, example, build, rule }
}

fn built(definition: impl Definition) -> Built {
    Ok(Arc::new(definition))
}

#[rustfmt::skip]
static CATALOG: &[GameInfo] = &[
    game("nim", "nim 5 7 9", |_| built(Subtraction(heaps::nim::Nim)), "take any positive number from one heap"),
    game("bash:M", "bash:3 10 20", |most| built(Subtraction(heaps::interval::Interval::bash(most)?)), "take 1 to M from one heap"),
    game("take:SET", "take:1,3..5 10 20", take, "take an amount in SET: items such as 1,3..5,9.. or one of squares, fibonacci, primes, prime-powers, powers-of-K"),
    game(CODE, "0.137 20", code, "take and break: bit j of digit k allows taking k and leaving j heaps; [..] repeats; ! makes the heaps unequal"),
    game("kayles", "kayles 5 7", |_| code("0.77"), "knock down one pin, or two that touch, in a row (0.77)"),
    game("dawsons-kayles", "dawsons-kayles 10", |_| code("0.07"), "knock down two pins that touch, in a row (0.07)"),
    game("dawsons-chess", "dawsons-chess 10", |_| code("0.137"), "mark a cell in a row, and with it its neighbours (0.137)"),
    game("officers", "officers 20", |_| code("0.6"), "take one from a heap, and leave one heap or two (0.6)"),
    game("grundy", "grundy 8 13", |_| code("4!.0"), "split a heap into two unequal heaps (4!.0)"),
    game("lasker", "lasker 2 2 3", |_| code("4.[3]"), "take any positive number from a heap, or split it in two (4.[3])"),
    game("wythoff", "wythoff 3 5", |_| built(tuples::wythoff::Wythoff), "of two heaps, take from one, or equally from both"),
    game("euclid", "euclid 25 7", |_| built(tuples::euclid::Euclid), "of two heaps, take a multiple of one from the other, until a heap is 0"),
    game("staircase", "staircase 2 1 3", |_| built(tuples::staircase::Staircase), "move any positive number from a stair to the one below; from stair 1 they leave"),
    game("moore:K", "moore:2 3 4 5 6", |most| built(tuples::moore::Moore::new(most)?), "take any positive number from each of 1 to K heaps"),
    game("k-times:K", "k-times:3 19", |times| built(tuples::k_times::KTimes::new(times)?), "take at most K times the last take; at first, not the whole heap"),
    game("fibonacci-nim", "fibonacci-nim 17", |_| built(tuples::k_times::KTimes::new("2")?), "take at most twice the last take (k-times:2)"),
    game("coins:K", "coins:4 2 5 6", |most| built(coins::turning::Turning::new(most)?), "of a row with heads at these places, turn a head and up to K - 1 coins to its left"),
    game("turtles", "turtles 3 4 6", |_| built(coins::turning::Turning::new("2")?), "turn a head, and perhaps one coin to its left (coins:2)"),
    game("mock-turtles", "mock-turtles 2 5 7", |_| built(coins::turning::Turning::new("3")?), "turn a head and up to two coins to its left (coins:3)"),
    game("ruler", "ruler 3 4 6", |_| built(coins::ruler::Ruler), "turn a run of adjacent coins whose rightmost is a head"),
    game("corners", "corners 1 1 2 3", |_| built(coins::corners::Corners), "of a grid with heads at these x y, turn the corners of a rectangle whose corner of greatest x and y is a head"),
    game("silver-dollar", "silver-dollar 2 5 9", |_| built(coins::silver_dollar::SilverDollar), "of coins on these cells, slide one left, never onto or past another"),
    game("cram", "cram 3x4", |_| built(boards::cram::Cram), "on a board such as 3x4 or ooo/o.o, cover two adjacent free cells"),
    game("node-kayles", "node-kayles 3x4", |_| built(boards::attacks::Attacks::Neighbours), "on a board, remove a free cell and its four neighbours"),
    game("queens", "queens 4x4", |_| built(boards::attacks::Attacks::Lines), "on a board, remove a free cell and all on its row, column and diagonals"),
    game("chomp", "chomp 3x4", |_| built(boards::chomp::Chomp), "of a bar such as 3x4, or with rows of these lengths, eat a cell and all beyond it; the poisoned cell stays"),
];

impl GameInfo {
    /// How its name is written, such as `bash:M`.
    pub fn usage(&self) -> &str {
        self.usage
    }

    /// What a move is, in a few words.
    pub fn rule(&self) -> &str {
        self.rule
    }

    /// A position of it.
    pub fn example(&self) -> &str {
        self.example
    }

    fn name(&self) -> &str {
        self.usage.split_once(':').map_or(self.usage, |(name, _)| name)
    }
}

/// The entry for a game's word, and the part of the word that it builds from.
fn look_up(word: &str) -> Option<(&'static GameInfo, &str)> {
    let (name, parameter) = word.split_once(':').unwrap_or((word, ""));
    let is_code = name.contains('.');
    let matches = |info: &&GameInfo| match info.usage {
        CODE => is_code,
        _ => info.name().eq_ignore_ascii_case(name),
    };
    Some((CATALOG.iter().find(matches)?, if is_code { word } else { parameter }))
}

impl Game {
    /// The built-in games.
    pub fn catalog() -> impl Iterator<Item = &'static GameInfo> {
        CATALOG.iter()
    }

    /// Its entry in the catalog, if it is built in.
    pub fn info(&self) -> Option<&'static GameInfo> {
        look_up(self.name()).filter(|_| self.built_in).map(|(info, _)| info)
    }
}

impl FromStr for Game {
    type Err = Error;

    /// Reads the name of a built-in game, in any letter case. O(length); nothing is solved yet.
    fn from_str(word: &str) -> Result<Self> {
        let Some((info, parameter)) = look_up(word) else {
            let name = word.split(':').next().unwrap_or(word);
            let unknown = UnknownGame::new(name);
            let error = Error::input(unknown.to_string()).with_source(unknown);
            return Err(error.at(0..name.len().max(1).min(word.len())));
        };
        let (GameInfo { usage, example, .. }, lower) = (info, word.to_ascii_lowercase());
        let place = word.len() - parameter.len()..word.len();
        let definition = match *usage {
            CODE => (info.build)(word),
            _ if usage.contains(':') == parameter.is_empty() || word.ends_with(':') => {
                let message = format!("this game is written `{usage}`, as in `{example}`");
                return Err(Error::input(message).at(0..word.len()));
            }
            _ => (info.build)(&lower[place.clone()]),
        };
        Ok(Self::built_in(&lower, definition.map_err(|error| error.within(place))?))
    }
}

/// The [source](std::error::Error::source) of the error for a word that names no game.
///
/// ```
/// use std::error::Error;
/// use sprague::{Game, UnknownGame};
///
/// let error = "wythof".parse::<Game>().unwrap_err();
/// let unknown = error.source().and_then(|source| source.downcast_ref::<UnknownGame>());
/// assert_eq!(unknown.unwrap().closest().unwrap().usage(), "wythoff");
/// ```
#[derive(Clone, Debug)]
pub struct UnknownGame {
    name: String,
    closest: Option<&'static GameInfo>,
}

impl UnknownGame {
    fn new(name: &str) -> Self {
        let name = abridged(name);
        let typed = name.to_lowercase();
        let slips = |info: &GameInfo| match info.name() {
            name if typed.len() > 2 && (name.starts_with(&typed) || typed.starts_with(name)) => 1,
            name => strsim::damerau_levenshtein(&typed, name),
        };
        let closest = CATALOG.iter().min_by_key(|info| slips(info));
        Self { name, closest: closest.filter(|info| slips(info) <= 1 + typed.len() / 5) }
    }

    /// The game that was likely meant, if any was.
    pub fn closest(&self) -> Option<&'static GameInfo> {
        self.closest
    }
}

impl fmt::Display for UnknownGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no game `{}`; ", self.name)?;
        match self.closest {
            Some(info) => write!(f, "did you mean `{}`?", info.usage),
            None => f.write_str("expected a number, or a game such as `nim`"),
        }
    }
}

impl std::error::Error for UnknownGame {}
