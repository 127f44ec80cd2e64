//! Positions, between their Python form and the solver's.

use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use sprague::{Component, Position, RuleText, message};
use sprague_front::failure::input_error;
use sprague_front::loader::{FileGame, Files, Loader};
use sprague_front::text::fold_notation;

use crate::errors::{carry, exception_of};
use crate::game::{Game, Playable, formula_text};
use crate::known_rules::KnownRules;

/// Each game of a position, with its components.
pub(crate) type Terms<'py> = Vec<(Bound<'py, Game>, Bound<'py, PyTuple>)>;

/// A position, and what it takes to turn its parts back into Python values.
pub(crate) struct Sum {
    pub(crate) position: Position,
    /// For each term, how many components there are up to its end, and its game.
    terms: Vec<(usize, Arc<Playable>)>,
}

impl Sum {
    pub(crate) fn new(terms: &Terms, rules: &KnownRules) -> PyResult<Self> {
        let (mut sum, mut end) = (Self { position: Position::new(), terms: Vec::new() }, 0);
        for (game, components) in terms {
            let playable = rules.playable(game);
            sum.position = playable.add_components(sum.position, components)?;
            end += components.len();
            sum.terms.push((end, playable));
        }
        Ok(sum)
    }

    /// The number and the game of the term that has component `index`.
    pub(crate) fn term_of(&self, index: usize) -> (usize, &Playable) {
        let term = self.terms.partition_point(|(end, _)| *end <= index);
        (term, &self.terms[term].1)
    }
}

/// A Python function that gives the game of a name, and what it has raised.
struct Load<'a, 'py>(&'a Bound<'py, PyAny>, Option<PyErr>);

impl Files for Load<'_, '_> {
    fn formula(&mut self, path: Option<&str>) -> Result<RuleText, sprague::Error> {
        let no_text = || {
            input_error(message!(
                "the game `rule` has no text here; call what `sprague.rule` gives"
            ))
        };
        let path = path.ok_or_else(no_text)?;
        RuleText::new(path, &formula_text(path)?)
    }

    fn load(&mut self, word: &str, _: FileGame) -> Result<sprague::Game, sprague::Error> {
        let py = self.0.py();
        let load =
            || Ok(self.0.call1((word,))?.cast::<Game>()?.get().playable(py, Duration::MAX).game);
        load().map_err(|error: PyErr| carry(py, self.1.insert(error).clone_ref(py)))
    }
}

/// The terms of a position in the notation, each as the name of its game and its components.
/// `load` gives the game of a name that refers to a file.
#[pyfunction]
pub(crate) fn parse<'py>(
    text: &str,
    load: &Bound<'py, PyAny>,
) -> PyResult<Vec<(Bound<'py, PyString>, Bound<'py, PyTuple>)>> {
    let (py, mut loader) = (load.py(), Loader::new(Load(load, None)));
    let position = loader.position(&fold_notation(text), "<position>");
    let position = position
        .map_err(|failure| loader.files.1.take().unwrap_or_else(|| exception_of(failure)))?;
    let components: Vec<_> = position.components().collect();
    let term = |run: &[Component]| {
        let playable = Playable::in_words(run[0].game().clone());
        Ok((PyString::new(py, playable.game.name()), playable.components(py, run.iter().copied())?))
    };
    components.chunk_by(|a, b| a.game() == b.game()).map(term).collect()
}

/// A position in the notation.
#[pyfunction]
pub(crate) fn write(terms: Terms) -> PyResult<String> {
    Ok(Sum::new(&terms, &KnownRules::default())?.position.to_string())
}
