use std::io::{self, Write};

use itertools::Itertools;
use serde::{Deserialize, Serialize, Serializer};
use sprague::{Error, Play, Position, Shape, Solver, internal};

use super::{Answer, Decimal, NamedGame, Number, Request, Voice};
use crate::show::{abridge, wrap};

/// The rows of heaps in the text have this many, unless the period is a better length.
const ROW: usize = 10;
const MOST_COMPONENTS: usize = 20;

const EXAMPLES: &str = "\
Examples:
  sprague quotient kayles
  sprague quotient 0.07 --to 24 --json
  sprague quotient notakto 3x3";

/// Compute the misère quotient of a game on heaps, or of any position
#[derive(clap::Args, Deserialize)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct Quotient {
    /// Stop at heap N of a game [default: once it is proved complete, or on reaching a limit]
    #[arg(long, value_name = "N")]
    pub to: Option<Number>,
}

/// The same command, where it is given a position.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct QuotientOfPosition {}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct QuotientAnswer {
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    heaps: Option<Decimal>,
    order: Decimal,
    losing: Decimal,
    #[serde(skip_serializing_if = "Option::is_none")]
    preperiod: Option<Decimal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<Decimal>,
    /// There may be millions of products, so a front may take them out of the JSON.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "row_by_row")]
    #[cfg_attr(feature = "ts", ts(skip))]
    pub product: Option<sprague::Quotient>,
    p: Vec<usize>,
    /// By heap, or by component.
    map: Vec<usize>,
    /// That of the whole position.
    #[serde(skip_serializing_if = "Option::is_none")]
    element: Option<usize>,
    names: Vec<String>,
    generators: Vec<Generator>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
    #[serde(skip)]
    pub components: Vec<String>,
    #[serde(skip)]
    pub quotient: sprague::Quotient,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct Generator {
    element: usize,
    component: String,
}

fn row_by_row<S: Serializer>(
    quotient: &Option<sprague::Quotient>,
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_seq(quotient.iter().flat_map(|quotient| {
        let elements = || 0..quotient.order();
        elements().map(move |a| elements().map(|b| quotient.product(a, b)).collect_vec())
    }))
}

impl Request for Quotient {
    type Subject = NamedGame;
    type Answer = QuotientAnswer;

    fn answer(&self, subject: &NamedGame, solver: &mut Solver) -> Result<QuotientAnswer, Error> {
        if subject.game.shape() != Shape::Numbers {
            return Err(internal::needs_position(&subject.game));
        }
        let to = Number::optional(&self.to)?;
        let quotient =
            subject.with_table(Play::Misere, solver, |table| table.quotient(to.as_ref()))?;
        Ok(QuotientAnswer {
            game: Some(subject.name.clone()),
            complete: quotient.period().is_some(),
            heaps: Some((quotient.map().len() as u64 - 1).into()),
            ..QuotientAnswer::of(quotient)
        })
    }

    fn has_length(&self) -> bool {
        self.to.is_some()
    }
}

impl Request for QuotientOfPosition {
    type Subject = Position;
    type Answer = QuotientAnswer;

    fn answer(&self, position: &Position, solver: &mut Solver) -> Result<QuotientAnswer, Error> {
        let quotient = solver.quotient(position)?;
        let product = quotient.map().iter().fold(0, |all, &own| quotient.product(all, own));
        let shown = position.components().take(MOST_COMPONENTS).map(|own| abridge(own, 60));
        Ok(QuotientAnswer {
            position: Some(abridge(position, 200)),
            element: quotient.stopped().is_none().then_some(product),
            components: shown.collect(),
            ..QuotientAnswer::of(quotient)
        })
    }
}

