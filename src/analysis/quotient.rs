//! The misère quotient of a heap game or of a position, and its elements by name.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::Table;
use crate::engines::{Builder, Candidate, Period};
use crate::error::{Error, Result};
use crate::games::{Game, Shape};
use crate::message;
use crate::numbers::Natural;
use crate::positions::Position;
use crate::sums::{Caches, QuotientSum};
use crate::text::abridged;

/// A commutative monoid that decides misère play of a game, or of all that a position can leave: each
/// component has an element, and a sum is lost exactly when its product is a losing one. It has passed the verifier, and is reduced.
///
/// Elements are numbered from 0, the identity, to below the order. A method panics on any other.
#[derive(Clone)]
pub struct Quotient {
    monoid: Arc<Candidate>,
    map: Vec<usize>,
    period: Option<Period>,
    names: ElementNames,
    /// By generator.
    meanings: Vec<String>,
    stopped: Option<Error>,
}

/// Writes an element as its least position, with a letter for each heap that brings new elements.
#[derive(Clone)]
pub(crate) struct ElementNames {
    monoid: Arc<Candidate>,
    /// In order: the index of such a heap, and its element.
    pub(crate) generators: Vec<(usize, usize)>,
}

impl ElementNames {
    pub(crate) fn new(monoid: &Arc<Candidate>) -> Self {
        let alone = |element| {
            Some((monoid.least_position(element).into_iter().exactly_one().ok()?, element))
        };
        Self {
            monoid: Arc::clone(monoid),
            generators: (0..monoid.order()).filter_map(alone).collect(),
        }
    }

    pub(crate) fn of(&self, element: usize) -> String {
        self.written(&self.monoid.least_position(element))
    }

    /// `heaps` are generators, the latest first.
    fn written(&self, heaps: &[usize]) -> String {
        let factor = |(count, heap): (usize, &usize)| {
            let letter = match self.generators.partition_point(|(other, _)| other < heap) {
                at @ 0..26 => char::from(b'a' + at as u8).to_string(),
                at => format!("({})", at + 1),
            };
            if count == 1 { letter } else { format!("{letter}^{count}") }
        };
        let name: String = heaps.iter().rev().dedup_with_count().map(factor).collect();
        if name.is_empty() { "1".to_owned() } else { name }
    }

    fn product(&self, heaps: &[usize]) -> usize {
        let element =
            |heap| self.generators[self.generators.partition_point(|(other, _)| other < heap)].1;
        heaps.iter().fold(0, |product, heap| self.monoid.times(product, element(heap)))
    }
}

impl Quotient {
    /// How many elements it has.
    pub fn order(&self) -> usize {
        self.monoid.order()
    }

    /// The product of two elements. O(1).
    pub fn product(&self, a: usize, b: usize) -> usize {
        assert!(a.max(b) < self.order(), "no such element");
        self.monoid.times(a, b)
    }

    /// Whether the player to move loses a sum whose product is `element`. O(1).
    pub fn is_losing(&self, element: usize) -> bool {
        self.monoid.is_losing(element)
    }

    /// The element of each heap from 0, as far as it is verified: it has at least heap 0. For a
    /// position it has that of each component, or none if it was [stopped](Quotient::stopped).
    pub fn map(&self) -> &[usize] {
        &self.map
    }

    /// The least period of the map, if one is proved. The quotient is then complete.
    pub fn period(&self) -> Option<&Period> {
        self.period.as_ref()
    }

    /// The limit that ended the work early, if one did.
    pub fn stopped(&self) -> Option<&Error> {
        self.stopped.as_ref()
    }

    /// The elements that the others are products of. Each is first met as one component.
    pub fn generators(&self) -> impl Iterator<Item = usize> {
        self.names.generators.iter().map(|&(_, element)| element)
    }

    /// For people: the component that each generator is first met as. That may be a part of a board,
    /// in a form that the notation does not read.
    pub fn meanings(&self) -> &[String] {
        &self.meanings
    }

    /// `element` as a product of the generators `a`, `b`, `c`, …, such as `ab^2`. O(that product).
    pub fn name(&self, element: usize) -> String {
        self.names.of(element)
    }

