//! The questions about a position.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyList;
use sprague::{Error, Move, Natural, Position};
use sprague_front::explanation::Explanation;
use sprague_front::play::best_move;
use sprague_front::request::{self, Answer, Request, SolveAnswer, play, saving};
use sprague_front::show::Style;

use crate::errors::{LimitError, VOICE, exception};
use crate::host::{Settings, Work};
use crate::known_rules::KnownRules;
use crate::moves::{self, MoveTuple, is_printable};
use crate::numbers::Int;
use crate::position::{Sum, Terms};
use crate::table::{Written, with_products};
use crate::watchdog;

const MAX_IDLE: usize = 4;
/// A script may define a new rule for every case.
const MAX_RULES: usize = 64;
/// Roughly what a small Python value takes, with its entry in a dict.
const OBJECT_BYTES: u64 = 400;

/// An answer, and the guessed laws that it rests on.
type Marked<T> = (T, Vec<String>);

/// The fields of a `Solution` in Python.
#[derive(IntoPyObject)]
struct Solved<'py> {
    outcome: &'static str,
    value: Option<Int>,
    count: Option<Int>,
    moves: Vec<MoveTuple<'py>>,
    unlisted: Option<String>,
    drawing_moves: Vec<MoveTuple<'py>>,
    cut: bool,
    laws: Vec<String>,
    text: String,
    explanation: Option<Explained>,
}

#[derive(IntoPyObject)]
struct Explained {
    rows: Vec<Row>,
    xor: Option<Int>,
    product: Option<String>,
    text: String,
    html: String,
}

#[derive(IntoPyObject)]
struct Row {
    index: usize,
    value: Option<Int>,
    element: Option<String>,
    remark: Option<String>,
}

/// A question takes an engine for itself, and a new one if none is idle. So no lock is held during
/// work, and neither another thread nor a rule that asks a question of its own ever waits.
#[pyclass(frozen, module = "sprague._native")]
pub(crate) struct Solver {
    pub(crate) settings: Settings,
    idle: Mutex<Vec<Engine>>,
    /// How often it has been cleared. An engine that was at work then does not come back.
    clearings: AtomicU64,
    nim: sprague::Game,
}

struct Engine {
    solver: sprague::Solver,
    rules: KnownRules,
    /// The threads of its sequences do not follow it through a fork.
    process: u32,
}

