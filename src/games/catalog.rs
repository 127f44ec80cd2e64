//! The table of built-in games. Parsing, help and suggestions all read it.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::heaps::dispatch::{code, take};
use super::heaps::subtraction::Subtraction;
use super::{Definition, Game, boards, coins, heaps, tuples};
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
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
    pub(crate) rule_in_chinese: &'static str,
}

const fn game(
    usage: &'static str,
    example: &'static str,
    build: fn(&str) -> Built,
    rule: &'static str,
    rule_in_chinese: &'static str,
) -> GameInfo {
    GameInfo { usage, example, build, rule, rule_in_chinese }
}

fn built(definition: impl Definition) -> Built {
    Ok(Arc::new(definition))
}

#[rustfmt::skip]
static CATALOG: &[GameInfo] = &[
    game("nim", "nim 5 7 9", |_| built(Subtraction(heaps::nim::Nim)), "take any positive number from one heap", "从一堆中取走任意多个"),
    game("bash:M", "bash:3 10 20", |most| built(Subtraction(heaps::interval::Interval::bash(most)?)), "take 1 to M from one heap", "巴什博弈：从一堆中取走 1 到 M 个"),
    game("take:SET", "take:1,3..5 10 20", take, "take an amount in SET: items such as 1,3..5,9.. or one of squares, fibonacci, primes, prime-powers, powers-of-K", "取走的个数须属于集合 SET，如 1,3..5,9.. 或 squares、fibonacci、primes"),
    game(CODE, "0.137 20", code, "take and break: bit j of digit k allows taking k and leaving j heaps; [..] repeats; ! makes the heaps unequal", "取并拆分：第 k 位数字的第 j 个二进制位表示可取 k 个并留下 j 堆"),
    game("kayles", "kayles 5 7", |_| code("0.77"), "knock down one pin, or two that touch, in a row (0.77)", "击倒一排中的一个或相邻两个木瓶（0.77）"),
    game("dawsons-kayles", "dawsons-kayles 10", |_| code("0.07"), "knock down two pins that touch, in a row (0.07)", "击倒一排中相邻的两个木瓶（0.07）"),
    game("dawsons-chess", "dawsons-chess 10", |_| code("0.137"), "mark a cell in a row, and with it its neighbours (0.137)", "标记一排中的一格及其相邻格（0.137）"),
    game("officers", "officers 20", |_| code("0.6"), "take one from a heap, and leave one heap or two (0.6)", "从一堆中取走一个，留下一堆或两堆（0.6）"),
    game("grundy", "grundy 8 13", |_| code("4!.0"), "split a heap into two unequal heaps (4!.0)", "把一堆分成不相等的两堆（4!.0）"),
    game("lasker", "lasker 2 2 3", |_| code("4.[3]"), "take any positive number from a heap, or split it in two (4.[3])", "从一堆中取走任意多个，或把它分成两堆（4.[3]）"),
    game("wythoff", "wythoff 3 5", |_| built(tuples::wythoff::Wythoff), "of two heaps, take from one, or equally from both", "威佐夫博弈：从一堆中取，或从两堆中取同样多"),
    game("euclid", "euclid 25 7", |_| built(tuples::euclid::Euclid), "of two heaps, take a multiple of one from the other, until a heap is 0", "从一堆中取走另一堆的整数倍，直到某堆为 0"),
    game("staircase", "staircase 2 1 3", |_| built(tuples::staircase::Staircase), "move any positive number from a stair to the one below; from stair 1 they leave", "阶梯 Nim：把任意多个石子移到下一级，第 1 级的被移走"),
    game("moore:K", "moore:2 3 4 5 6", |most| built(tuples::moore::Moore::new(most)?), "take any positive number from each of 1 to K heaps", "从 1 到 K 堆中各取走任意多个"),
    game("k-times:K", "k-times:3 19", |times| built(tuples::k_times::KTimes::new(times)?), "take at most K times the last take; at first, not the whole heap", "至多取上一次的 K 倍；第一次不能取完"),
    game("fibonacci-nim", "fibonacci-nim 17", |_| built(tuples::k_times::KTimes::new("2")?), "take at most twice the last take (k-times:2)", "斐波那契博弈：至多取上一次的两倍"),
    game("coins:K", "coins:4 2 5 6", |most| built(coins::turning::Turning::new(most)?), "of a row with heads at these places, turn a head and up to K - 1 coins to its left", "翻硬币：翻转一枚正面朝上的硬币，以及它左边至多 K − 1 枚"),
    game("turtles", "turtles 3 4 6", |_| built(coins::turning::Turning::new("2")?), "turn a head, and perhaps one coin to its left (coins:2)", "翻转一枚正面朝上的硬币，还可再翻它左边的一枚（coins:2）"),
    game("mock-turtles", "mock-turtles 2 5 7", |_| built(coins::turning::Turning::new("3")?), "turn a head and up to two coins to its left (coins:3)", "翻转一枚正面朝上的硬币，以及它左边至多两枚（coins:3）"),
    game("ruler", "ruler 3 4 6", |_| built(coins::ruler::Ruler), "turn a run of adjacent coins whose rightmost is a head", "翻转连续的一段硬币，最右一枚须正面朝上"),
    game("corners", "corners 1 1 2 3", |_| built(coins::corners::Corners), "of a grid with heads at these x y, turn the corners of a rectangle whose corner of greatest x and y is a head", "翻转矩形四角的硬币，x 和 y 最大的一角须正面朝上"),
    game("silver-dollar", "silver-dollar 2 5 9", |_| built(coins::silver_dollar::SilverDollar), "of coins on these cells, slide one left, never onto or past another", "把一枚硬币向左滑动，不能落在或越过另一枚"),
    game("welter", "welter 1 2 3 5 8", |_| built(coins::welter::Welter), "of coins on these cells, counted from 0, move one to any lower free cell", "把一枚硬币移到左边任意一个空格上；格子从 0 开始编号"),
    game("cram", "cram 3x4", |_| built(boards::cram::Cram), "on a board such as 3x4 or ooo/o.o, cover two adjacent free cells", "在 3x4 或 ooo/o.o 这样的棋盘上，盖住两个相邻的空格"),
    game("node-kayles", "node-kayles 3x4", |_| built(boards::attacks::Attacks::Neighbours), "on a board, remove a free cell and its four neighbours", "在棋盘上去掉一个空格及其上下左右四格"),
    game("queens", "queens 4x4", |_| built(boards::attacks::Attacks::Lines), "on a board, remove a free cell and all on its row, column and diagonals", "在棋盘上去掉一个空格，以及与它同行、同列、同对角线的所有格"),
    game("notakto", "notakto 3x3", |_| built(boards::notakto::Notakto), "on a square board, mark a free cell; one with a whole row, column or diagonal marked has no move. The usual game is misère", "在正方形棋盘上标记一个空格；某行、某列或对角线被标满后，该棋盘不能再走。通常采用反常规则"),
    game("chomp", "chomp 3x4", |_| built(boards::chomp::Chomp), "of a bar such as 3x4, or with rows of these lengths, eat a cell and all beyond it; the poisoned cell stays", "在 3x4 这样的或给出各行长度的巧克力上，吃掉一格及其右下方的所有格；有毒的一格不能吃"),
];