    /// Pairs of equal products, from which all others follow. O(order × generators) products.
    pub fn relations(&self) -> Vec<(String, String)> {
        let is_name =
            |heaps: &[usize]| self.monoid.least_position(self.names.product(heaps)) == heaps;
        let mut relations = Vec::new();
        for &(heap, generator) in &self.names.generators {
            let names =
                (0..self.order()).map(|element| (element, self.monoid.least_position(element)));
            for (element, name) in
                names.take_while(|(_, name)| name.first().is_none_or(|&last| last <= heap))
            {
                // It is needed if it is no name, although it is one without any one of its factors.
                let longer = [&[heap], &name[..]].concat();
                let without = |at: usize| [&longer[..at], &longer[at + 1..]].concat();
                if !is_name(&longer) && (1..longer.len()).all(|at| is_name(&without(at))) {
                    relations.push((
                        self.names.written(&longer),
                        self.name(self.product(element, generator)),
                    ));
                }
            }
        }
        relations
    }
}

/// Why `game` has no quotient by itself.
pub fn needs_position(game: &Game) -> Error {
    let name = abridged(game);
    Error::input(message!(
        "`{name}` is not a game on one heap, so its quotient is that of a position; give one",
        name
    ))
}

/// That of all that play can reach from `position`. `caches` must have loaded it.
pub(crate) fn quotient_of(position: &Position, caches: &mut Caches) -> Result<Quotient> {
    let sum = QuotientSum::new(position, caches);
    sum.check_size(&caches.budget)?;
    // The one in the caches may have gone further, and so be larger.
    let mut builder = sum.builder(caches);
    let covered = sum.cover(&mut builder, &mut caches.budget);
    let (monoid, names) = (Arc::clone(builder.monoid()), ElementNames::new(builder.monoid()));
    let meanings =
        names.generators.iter().map(|&(heap, _)| sum.show_heap(&builder, heap, caches)).collect();
    let map = if matches!(covered, Ok(None)) { sum.elements(&builder) } else { Vec::new() };
    builder.forget(&mut caches.budget);
    match covered {
        Ok(Some((index, component))) => {
            let cause =
                message!("play can return to a position, and only a game that ends has a quotient");
            Err(component.blame(index)(Error::input(cause)))
        }
        Err(error) if !error.is_limit() => Err(error),
        covered => {
            Ok(Quotient { monoid, map, period: None, names, meanings, stopped: covered.err() })
        }
    }
}

impl fmt::Debug for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Quotient");
        fields.field("order", &self.order()).field("period", &self.period).finish_non_exhaustive()
    }
}

impl Table {
    /// The misère quotient, whatever this table's play: heap by heap, until it is proved complete or
    /// heap `to` is reached. A limit is no error, but [ends it early](Quotient::stopped).
    ///
    /// A heap that brings no new element costs its moves. The others cost at least O(order²).
    ///
    /// # Errors
    ///
    /// Unless a position of the game is one heap, and each move leaves smaller ones.
    ///
    /// ```
    /// use sprague::{Limits, Play, Table};
    ///
    /// let quotient = Table::new(&"kayles".parse()?, Play::Misere, Limits::default())?.quotient(None)?;
    /// assert_eq!(quotient.order(), 40);
    /// assert_eq!(*quotient.period().unwrap().period(), 12);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn quotient(&mut self, to: Option<&Natural>) -> Result<Quotient> {
        self.caches.budget.start();
        // An earlier question may have gone further, and so found a larger quotient.
        let length = self.builder()?.0.length(0) as u64;
        if to.is_some_and(|to| to.saturated() < length.saturating_sub(1)) {
            self.caches.forget_quotients();
        }
        let (builder, budget) = self.builder()?;
        let stopped = match builder.cover(&[to.map_or(u64::MAX, Natural::saturated)], budget) {
            Err(error) if !error.is_limit() || builder.length(0) == 0 => return Err(error),
            covered => covered.err(),
        };
        let map =
            (0..builder.length(0) as u64).map(|heap| builder.small_element(0, heap)).collect();
        let (monoid, period) =
            (Arc::clone(builder.monoid()), builder.period(0).map(Period::of_repeats));
        let names = ElementNames::new(&monoid);
        let heaps = Vec::from_iter(names.generators.iter().map(|&(heap, _)| builder.heap(heap).1));
        let meanings = heaps.iter().map(|heap| format!("{} {heap}", self.game)).collect();
        Ok(Quotient { names, meanings, monoid, map, period, stopped })
    }

    pub(super) fn builder(&mut self) -> Result<(&mut Builder, &mut crate::schedule::Budget)> {
        if self.game.size() != Some(1) || self.game.shape() != Shape::Numbers {
            return Err(needs_position(&self.game));
        }
        let position = Position::new().with(&self.game, [0])?;
        self.caches.load(&position)?;
        let (joint, budget) =
            QuotientSum::with_heaps(&position, &self.caches, |_| true).joint(&mut self.caches);
        Ok((&mut joint.builder, budget))
    }
}