impl Solver {
    fn idle(&self) -> MutexGuard<'_, Vec<Engine>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn engine(&self) -> Engine {
        let (process, idle) = (std::process::id(), self.idle().pop());
        idle.filter(|engine| engine.process == process).unwrap_or_else(|| {
            let solver = sprague::Solver::new();
            let solver =
                if self.settings.trusts_guess { solver.trusting_guesses() } else { solver };
            Engine { solver, rules: KnownRules::default(), process }
        })
    }

    /// Asks `question` about the subject that `prepare` makes of the games of `terms`.
    pub(crate) fn ask_about<S: Sync, T: Send>(
        &self,
        py: Python,
        (terms, is_bounded): (&Terms, bool),
        prepare: impl FnOnce(&KnownRules) -> PyResult<S>,
        question: impl FnOnce(&mut sprague::Solver, &S) -> Result<T, Error> + Send,
    ) -> PyResult<(T, S)> {
        let (clearings, mut engine) = (self.clearings.load(Relaxed), self.engine());
        engine.rules.refresh(py, terms, self.settings.limits.time())?;
        let (subject, calls) = (prepare(&engine.rules)?, watchdog::calls());
        let calls_python = terms.iter().any(|(game, _)| game.get().is_function());
        let solver = &mut engine.solver;
        let answer = self.settings.run(py, Work { calls_python, is_bounded }, |limits| {
            solver.set_limits(limits);
            question(solver, &subject)
        });
        let (rules, objects) = engine.rules.kept(py);
        let is_refused = answer.as_ref().is_err_and(|error| error.is_instance_of::<LimitError>(py));
        let is_crowded = rules > MAX_RULES
            || objects as u64 * OBJECT_BYTES > self.settings.limits.memory()
            || is_refused && objects > 0;
        if !is_crowded && watchdog::calls() != calls {
            engine.rules.review(py, terms)?;
        }
        // Dropping an engine runs Python code, so it must not be done under the lock.
        if !is_crowded && clearings == self.clearings.load(Relaxed) && self.idle().len() < MAX_IDLE
        {
            self.idle().push(engine);
        }
        Ok((answer?, subject))
    }

    fn ask<T: Send>(
        &self,
        py: Python,
        (terms, misere): (&Terms, bool),
        question: impl FnOnce(&mut sprague::Solver, &Position) -> Result<T, Error> + Send,
    ) -> PyResult<(Marked<T>, Sum)> {
        let prepare = |rules: &KnownRules| {
            let mut sum = Sum::new(terms, rules)?;
            sum.position = sum.position.with_play(play(misere));
            Ok(sum)
        };
        self.ask_about(py, (terms, false), prepare, |solver, sum| {
            Ok((question(solver, &sum.position)?, solver.guessed_laws()))
        })
    }

    fn moves<'py>(
        &self,
        py: Python<'py>,
        sum: &Sum,
        list: &[Move],
    ) -> PyResult<Vec<MoveTuple<'py>>> {
        moves::tuples(py, sum, list, self.settings.limits.memory())
    }

    fn solved<'py>(
        &self,
        py: Python<'py>,
        answer: &SolveAnswer,
        sum: &Sum,
    ) -> PyResult<Solved<'py>> {
        let (solution, mut text) = (&answer.solution, Text(py, Vec::new()));
        let (moves, drawing_moves) =
            (self.moves(py, sum, &solution.moves)?, self.moves(py, sum, &solution.drawing_moves)?);
        if sum.position.components().all(is_printable) {
            answer.write_solution(VOICE, &mut text)?;
        }
        Ok(Solved {
            outcome: solution.outcome.as_str(),
            value: finite(solution.value.as_ref().ok()),
            count: solution.count.clone().ok().map(Int),
            moves,
            unlisted: solution.unlisted.as_ref().map(Error::to_string),
            drawing_moves,
            cut: solution.cut,
            laws: answer.laws().iter().map(ToString::to_string).collect(),
            text: String::from_utf8_lossy(&text.1).into_owned(),
            explanation: answer.explanation.as_ref().map(explained),
        })
    }

    /// Asks about a list of Nim heaps with no ado, if they are all machine words.
    fn ask_nim<T>(
        &self,
        heaps: &Bound<PyList>,
        question: fn(&mut sprague::Solver, &sprague::Game, &[u64]) -> Result<T, Error>,
    ) -> Option<T> {
        let mut words = Vec::with_capacity(heaps.len());
        for heap in heaps {
            words.push(heap.extract().ok()?);
        }
        question(&mut sprague::Solver::new(), &self.nim, &words).ok()
    }
}

fn explained(why: &Explanation) -> Explained {
    let rows = why.rows.iter().map(|row| Row {
        index: row.index,
        value: finite(row.value.as_ref()),
        element: why.element(row).map(str::to_owned),
        remark: row.remark.as_ref().map(ToString::to_string),
    });
    Explained {
        rows: rows.collect(),
        xor: why.xor.clone().map(Int),
        product: why.elements.as_ref().map(|all| all.product.clone()),
        text: why.text(Style::Plain),
        html: why.html(),
    }
}

fn finite(value: Option<&sprague::Value>) -> Option<Int> {
    value?.finite().cloned().map(Int)
}

/// Text that may be long in the making, and so heeds Ctrl-C.
struct Text<'py>(Python<'py>, Vec<u8>);