impl Answer for QuotientAnswer {
    fn write(&self, voice: Voice, out: &mut dyn Write) -> io::Result<()> {
        let Self { order, losing, .. } = self;
        let subject = self.game.as_ref().or(self.position.as_ref()).map_or("", String::as_str);
        let state = match (
            &self.heaps,
            self.period.as_ref().zip(self.preperiod.as_ref()),
            self.quotient.stopped(),
        ) {
            (_, Some((length, start)), _) => format!(
                "It is complete: the heaps' elements have period {length} from heap {start} (proved)."
            ),
            (Some(heaps), _, Some(limit)) => {
                format!("It is verified up to heap {heaps}; to go further, {limit}.")
            }
            (Some(heaps), _, None) => {
                format!("It is verified up to heap {heaps}, and larger heaps may add to it.")
            }
            (None, _, Some(limit)) => {
                format!(
                    "That is for only a part of what play can reach; to go further, {}.",
                    (voice.limit)(limit)
                )
            }
            (None, _, None) => {
                "It is verified for every sum of components that play can reach.".to_owned()
            }
        };
        let (so_far, parts) = match (&self.heaps, self.complete) {
            (Some(_), _) => ("", "heaps"),
            (None, true) => ("", "them"),
            (None, false) => (" so far", "the parts that it covers"),
        };
        write!(
            out,
            "The misère quotient of {subject} has order {order}{so_far}, with {losing} losing.\n{}\n\
             A sum of {parts} is lost exactly when the product of their elements is in P.\n\n{}",
            wrap(&state, 98, ""),
            self.presentation()
        )?;
        let Some(element) = self.element else { return Ok(()) };
        let (place, player) =
            if self.quotient.is_losing(element) { ("in", "second") } else { ("not in", "first") };
        writeln!(
            out,
            "\nThe product is {}, which is {place} P: the {player} player wins.",
            self.names[element]
        )
    }
}

impl QuotientAnswer {
    fn of(quotient: sprague::Quotient) -> Self {
        let (elements, period) = (0..quotient.order(), quotient.period());
        let p = elements.clone().filter(|&element| quotient.is_losing(element)).collect_vec();
        let generator = |(element, component): (usize, &String)| Generator {
            element,
            component: component.clone(),
        };
        Self {
            game: None,
            position: None,
            complete: quotient.stopped().is_none(),
            heaps: None,
            order: (quotient.order() as u64).into(),
            losing: (p.len() as u64).into(),
            preperiod: period.map(|period| period.preperiod().clone().into()),
            period: period.map(|period| period.period().clone().into()),
            product: Some(quotient.clone()),
            p,
            map: quotient.map().to_vec(),
            element: None,
            names: elements.map(|element| quotient.name(element)).collect(),
            generators: quotient.generators().zip(quotient.meanings()).map(generator).collect(),
            stopped: quotient.stopped().map(Error::to_string),
            components: Vec::new(),
            quotient,
        }
    }

    /// The generators and relations, P, and the elements of the heaps or of the components.
    fn presentation(&self) -> String {
        let quotient = &self.quotient;
        let name = |element: usize| quotient.name(element);
        let relations =
            quotient.relations().iter().map(|(left, right)| format!("{left}={right}")).join(", ");
        let monoid =
            format!("Q = < {} | {relations} >", quotient.generators().map(name).join(", "));
        let lost = format!("P = {{ {} }}", self.p.iter().copied().map(name).join(", "));
        let (monoid, lost) = if quotient.order() == 1 {
            ("Q = { 1 }".into(), "P is empty".into())
        } else {
            (monoid, lost)
        };
        let elements = if self.heaps.is_some() { self.heap_rows() } else { self.component_rows() };
        format!("{}\n{}\n\n{elements}", wrap(&monoid, 98, "      "), wrap(&lost, 98, "      "))
    }

    /// Up to the end of a first period.
    fn heap_rows(&self) -> String {
        let small = |number: &sprague::Natural| number.to_u64().unwrap_or(0) as usize;
        let period = self
            .quotient
            .period()
            .map(|period| (small(period.preperiod()), small(period.period())));
        let shown = period.map_or(self.map.len(), |(start, length)| start + length);
        let row = period
            .map(|(_, length)| length)
            .filter(|length| (4..=14).contains(length))
            .unwrap_or(ROW);
        let names = self.map[..shown].iter().map(|&element| &self.names[element]).collect_vec();
        let (width, label) =
            (names.iter().map(|name| name.len()).max().unwrap_or(0), shown.to_string().len());
        let line = |(at, names): (usize, &[&String])| {
            let cells = names.iter().map(|name| format!("{name:<width$}")).join("  ");
            format!("{:>label$} | {}\n", at * row, cells.trim_end())
        };
        names.chunks(row).enumerate().map(line).collect()
    }

    /// What each generator stands for, and then the first components.
    fn component_rows(&self) -> String {
        let generator = |own: &Generator| {
            format!("{} = {}\n", self.names[own.element], abridge(&own.component, 90))
        };
        let component = |(index, (name, &element)): (usize, (&String, &usize))| {
            format!("#{} {name} = {}\n", index + 1, self.names[element])
        };
        let mut components: String =
            self.components.iter().zip(&self.map).enumerate().map(component).collect();
        if self.map.len() > MOST_COMPONENTS {
            components += "…\n";
        }
        [self.generators.iter().map(generator).collect(), components]
            .iter()
            .filter(|rows| !rows.is_empty())
            .join("\n")
    }
}
