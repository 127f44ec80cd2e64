//! The rule and its law as commands of Walnut, each of whose statements must be TRUE.

mod formula;

use itertools::Itertools;

use crate::automata::{Automaton, Numeration};
use crate::engines::prove::{Claim, Coding, TABLED_VALUES};
use crate::error::{Error, Result};
use crate::language::{Expression, Int, Line, Linear, Operator, Rule};
use crate::laws::ProvedLaw;
use crate::message;
use crate::positions::Play;
use formula::Formula;

/// Walnut orders the arguments of a definition by their names.
const MOST_NUMBERS: usize = 9;

struct Writer<'a> {
    rule: &'a Rule,
    claim: &'a Claim,
    /// The variables of a position, and of a part that a move leaves.
    position: Vec<String>,
    part: Vec<String>,
}

pub(super) fn commands(law: &ProvedLaw, claim: &Claim) -> Result<String> {
    let system = match claim.automaton.numeration() {
        Numeration::Base(base) => format!("lsd_{base}"),
        Numeration::ZECKENDORF => "lsd_fib".to_owned(),
        Numeration::Metallic(_) => {
            return Err(Error::too_large(message!(
                "Walnut has no name for the numeration of this law"
            )));
        }
    };
    let variables = |letter| (1..=law.names.len()).map(|at| format!("{letter}{at}")).collect();
    let rule = law.rule.as_deref().filter(|rule| rule.size() <= MOST_NUMBERS);
    let writer =
        rule.map(|rule| Writer { rule, claim, position: variables('x'), part: variables('y') });
    let statements = writer
        .zip(law.measures.as_ref())
        .and_then(|(writer, measures)| writer.statements(law, measures));
    let statements = statements.ok_or_else(|| {
        Error::too_large(message!("the rule has a part that cannot be written for Walnut"))
    })?;
    let mut lines = helpers(
        &statements.iter().map(|(.., formula)| formula).join(" "),
        &system,
        claim.automaton.numeration(),
    );
    lines.extend(
        statements.iter().map(|(about, command, formula)| {
            format!("# {about}\n{command} \"?{system} {formula}\":")
        }),
    );
    Ok(format!(
        "{}# Save this as \"Command Files/proof.txt\" of Walnut. The automaton of the law is on its last lines:\n\
         #   sed -n 's/^#| //p' \"Command Files/proof.txt\" > \"Automata Library/law.txt\"\n\
         # Then \"load proof.txt;\" must find each \"eval\" TRUE.\n\n{}\n\n{}",
        law.heading("#").replace('"', ""),
        lines.join("\n\n"),
        automaton_file(&claim.automaton, &system)
            .iter()
            .map(|line| format!("#| {line}\n"))
            .join("")
    ))
}

/// Those that `formulas` call.
fn helpers(formulas: &str, system: &str, numeration: Numeration) -> Vec<String> {
    let called = formulas.split('$').skip(1).filter_map(|rest| rest.split('(').next()).unique();
    let helper = |name: &str| {
        let (tracks, words) = if let Some(digits) = name.strip_prefix("bits") {
            let symbols = digits
                .chars()
                .enumerate()
                .map(|(pair, own)| format!("[{},{},{own}]", pair / 2, pair % 2));
            (3, format!("({})*", symbols.format("|")))
        } else if name == "mask" {
            (1, "1*0*".to_owned())
        } else if name == "xor" {
            let word = |at: u64| {
                let all = [
                    at % TABLED_VALUES,
                    at / TABLED_VALUES,
                    (at % TABLED_VALUES) ^ (at / TABLED_VALUES),
                ];
                let digits = all.map(|own| numeration.digits(&own.into()));
                let symbol = |place| {
                    format!("[{}]", digits.iter().map(|own| own.get(place).unwrap_or(&0)).join(","))
                };
                (0..digits.iter().map(Vec::len).max().unwrap_or(0)).map(symbol).join("")
                    + "[0,0,0]*"
            };
            (3, (0..TABLED_VALUES * TABLED_VALUES).map(word).join("|"))
        } else {
            (1, format!("({})*10*", "0".repeat(name.strip_prefix("single")?.parse().ok()?)))
        };
        Some(format!("reg {name} {} \"{words}\":", vec![system; tracks].join(" ")))
    };
    called.filter_map(helper).collect()
}