/// Makes a game from its name, its vertices and its links.
pub type Build = for<'a> fn(
    &str,
    &mut dyn Iterator<Item = &'a str>,
    &mut dyn Iterator<Item = (&'a str, &'a str)>,
) -> Game;

/// What a game takes the links of a graph for, and how it is made of them.
#[derive(Clone, Copy)]
pub enum Links {
    /// Each goes one way.
    Arcs(Build),
    /// Whichever the graph has: of arcs, and of edges.
    Either(Build, Build),
    /// Each goes both ways.
    Edges(Build),
    /// The same, and a repeated edge counts again.
    CountedEdges(Build),
}

/// A game that is played on a graph file.
pub struct GraphGame {
    /// Its entry.
    pub info: GameInfo,
    /// How it is made.
    pub links: Links,
}

const fn on_graph(
    (usage, example): (&'static str, &'static str),
    links: Links,
    rule: &'static str,
    rule_in_chinese: &'static str,
) -> GraphGame {
    let build = |_: &str| Err(Error::input(message!("this game needs a graph")));
    GraphGame { info: game(usage, example, build, rule, rule_in_chinese), links }
}

#[rustfmt::skip]
pub(crate) const ON_GRAPHS: &[GraphGame] = &[
    on_graph(("graph:FILE", "graph:examples/loop.txt a c"), Links::Arcs(|name, vertices, arcs| Game::graph(name, vertices, arcs)), "push a token along an arc; FILE has an arc a line, and may have cycles", "沿一条弧移动一枚棋子，允许有环"),
    on_graph(("hackenbush:FILE", "hackenbush:examples/bush.txt ground"), Links::CountedEdges(|name, vertices, edges| Game::hackenbush(name, vertices, edges)), "cut an edge, and all that no longer reaches the ground goes; give the ground vertex, then the edges cut so far", "删去一条边，不再与地面相连的部分随之消失；先写出地面顶点"),
    on_graph(("geography:FILE", "geography:examples/bush.txt a"), Links::Either(|name, vertices, arcs| Game::directed_geography(name, vertices, arcs), |name, vertices, edges| Game::geography(name, vertices, edges)), "step along an edge or an arc to a vertex that is not on the walk; give the walk so far", "沿边或弧行走，不能重复经过顶点；写出已走过的路径"),
    on_graph(("node-kayles:FILE", "node-kayles:examples/bush.txt"), Links::Edges(|name, vertices, edges| Game::node_kayles(name, vertices, edges)), "choose a vertex that is neither chosen nor next to a chosen one; give the vertices chosen so far, perhaps none", "选一个顶点，所选的顶点互不相邻；写出已选的顶点，可以没有"),
    on_graph(("arc-kayles:FILE", "arc-kayles:examples/bush.txt"), Links::CountedEdges(|name, _, edges| Game::arc_kayles(name, edges)), "choose an edge that shares no vertex with a chosen one; give the edges chosen so far, numbered from 1, perhaps none", "选一条边，所选的边两两没有公共顶点；写出已选的边的编号（从 1 开始），可以没有"),
];

