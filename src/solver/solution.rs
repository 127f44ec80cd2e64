use std::fmt;

use super::Move;
use crate::engines::Outcome;
use crate::numbers::{Error, Natural};

/// The Grundy value of a position in normal play.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// In any sum, the position acts as a Nim heap of this size.
    Finite(Natural),
    /// Because of cycles, it acts as no Nim heap.
    Infinite,
}

impl Value {
    /// The number, if the value is finite.
    pub fn finite(&self) -> Option<&Natural> {
        match self {
            Self::Finite(value) => Some(value),
            Self::Infinite => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(value) => value.fmt(f),
            Self::Infinite => f.pad("infinite"),
        }
    }
}

/// All that [`Solver::solve`](crate::Solver::solve) could find out about a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// Who wins.
    pub outcome: Outcome,
    /// The Grundy value, or why it is not given.
    pub value: Result<Value, Error>,
    /// The number of winning moves, or why it is not given.
    pub count: Result<Natural, Error>,
    /// Winning moves, in the order of [`Solver::winning_moves`](crate::Solver::winning_moves).
    /// If the count is not given, some may be missing.
    pub moves: Vec<Move>,
    /// In a draw, moves that hold it.
    pub drawing_moves: Vec<Move>,
}