fn automaton_file(automaton: &Automaton, system: &str) -> Vec<String> {
    let (mut lines, dead) =
        (vec![vec![system; automaton.tracks().len()].join(" ")], automaton.sink(false));
    for state in automaton.states() {
        lines.push(format!("{state} {}", u8::from(automaton.is_accepting(state))));
        let live = automaton.row(state).iter().enumerate().filter(|(_, to)| Some(**to) != dead);
        lines.extend(live.map(|(symbol, to)| {
            format!("{} -> {to}", automaton.alphabet().digits(symbol).join(" "))
        }));
    }
    lines
}

impl Writer<'_> {
    /// One about a position and `more` variables, with the sums of the first and of the second.
    fn formula(&self, more: &[String]) -> (Formula, Vec<Linear>, Vec<Linear>) {
        let (variables, size) = ([&self.position, more].concat(), self.rule.size());
        let [own, others] =
            [0..size, size..variables.len()].map(|slots| slots.map(Linear::name).collect());
        (Formula::new(self.claim.automaton.numeration(), variables), own, others)
    }

    /// Each is what it is about, a command, and a formula.
    fn statements(
        &self,
        law: &ProvedLaw,
        measures: &[Expression],
    ) -> Option<Vec<(&'static str, &'static str, String)>> {
        let (x, y) = (self.position.join(","), self.part.join(","));
        // A definition must name each of its variables.
        let all = |names: &[String]| names.iter().map(|name| format!("{name}>=0")).join(" & ");
        let (mut exists, names, _) = self.formula(&[]);
        self.rule.conditions.iter().try_for_each(|own| exists.assert(own, true, &names))?;
        let lines: Vec<Line> = self.rule.lines.iter().map(Line::unrolled).collect::<Option<_>>()?;
        let each_line = |own: &dyn Fn(&Line) -> Option<String>| {
            Some(lines.iter().map(own).collect::<Option<Vec<_>>>()?.join("\n  | "))
        };
        let mut statements = vec![
            (
                "The positions that there are.",
                "def exists",
                format!("{} & {}", all(&self.position), exists.text()),
            ),
            (
                "A move from x leaves y, or a sum that has y.",
                "def leaves",
                format!(
                    "$exists({x}) & $exists({y}) & (\n  {})",
                    each_line(&|line| self.leaves(line))?
                ),
            ),
            (
                "Play ends.",
                "eval ends",
                format!("A{x},{y} $leaves({x},{y}) => {}", self.falls(measures)?),
            ),
        ];
        let code = |name: &str| {
            if self.claim.coding == Coding::Unary {
                format!(" & $mask({name})")
            } else {
                String::new()
            }
        };
        if let Coding::Lost(play) = self.claim.coding {
            let movable = if play == Play::Misere {
                format!(" & (E{y} $leaves({x},{y}))")
            } else {
                String::new()
            };
            let equation = format!(
                "A{x} $law({x}) <=> ($exists({x}){movable} & ~(E{y} $leaves({x},{y}) & $law({y})))"
            );
            statements.push((
                "The law accepts just the positions with no move to one that it accepts.",
                "eval lost",
                equation,
            ));
        } else {
            let reaches =
                format!("$exists({x}) & z>=0 & (\n  {})", each_line(&|line| self.reaches(line))?);
            let equation = format!(
                "A{x},z $law({x},z) <=> ($exists({x}){} & (~$reaches({x},z)) & (Aw (w<z{}) => $reaches({x},w)))",
                code("z"),
                code("w")
            );
            statements.push((
                "By the law, a move from x reaches the value z.",
                "def reaches",
                reaches,
            ));
            statements.push((
                "The law gives each position the least value that no move reaches.",
                "eval values",
                equation,
            ));
        }
        let (mut lost, names, _) = self.formula(&[]);
        if law.lost.as_ref().and_then(|own| lost.assert(own, true, &names)).is_some() {
            let by_law = if self.claim.coding.gives_values() {
                format!("(Ez z=0 & $law({x},z))")
            } else {
                format!("$law({x})")
            };
            let same = format!("A{x} $exists({x}) => ({by_law} <=> {})", lost.text());
            statements.push((
                "The short expression of who wins says the same.",
                "eval short_lost",
                same,
            ));
        }
        let (mut value, names, _) = self.formula(&[]);
        if let Some(own) = law
            .value
            .as_ref()
            .filter(|_| self.claim.coding == Coding::Value)
            .and_then(|own| value.term(own, &names))
        {
            value.call("law", &[names, vec![own]].concat());
            let same = format!("A{x} $exists({x}) => {}", value.text());
            statements.push((
                "The short expression of the value says the same.",
                "eval short_value",
                same,
            ));
        }
        Some(statements)
    }

    /// Says that `line` has a move, and gives the numbers and the copies of each part that it leaves.
    fn parts(
        &self,
        line: &Line,
        formula: &mut Formula,
        mut names: Vec<Linear>,
    ) -> Option<Vec<(Vec<Linear>, Linear)>> {
        let (zero, one) = (Linear::number(Int::ZERO), Linear::number(Int::ONE));
        names.resize(self.rule.slots, zero.clone());
        line.clauses.iter().try_for_each(|clause| formula.clause(clause, &mut names))?;
        let mut parts = Vec::new();
        for part in &line.parts {
            let numbers: Vec<_> =
                part.numbers.iter().map(|own| formula.term(own, &names)).collect::<Option<_>>()?;
            let copies =
                part.copies.as_ref().map_or(Some(one.clone()), |own| formula.term(own, &names))?;
            if copies == one {
                formula.call("exists", &numbers);
            } else {
                formula.either(["=", ">"], |inner, sign| {
                    inner.require(&copies, sign, &zero);
                    (sign == ">").then(|| inner.call("exists", &numbers));
                    Some(())
                })?;
            }
            parts.push((numbers, copies));
        }
        Some(parts)
    }

    fn leaves(&self, line: &Line) -> Option<String> {
        let (mut formula, names, left) = self.formula(&self.part);
        let parts = self.parts(line, &mut formula, names)?;
        if parts.is_empty() {
            return Some("0=1".to_owned());
        }
        formula.either(parts, |inner, (numbers, copies)| {
            left.iter().zip(&numbers).for_each(|(left, own)| inner.require(left, "=", own));
            if copies != Linear::number(Int::ONE) {
                inner.require(&copies, ">", &Linear::number(Int::ZERO));
            }
            Some(())
        })?;
        Some(formula.text())
    }

    fn reaches(&self, line: &Line) -> Option<String> {
        let (mut formula, names, value) = self.formula(&["z".to_owned()]);
        let (zero, mut total) = (Linear::number(Int::ZERO), None);
        for (numbers, copies) in self.parts(line, &mut formula, names)? {
            let own = formula.natural();
            let numbers = [numbers, vec![own.clone()]].concat();
            if copies == Linear::number(Int::ONE) {
                formula.call("law", &numbers);
            } else {
                let parity =
                    formula.binary(Operator::Modulo, copies, Linear::number(Int::Small(2)))?;
                formula.either(["=", ">"], |inner, sign| {
                    inner.require(&parity, sign, &zero);
                    if sign == ">" {
                        inner.call("law", &numbers)
                    } else {
                        inner.require(&own, "=", &zero)
                    }
                    Some(())
                })?;
            }
            total = Some(match total {
                None => own,
                Some(before) => {
                    let (sum, is_binary) = (
                        formula.natural(),
                        self.claim.automaton.numeration() == Numeration::BINARY,
                    );
                    formula.call(
                        if is_binary { "bits0110" } else { "xor" },
                        &[before, own, sum.clone()],
                    );
                    sum
                }
            });
        }
        formula.require(&value[0], "=", &total.unwrap_or(zero));
        Some(formula.text())
    }

    /// That y is lower than x in the first of `measures` where they differ. None is ever negative.
    fn falls(&self, measures: &[Expression]) -> Option<String> {
        let (mut formula, position, part) = self.formula(&self.part);
        if measures.is_empty() {
            return Some("0=1".to_owned());
        }
        formula.either(0..measures.len(), |inner, last| {
            for (at, measure) in measures[..=last].iter().enumerate() {
                let (before, after) =
                    (inner.term(measure, &position)?, inner.term(measure, &part)?);
                inner.require(&after, if at == last { "<" } else { "=" }, &before);
            }
            Some(())
        })?;
        Some(formula.text())
    }
}