impl GraphGame {
    /// Whether there is one [named](GraphGame::named) so. To ask this links none of their code.
    pub fn exists(name: &str) -> bool {
        const USAGES: [&str; ON_GRAPHS.len()] = {
            let (mut usages, mut at) = ([""; ON_GRAPHS.len()], 0);
            while at < usages.len() {
                usages[at] = ON_GRAPHS[at].info.usage;
                at += 1;
            }
            usages
        };
        USAGES.iter().any(|usage| usage.trim_end_matches(":FILE").eq_ignore_ascii_case(name))
    }

    /// The one that a word before a colon names, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        ON_GRAPHS.iter().find(|game| game.name().eq_ignore_ascii_case(name))
    }

    /// That word.
    pub fn name(&self) -> &str {
        self.info.name()
    }
}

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
        self.info
    }
}

impl FromStr for Game {
    type Err = Error;

    /// Reads the name of a built-in game, in any letter case. O(length); nothing is solved yet.
    fn from_str(word: &str) -> Result<Self> {
        let Some((info, parameter)) = look_up(word) else {
            let name = word.split(':').next().unwrap_or(word);
            let unknown = UnknownGame::new(name);
            let error = Error::input(unknown.message()).with_source(unknown);
            return Err(error.at(0..name.len().max(1).min(word.len())));
        };
        let (GameInfo { usage, example, .. }, lower) = (info, word.to_ascii_lowercase());
        let place = word.len() - parameter.len()..word.len();
        let definition = match *usage {
            CODE => (info.build)(word),
            _ if usage.contains(':') == parameter.is_empty() || word.ends_with(':') => {
                let message =
                    message!("this game is written `{usage}`, as in `{example}`", usage, example);
                return Err(Error::input(message).at(0..word.len()));
            }
            _ => (info.build)(&lower[place.clone()]),
        };
        Ok(Self::of(&lower, Some(info), definition.map_err(|error| error.within(place))?))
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

    fn message(&self) -> Message {
        let name = &self.name;
        match self.closest.map(GameInfo::usage) {
            Some(usage) => {
                message!("there is no game `{name}`; did you mean `{usage}`?", name, usage)
            }
            None => message!(
                "there is no game `{name}`; expected a number, or a game such as `nim`",
                name
            ),
        }
    }

    /// The game that was likely meant, if any was.
    pub fn closest(&self) -> Option<&'static GameInfo> {
        self.closest
    }
}

impl fmt::Display for UnknownGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for UnknownGame {}
