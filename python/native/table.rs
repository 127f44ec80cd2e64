//! The questions about a game as a whole.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyList, PyTuple};
use sprague::{Entry, Error, ErrorKind, Format, Natural, Outcome, Shape, message};
use sprague_front::failure::Failure;
use sprague_front::request::{self, Answer, NamedGame, Number, Request, play};
use sprague_front::table::{Sheet, plot, refuse_wide};

use crate::errors::{InputError, LimitError, VOICE, carried};
use crate::game::Game;
use crate::known_rules::KnownRules;
use crate::numbers::{Int, natural};
use crate::objects::FIRST_OBJECT;
use crate::solver::Solver;

/// A question to a solver about one game.
#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct GameQuestion {
    solver: Py<Solver>,
    game: Py<Game>,
    misere: bool,
    checkpoint: Option<PathBuf>,
}

/// An answer on its way to Python.
#[derive(IntoPyObject)]
pub(crate) struct Written {
    /// As `--json` prints it.
    json: String,
    text: String,
    laws: Vec<String>,
}

impl Written {
    fn of(answer: &impl Answer) -> PyResult<Self> {
        let mut text = Vec::new();
        answer.write(VOICE, &mut text)?;
        let json = serde_json::to_string(answer)
            .map_err(|error| InputError::new_err(error.to_string()))?;
        Ok(Self {
            json,
            text: String::from_utf8_lossy(&text).into_owned(),
            laws: answer.laws().iter().map(ToString::to_string).collect(),
        })
    }
}

