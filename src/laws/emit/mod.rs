//! A proved law in other languages.

mod cpp;
mod dot;
mod python;
mod walnut;

use itertools::Itertools;

use super::ProvedLaw;
use crate::engines::prove::{Claim, Coding, Pattern};
use crate::error::{Error, Result};
use crate::language::Expression;
use crate::message;
use crate::positions::Play;

/// What [`Proof::emit`](crate::Proof::emit) writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A module with the function `lost`, and `value` if the values are proved.
    Python,
    /// The same functions, of `long long`, for GCC and Clang.
    Cpp,
    /// The automaton, for Graphviz.
    Dot,
    /// The rule, the law and the statements to check, for the theorem prover Walnut.
    Walnut,
}

/// How a function works out its result.
enum Way<'a> {
    Expression(&'a Expression),
    /// Whether the value is 0.
    Value,
    Period(&'a Pattern),
    Automaton(&'a Claim),
}

impl ProvedLaw {
    pub(crate) fn emit(&self, format: Format) -> Result<String> {
        let no_automaton = || {
            Error::too_large(message!(
                "the law is a period that is too long to be made an automaton"
            ))
        };
        match format {
            Format::Python => Ok(python::module(self)),
            Format::Cpp => Ok(cpp::functions(self)),
            Format::Dot => Ok(dot::graph(self, &self.drawing().ok_or_else(no_automaton)?)),
            Format::Walnut => walnut::commands(self, self.claim.as_ref().ok_or_else(no_automaton)?),
        }
    }

    /// For the value, if that is proved, and for who wins.
    fn ways(&self) -> (Option<Way<'_>>, Way<'_>) {
        let own = || match (&self.pattern, &self.claim) {
            (None, Some(claim)) => Way::Automaton(claim),
            (pattern, _) => {
                Way::Period(pattern.as_ref().expect("a law with no automaton has a period"))
            }
        };
        let value =
            self.gives_values().then(|| self.value.as_ref().map_or_else(own, Way::Expression));
        let lost = self.lost.as_ref().map(Way::Expression);
        let lost = lost.unwrap_or_else(|| if value.is_some() { Way::Value } else { own() });
        (value, lost)
    }

    /// Its names, unless one might be a word of another language, or a name that the code has itself.
    fn safe_names(&self) -> Vec<String> {
        let is_safe = |name: &String| {
            let mut letters = name.chars();
            letters.next().is_some_and(|first| first.is_ascii_lowercase())
                && letters.all(|own| own.is_ascii_digit())
                && !["j0", "j1", "y0", "y1"].contains(&name.as_str())
        };
        match self.names.iter().all(is_safe) {
            true => self.names.clone(),
            false => (1..=self.names.len()).map(|at| format!("x{at}")).collect(),
        }
    }

    /// Lines of comment that say what was proved.
    fn heading(&self, mark: &str) -> String {
        let is_misere =
            self.claim.as_ref().is_some_and(|claim| claim.coding == Coding::Lost(Play::Misere));
        let play = if is_misere { "misere play" } else { "normal play" };
        let mut lines = vec![format!("Proved by sprague for every position, in {play}.")];
        if let Some(rule) = &self.rule {
            // Nothing of the text may end the comment, or join the next line to it.
            let plain = |own: char| {
                if own.is_ascii_graphic() && !"\\\"?".contains(own) { own } else { ' ' }
            };
            let text =
                rule.source.text.split(['\n', '\r']).filter_map(|line| line.split('#').next());
            let text = text
                .flat_map(|line| line.split(';'))
                .map(|line| line.chars().map(plain).collect::<String>());
            lines.extend(
                text.filter(|line| !line.trim().is_empty())
                    .map(|line| format!("  {}", line.trim())),
            );
            lines.extend(rule.parameters.iter().map(|(name, value)| {
                format!("  with {} = {value}", String::from_iter(name.chars().map(plain)))
            }));
        }
        lines.iter().map(|line| format!("{mark} {line}\n")).join("")
    }
}

/// The rows of the table of `claim`, and whether each state accepts.
fn table(claim: &Claim, [open, close]: [char; 2]) -> (String, String) {
    let automaton = &claim.automaton;
    let rows = automaton
        .states()
        .map(|state| format!("    {open}{}{close},\n", automaton.row(state).iter().join(", ")));
    (
        rows.collect(),
        numbers(automaton.states().map(|state| u32::from(automaton.is_accepting(state)))),
    )
}

/// With commas, and a line break now and then.
fn numbers(all: impl Iterator<Item = u32>) -> String {
    all.chunks(24).into_iter().map(|mut line| line.join(", ")).join(",\n    ")
}
