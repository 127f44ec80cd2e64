//! The table of built-in games. Parsing, help and suggestions all read it.

use std::str::FromStr;
use std::sync::Arc;

use super::dispatch::{code, take};
use super::euclid::Euclid;
use super::interval::Interval;
use super::k_times::KTimes;
use super::moore::Moore;
use super::nim::Nim;
use super::staircase::Staircase;
use super::wythoff::Wythoff;
use super::{Definition, Game};
use crate::numbers::{Error, Result, abridged};

type Built = Result<Arc<dyn Definition>>;

/// A built-in game, as [`Game::catalog`] lists it.
#[derive(Debug)]
pub struct GameInfo {
    usage: &'static str,
    example: &'static str,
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
    game("nim", "nim 5 7 9", |_| built(Nim), "take any positive number from one heap"),
    game("bash:M", "bash:3 10 20", |most| built(Interval::bash(most)?), "take 1 to M from one heap"),
    game("take:SET", "take:1,3..5 10 20", take, "take an amount in SET: items such as 1,3..5,9.. or one of squares, fibonacci, primes, prime-powers, powers-of-K"),
    game("CODE", "0.137 20", code, "take and break: bit j of digit k allows taking k and leaving j heaps; [..] repeats; ! makes the heaps unequal"),
    game("kayles", "kayles 5 7", |_| code("0.77"), "knock down one pin, or two that touch, in a row (0.77)"),
    game("dawsons-kayles", "dawsons-kayles 10", |_| code("0.07"), "knock down two pins that touch, in a row (0.07)"),
    game("dawsons-chess", "dawsons-chess 10", |_| code("0.137"), "mark a cell in a row, and with it its neighbours (0.137)"),
    game("officers", "officers 20", |_| code("0.6"), "take one from a heap, and leave one heap or two (0.6)"),
    game("grundy", "grundy 8 13", |_| code("4!.0"), "split a heap into two unequal heaps (4!.0)"),
    game("lasker", "lasker 2 2 3", |_| code("4.[3]"), "take any positive number from a heap, or split it in two (4.[3])"),
    game("wythoff", "wythoff 3 5", |_| built(Wythoff), "of two heaps, take from one, or equally from both"),
    game("euclid", "euclid 25 7", |_| built(Euclid), "of two heaps, take a multiple of one from the other, until a heap is 0"),
    game("staircase", "staircase 2 1 3", |_| built(Staircase), "move any positive number from a stair to the one below; from stair 1 they leave"),
    game("moore:K", "moore:2 3 4 5 6", |most| built(Moore::new(most)?), "take any positive number from each of 1 to K heaps"),
    game("k-times:K", "k-times:3 19", |times| built(KTimes::new(times)?), "take at most K times the last take; at first, not the whole heap"),
    game("fibonacci-nim", "fibonacci-nim 17", |_| built(KTimes::new("2")?), "take at most twice the last take (k-times:2)"),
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

impl Game {
    /// The built-in games.
    pub fn catalog() -> impl Iterator<Item = &'static GameInfo> {
        CATALOG.iter()
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let lower = word.to_ascii_lowercase();
        let (name, parameter) = lower.split_once(':').unwrap_or((&lower, ""));
        if name.contains('.') {
            return Ok(Self::built_in(&lower, code(word)?));
        }
        let Some(info) = CATALOG.iter().find(|info| info.name() == name) else {
            return Err(unknown(&word[..name.len()]).at(0..name.len().max(1).min(word.len())));
        };
        let GameInfo { usage, example, .. } = info;
        if usage.contains(':') == parameter.is_empty() || lower.ends_with(':') {
            let message = format!("this game is written `{usage}`, as in `{example}`");
            return Err(Error::input(message).at(0..word.len()));
        }
        let definition = (info.build)(parameter);
        let place = word.len() - parameter.len()..word.len();
        Ok(Self::built_in(&lower, definition.map_err(|error| error.within(place))?))
    }
}

fn unknown(name: &str) -> Error {
    let shown = abridged(name);
    let typed = shown.to_lowercase();
    let slips = |info: &GameInfo| match info.name() {
        name if typed.len() > 2 && (name.starts_with(&typed) || typed.starts_with(name)) => 1,
        name => strsim::damerau_levenshtein(&typed, name),
    };
    let closest = CATALOG.iter().min_by_key(|info| slips(info));
    Error::input(match closest.filter(|info| slips(info) <= 1 + typed.len() / 5) {
        Some(info) => format!("there is no game `{shown}`; did you mean `{}`?", info.usage),
        None => format!("there is no game `{shown}`; expected a number, or a game such as `nim`"),
    })
}
