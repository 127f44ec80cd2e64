//! Plays the moves so far, and follows where each component stands on the table.

use itertools::Itertools;
use sprague::internal::{self, Picture};
use sprague::{Component, Move, Natural, Position, Solver};
use sprague_front::failure::Result;
use sprague_front::play::{cells, read_move, verb};
use sprague_front::text::fold;

use crate::moves::{Deed, MoveText};

/// Numbers up to this are drawn; and on a grid, those up to the second.
const LARGEST_DRAWN: u64 = 40;
const LARGEST_GRID: u64 = 20;

pub(super) struct Replay {
    pub(super) position: Position,
    /// With the label of its area.
    pub(super) last: Option<(String, MoveText)>,
    /// In the order that they are shown in. None ever goes.
    pub(super) areas: Vec<Area>,
    /// One for each component.
    pub(super) seats: Vec<Seat>,
}

/// Where a component of the first position is played, or one part of it if it is too large to draw.
#[derive(Clone)]
pub(super) struct Area {
    /// Such as `2`, or `2.1` for a part.
    pub(super) label: String,
    /// The component as it was when it was first drawn, or while it is not, as it last was.
    pub(super) first: Position,
    /// For each move here, the numbers that were pointed at, if any.
    pub(super) played: Vec<Vec<u64>>,
}

#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub(super) area: usize,
    /// In a row of pins, how many there were to its left.
    pub(super) offset: u64,
}

/// The numbers of a component whose picture would shrink as it is played, if it is small enough to draw.
pub(super) fn room(component: Component) -> Option<Vec<u64>> {
    let largest = match internal::picture(component.game()) {
        Picture::Stones | Picture::Pins => LARGEST_DRAWN,
        Picture::Coins | Picture::Run | Picture::Slide | Picture::Jump => LARGEST_DRAWN,
        Picture::Queen | Picture::Corners => LARGEST_GRID,
        Picture::Bar if cells(component).is_some() => u64::MAX,
        _ => return None,
    };
    let small = |number: &Natural| number.to_u64().filter(|&number| number <= largest);
    component.numbers().iter().map(small).collect()
}

impl Replay {
    pub(super) fn of(position: Position, moves: &[String], solver: &mut Solver) -> Result<Self> {
        let area = |(component, number): (Component, usize)| Area {
            label: number.to_string(),
            first: component.into(),
            played: Vec::new(),
        };
        let areas = position.components().zip(1..).map(area).collect_vec();
        let seats = (0..areas.len()).map(|area| Seat { area, offset: 0 }).collect();
        let mut replay = Self { position, last: None, areas, seats };
        for typed in moves {
            let one = read_move(typed, &replay.position, solver)?;
            replay.play(&one, &typed.chars().map(fold).collect::<String>());
        }
        Ok(replay)
    }

    pub(super) fn play(&mut self, one: &Move, typed: &str) {
        let (seat, mut text) = (self.seats[one.index()], MoveText::from(one));
        let area = &mut self.areas[seat.area];
        let (label, pointed) = (area.label.clone(), pointed(typed, one));
        let row = Row::after(one, typed);
        match (&mut text.deed, &row) {
            (deed, Some(row)) => *deed = row.deed(seat),
            (Deed::Point { objects, .. }, _)
                if cells(one.from()).is_some() && !pointed.is_empty() =>
            {
                *objects = pointed.iter().map(u64::to_string).collect();
            }
            _ => {}
        }
        area.played.push(pointed);
        let seats = match row {
            Some(row) => row.seats(one, seat),
            None if room(one.from()).is_some() => vec![seat; one.to().len()],
            None => self.part(seat.area, one),
        };
        self.seats.splice(one.index()..=one.index(), seats);
        self.position = self.position.after(one);
        self.last = Some((label, text));
    }

    /// Gives each part that `one` leaves an area of its own, in the place of the area `at`.
    fn part(&mut self, at: usize, one: &Move) -> Vec<Seat> {
        let (whole, count) = (self.areas[at].clone(), one.to().len());
        let area = |(part, number): (Component, usize)| Area {
            label: if count > 1 {
                format!("{}.{number}", whole.label)
            } else {
                whole.label.clone()
            },
            first: part.into(),
            played: whole.played.clone(),
        };
        if count > 0 {
            self.areas.splice(at..=at, one.to().zip(1..).map(area));
            let later = self.seats.iter_mut().filter(|seat| seat.area > at);
            later.for_each(|seat| seat.area += count - 1);
        }
        (at..at + count).map(|area| Seat { area, offset: 0 }).collect()
    }
}

/// The numbers after the verb. A move cannot tell them, since two cells may leave the same board.
fn pointed(typed: &str, one: &Move) -> Vec<u64> {
    let after_verb = verb(one.from().game()).and_then(|verb| typed.split_once(verb));
    let words = after_verb.into_iter().flat_map(|(_, numbers)| numbers.split_whitespace());
    words.map(|word| word.parse().ok()).collect::<Option<_>>().unwrap_or_default()
}

/// What a move leaves of a row of pins that is drawn. The pins that fell were after the first part.
struct Row {
    length: u64,
    /// From the left.
    parts: Vec<u64>,
}

impl Row {
    /// A move has its parts in no order, so `typed` tells it: `1 0 + 6` leaves the right end.
    fn after(one: &Move, typed: &str) -> Option<Self> {
        let is_row = internal::picture(one.from().game()) == Picture::Pins;
        let length = *room(one.from()).filter(|_| is_row)?.first()?;
        let left = one.to().map(|part| room(part)?.pop()).collect::<Option<Vec<_>>>()?;
        let in_order = typed.trim().split_once(' ').and_then(|(_, parts)| {
            parts.split('+').map(|part| part.trim().parse().ok()).collect::<Option<Vec<u64>>>()
        });
        let count = |parts: &[u64]| parts.iter().filter(|&&part| part > 0).count();
        let parts = in_order.filter(|own| count(own) == count(&left));
        Some(Self { length, parts: parts.unwrap_or(left) })
    }

    fn deed(&self, whole: Seat) -> Deed {
        Deed::Knock {
            after: whole.offset + self.parts.first().unwrap_or(&0),
            amount: self.length.saturating_sub(self.parts.iter().sum()),
            left: self.parts.iter().filter(|&&part| part > 0).map(u64::to_string).collect(),
        }
    }

    fn seats(&self, one: &Move, whole: Seat) -> Vec<Seat> {
        let offset = |at: usize| match at {
            0 => 0,
            _ => self.length.saturating_sub(self.parts[at..].iter().sum()),
        };
        let mut free = (0..self.parts.len()).collect_vec();
        let seat = |part: Component| {
            let fitting = free.iter().position(|&at| part.numbers()[0] == self.parts[at]);
            let offset = fitting.map_or(0, |fitting| offset(free.remove(fitting)));
            Seat { offset: whole.offset + offset, ..whole }
        };
        one.to().map(seat).collect()
    }
}