impl Write for Text<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.check_signals().map_err(io::Error::other)?;
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(settings: Settings) -> PyResult<Self> {
        let nim = "nim".parse().map_err(exception)?;
        Ok(Self { settings, idle: Mutex::default(), clearings: 0.into(), nim })
    }

    fn clear(&self) {
        self.clearings.fetch_add(1, Relaxed);
        let engines = std::mem::take(&mut *self.idle());
        drop(engines);
    }

    fn count_of_nim(&self, heaps: &Bound<PyList>) -> Option<Int> {
        self.ask_nim(heaps, sprague::Solver::count_heaps).map(Int)
    }

    fn winner_of_nim(&self, heaps: &Bound<PyList>) -> Option<&'static str> {
        self.ask_nim(heaps, sprague::Solver::outcome_of_heaps).map(|outcome| outcome.as_str())
    }

    fn winner(
        &self,
        py: Python,
        terms: Terms,
        misere: bool,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Marked<&'static str>> {
        let (answer, _) = self.ask(py, (&terms, misere), |solver, position| {
            saving((position, checkpoint.as_deref()), solver, |solver| {
                Ok(solver.outcome(position)?.as_str())
            })
        })?;
        Ok(answer)
    }

    fn value(
        &self,
        py: Python,
        terms: Terms,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Marked<Option<Int>>> {
        let request = request::Value { trust_guess: self.settings.trusts_guess };
        let ((answer, laws), _) = self.ask(py, (&terms, false), |solver, position| {
            saving((position, checkpoint.as_deref()), solver, |solver| {
                request.answer(position, solver)
            })
        })?;
        Ok((answer.value.map(|value| Int(value.0)), laws))
    }

    fn quotient(&self, py: Python, terms: Terms) -> PyResult<(Written, Vec<u8>)> {
        let ((answer, _), _) = self.ask(py, (&terms, true), |solver, position| {
            request::QuotientOfPosition {}.answer(position, solver)
        })?;
        with_products(answer)
    }

    fn count(&self, py: Python, terms: Terms, misere: bool) -> PyResult<Marked<Int>> {
        Ok(self.ask(py, (&terms, misere), |solver, position| solver.count(position).map(Int))?.0)
    }

    fn winning_moves<'py>(
        &self,
        py: Python<'py>,
        terms: Terms,
        misere: bool,
        most: usize,
    ) -> PyResult<Marked<Vec<MoveTuple<'py>>>> {
        let ((moves, laws), sum) = self
            .ask(py, (&terms, misere), |solver, position| solver.winning_moves(position, most))?;
        Ok((self.moves(py, &sum, &moves)?, laws))
    }

    fn legal_moves<'py>(
        &self,
        py: Python<'py>,
        terms: Terms,
        most: usize,
    ) -> PyResult<Vec<MoveTuple<'py>>> {
        let ((moves, _), sum) =
            self.ask(py, (&terms, false), |solver, position| solver.some_moves(position, most))?;
        self.moves(py, &sum, &moves)
    }

    /// `terms` are one component, and the parts that it is to leave.
    fn find_move<'py>(&self, py: Python<'py>, terms: Terms) -> PyResult<Option<MoveTuple<'py>>> {
        let ((found, _), sum) = self.ask(py, (&terms, false), |solver, position| {
            let mut parts = position.components().skip(1);
            let parts = parts.try_fold(Position::new(), |parts, part| {
                parts.with(part.game(), part.numbers().iter().map(Natural::clone))
            });
            solver.find_move(position, 0, &parts?)
        })?;
        Ok(self.moves(py, &sum, found.as_slice())?.pop())
    }

    fn best_move<'py>(
        &self,
        py: Python<'py>,
        terms: Terms,
        misere: bool,
    ) -> PyResult<Marked<Vec<MoveTuple<'py>>>> {
        let (((_, best), laws), sum) =
            self.ask(py, (&terms, misere), |solver, position| best_move(position, solver))?;
        Ok((self.moves(py, &sum, best.as_slice())?, laws))
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        terms: Terms,
        misere: bool,
        most: u64,
        explain: bool,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Solved<'py>> {
        let (max_moves, trust_guess) = (Natural::from(most).into(), self.settings.trusts_guess);
        let request = request::Solve { misere, explain, max_moves, trust_guess };
        let ((answer, _), sum) = self.ask(py, (&terms, misere), |solver, position| {
            saving((position, checkpoint.as_deref()), solver, |solver| {
                request.answer(position, solver)
            })
        })?;
        self.solved(py, &answer, &sum)
    }
}