/// The name of a language, whether a law could be put in it, and that text or the reason.
type Form = (&'static str, bool, String);

/// An entry on its way to Python: an int, None if that is infinite, who wins, or a word for no position.
#[derive(IntoPyObject)]
enum Cell {
    Value(Option<Int>),
    Outcome(&'static str),
}

/// The entries of a table, row by row.
#[derive(IntoPyObject)]
enum Cells<'py> {
    /// Of 64-bit ints, or in misère play of one byte each: first, second, draw, no position.
    Packed(Bound<'py, PyByteArray>),
    Listed(Bound<'py, PyList>),
}

impl From<Entry> for Cell {
    fn from(entry: Entry) -> Self {
        match entry {
            Entry::Outcome(outcome) => Self::Outcome(outcome.as_str()),
            Entry::Value(value) => Self::Value(value.finite().cloned().map(Int)),
        }
    }
}

impl From<Option<Entry>> for Cell {
    fn from(entry: Option<Entry>) -> Self {
        entry.map_or(Self::Outcome("none"), Self::from)
    }
}

impl GameQuestion {
    fn about_game<T: Send>(
        &self,
        py: Python,
        is_bounded: bool,
        question: impl FnOnce(&mut sprague::Solver, &NamedGame) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let game = self.game.bind(py);
        let prepare = |rules: &KnownRules| {
            let game = rules.playable(game).game.clone();
            Ok(NamedGame {
                name: game.name().to_owned(),
                game,
                checkpoint: self.checkpoint.clone(),
            })
        };
        let terms = vec![(game.clone(), PyTuple::empty(py))];
        Ok(self.solver.get().ask_about(py, (&terms, is_bounded), prepare, question)?.0)
    }

    fn ask<R>(&self, py: Python, request: R) -> PyResult<R::Answer>
    where
        R: Request<Subject = NamedGame, Answer: Send> + Sync,
    {
        self.about_game(py, request.has_length(), |solver, game| request.answer(game, solver))
    }

    /// For the entries of a table, which are too many for an answer's JSON.
    fn with_table<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut sprague::Table, &sprague::Game) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        self.about_game(py, true, |solver, subject| {
            subject.with_table(play(self.misere), solver, |table| work(table, &subject.game))
        })
    }

    fn last(&self, to: &Bound<PyAny>) -> PyResult<Natural> {
        let to = natural(to, "`to`")?;
        if self.game.get().is_function() && to >= FIRST_OBJECT.into() {
            return Err(LimitError::new_err("a table of a Python rule must end below 2**63"));
        }
        Ok(to)
    }

    fn optional_last(&self, to: Option<&Bound<PyAny>>) -> PyResult<Option<Number>> {
        to.map(|to| self.last(to).map(Number::from)).transpose()
    }

    fn range(&self, start: &Bound<PyAny>, to: &Bound<PyAny>) -> PyResult<RangeInclusive<Natural>> {
        Ok(natural(start, "`start`")?..=self.last(to)?)
    }

    /// `each` of every entry, where that takes `bytes`.
    fn collect<T>(
        &self,
        table: &mut sprague::Table,
        range: RangeInclusive<Natural>,
        (each, bytes): (fn(Option<Entry>) -> T, u64),
    ) -> Result<Vec<T>, Error> {
        self.check_memory(table, &range, bytes)?;
        table.cells(range)?.map(|entry| entry.map(each)).collect()
    }

    /// Checks that the entries of `range` fit, where each takes `bytes`.
    fn check_memory(
        &self,
        table: &sprague::Table,
        range: &RangeInclusive<Natural>,
        bytes: u64,
    ) -> Result<(), Error> {
        refuse_wide(table)?;
        let side = range.end().max(range.start()) - range.start() + 1;
        let needed = if table.is_grid() { &side * &side } else { side } * bytes;
        let memory = self.solver.get().settings.limits.memory();
        if needed > memory.into() {
            return Err(Failure::out_of_memory(message!("the table"), memory).into_error());
        }
        Ok(())
    }
}

/// What an entry of `range` takes in a list of Python values, and on its way there. It may be as
/// long as its heap.
fn entry_bytes(range: &RangeInclusive<Natural>) -> u64 {
    100 + range.end().bit_len() as u64 / 4
}

fn outcome_code(entry: Option<Entry>) -> u8 {
    match entry {
        Some(Entry::Outcome(Outcome::First)) => 0,
        Some(Entry::Outcome(Outcome::Second)) => 1,
        Some(_) => 2,
        None => 3,
    }
}

#[pymethods]
impl GameQuestion {
    #[new]
    fn new(solver: Py<Solver>, game: Py<Game>, misere: bool, checkpoint: Option<PathBuf>) -> Self {
        Self { solver, game, misere, checkpoint }
    }

    #[getter]
    fn is_grid(&self, py: Python) -> bool {
        let game = &KnownRules::default().playable(self.game.bind(py)).game;
        game.size() == Some(2) || game.shape() == Shape::Cells
    }

    fn entries<'py>(&self, start: &Bound<'py, PyAny>, to: &Bound<PyAny>) -> PyResult<Cells<'py>> {
        let (py, range) = (start.py(), self.range(start, to)?);
        if self.misere {
            // NumPy takes 24 bytes for each word.
            let codes =
                self.with_table(py, |table, _| self.collect(table, range, (outcome_code, 25)))?;
            return Ok(Cells::Packed(PyByteArray::new(py, &codes)));
        }
        let values = self.with_table(py, |table, _| {
            match refuse_wide(table).and_then(|()| table.values(range.clone())) {
                Ok(values) if values.iter().all(|&value| i64::try_from(value).is_ok()) => {
                    Ok(Ok(values))
                }
                Err(error) if error.kind() != ErrorKind::Input || carried(&error).is_some() => {
                    Err(error)
                }
                // A value is infinite or huge, or a position does not exist. What has been solved is still known.
                _ => self.collect(table, range.clone(), (Cell::from, entry_bytes(&range))).map(Err),
            }
        })?;
        match values {
            Err(cells) => PyList::new(py, cells).map(Cells::Listed),
            Ok(values) => PyByteArray::new_with(py, 8 * values.len(), |bytes| {
                for (cell, value) in bytes.chunks_exact_mut(8).zip(&values) {
                    cell.copy_from_slice(&value.to_ne_bytes());
                }
                Ok(())
            })
            .map(Cells::Packed)
            .map_err(|_| LimitError::new_err("the table needs more memory than there is")),
        }
    }

    fn genera(&self, start: &Bound<PyAny>, to: &Bound<PyAny>) -> PyResult<Vec<String>> {
        let range = self.range(start, to)?;
        self.with_table(to.py(), |table, _| {
            // NumPy takes four bytes for each character.
            self.check_memory(table, &range, 3 * entry_bytes(&range))?;
            table.genera(range)?.map(|genus| Ok(genus?.to_string())).collect()
        })
    }

    fn summary(
        &self,
        start: &Bound<PyAny>,
        to: &Bound<PyAny>,
    ) -> PyResult<(Cell, Int, Int, Int, Int)> {
        let range = self.range(start, to)?;
        let found = self.with_table(to.py(), |table, _| table.summary(range))?;
        Ok((
            found.last.into(),
            Int(found.max),
            Int(found.sum),
            Int(found.losing),
            Int(found.endless),
        ))
    }

    fn positions(
        &self,
        start: &Bound<PyAny>,
        to: &Bound<PyAny>,
        value: Option<&Bound<PyAny>>,
        sorted: bool,
    ) -> PyResult<Vec<Vec<Int>>> {
        let (range, memory) = (self.range(start, to)?, self.solver.get().settings.limits.memory());
        let value = value.map(|value| natural(value, "`value`")).transpose()?;
        self.with_table(start.py(), |table, _| {
            let (most, mut all) =
                (memory / (2 * entry_bytes(&range) * table.width() as u64), Vec::new());
            for numbers in table.list(range, value, sorted)? {
                if all.len() as u64 == most {
                    return Err(Failure::out_of_memory(message!("the list"), memory).into_error());
                }
                all.push(numbers?.into_iter().map(Int).collect());
            }
            Ok(all)
        })
    }

    /// As SVG and as PNG.
    fn plot(&self, start: &Bound<PyAny>, to: &Bound<PyAny>) -> PyResult<(String, Vec<u8>)> {
        let range = self.range(start, to)?;
        let drawing = self.with_table(to.py(), |table, game| {
            plot::draw(&Sheet { game, range, misere: self.misere, is_grid: table.is_grid() }, table)
        })?;
        Ok((plot::svg(&drawing), plot::png(&drawing)?))
    }

    fn quotient(&self, py: Python, to: Option<&Bound<PyAny>>) -> PyResult<(Written, Vec<u8>)> {
        with_products(self.ask(py, request::Quotient { to: self.optional_last(to)? })?)
    }

    fn period(&self, py: Python, to: Option<&Bound<PyAny>>) -> PyResult<Written> {
        Written::of(&self.ask(py, request::Period { to: self.optional_last(to)? })?)
    }

    fn guess(&self, py: Python, to: Option<&Bound<PyAny>>) -> PyResult<Written> {
        Written::of(&self.ask(py, request::Guess { to: self.optional_last(to)? })?)
    }

    /// With each of its other forms, or why there is none.
    fn prove(
        &self,
        py: Python,
        lost: Option<String>,
        value: Option<String>,
    ) -> PyResult<(Written, Vec<Form>)> {
        let answer =
            self.ask(py, request::Prove { lost, value, misere: self.misere, emit: None })?;
        let formats = [
            ("python", Format::Python),
            ("cpp", Format::Cpp),
            ("dot", Format::Dot),
            ("walnut", Format::Walnut),
        ];
        let form = |(name, format)| match answer.proof.emit(format) {
            Ok(text) => (name, true, text),
            Err(error) => (name, false, error.to_string()),
        };
        Ok((Written::of(&answer)?, formats.map(form).to_vec()))
    }

    fn tally(
        &self,
        heaps: &Bound<PyAny>,
        start: &Bound<PyAny>,
        to: &Bound<PyAny>,
        sorted: bool,
        modulus: Option<&Bound<PyAny>>,
        formulas: (Option<String>, Option<String>),
    ) -> PyResult<Written> {
        let request = request::Tally {
            heaps: natural(heaps, "`heaps`")?.into(),
            from: natural(start, "`start`")?.into(),
            to: self.last(to)?.into(),
            sorted,
            modulus: modulus
                .map(|modulus| natural(modulus, "`mod`"))
                .transpose()?
                .map(Number::from),
            condition: formulas.0,
            sum: formulas.1,
            explain: true,
            misere: self.misere,
            trust_guess: self.solver.get().settings.trusts_guess,
        };
        Written::of(&self.ask(to.py(), request)?)
    }
}

/// A quotient, and apart from it its products, two bytes each.
pub(crate) fn with_products(mut answer: request::QuotientAnswer) -> PyResult<(Written, Vec<u8>)> {
    let mut products = Vec::new();
    if let Some(quotient) = answer.product.take() {
        for a in 0..quotient.order() {
            products.extend(
                (0..quotient.order()).flat_map(|b| (quotient.product(a, b) as u16).to_le_bytes()),
            );
        }
    }
    Ok((Written::of(&answer)?, products))
}
