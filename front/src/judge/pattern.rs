//! A word of `--position`, whose braces hold fields and expressions.

use std::ops::Range;

use itertools::Itertools;
use sprague::internal::{self, Calculation};
use sprague::{Error, Natural, message};

use super::layout::{Case, Layout};
use crate::failure::{Failure, input_error};

pub(super) struct Pattern(Vec<Part>);

enum Part {
    Text(String),
    Brace(Brace),
}

struct Brace {
    text: String,
    /// `None` if it is just its one field.
    calculation: Option<Calculation>,
    /// Those that it reads.
    fields: Vec<usize>,
}

/// The numbers that a term is filled with.
#[derive(Clone, Copy)]
pub(super) struct Filling<'a> {
    pub(super) layout: &'a Layout,
    pub(super) case: &'a Case,
    /// Which turn of its group, if it has one.
    pub(super) turn: usize,
}

impl Brace {
    /// An error has its bytes in `text`, unless it is about all of it.
    fn parse(text: &str, layout: &Layout) -> Result<Self, (Option<Range<usize>>, Failure)> {
        let name = text.trim();
        if let Some(field) = layout.find(name) {
            return Ok(Self { text: text.to_owned(), calculation: None, fields: vec![field] });
        }
        let names = layout.fields.iter().map(|field| field.name.as_str()).collect_vec();
        if name.chars().all(char::is_alphabetic) {
            let cause = message!(
                "--case has no `{name}`; expected one of: {names}",
                name,
                names = names.join(", ")
            );
            return Err((None, Failure::input(cause)));
        }
        let calculation =
            Calculation::parse(text, &names).map_err(|error| (error.span(), error.into()))?;
        let fields = (0..names.len()).filter(|&field| calculation.reads(field)).collect_vec();
        let lists =
            fields.iter().map(|&field| &layout.fields[field]).filter(|field| field.group.is_none());
        if !lists.filter_map(|field| field.length).all_equal() {
            return Err((
                None,
                Failure::input(message!("the lists in one expression must have the same length")),
            ));
        }
        Ok(Self { text: text.to_owned(), calculation: Some(calculation), fields })
    }

    /// One of its fields that is a list outside any group.
    fn list(&self, layout: &Layout) -> Option<usize> {
        self.fields.iter().copied().find(|&field| {
            layout.fields[field].length.is_some() && layout.fields[field].group.is_none()
        })
    }

    /// One, or one for each number of the lists that it reads.
    fn numbers(&self, Filling { layout, case, turn }: Filling) -> Result<Vec<Natural>, Error> {
        let number = |field: usize, at: usize| match &layout.fields[field] {
            _ if !self.fields.contains(&field) => Natural::ZERO,
            own if own.group.is_some() => case.number(field, turn),
            own => case.number(field, if own.length.is_some() { at } else { 0 }),
        };
        let value = |at: usize| match &self.calculation {
            None => Ok(number(self.fields[0], at)),
            Some(calculation) => {
                let numbers = (0..layout.fields.len()).map(|field| number(field, at)).collect_vec();
                calculation.value(numbers.iter()).map_err(|error| self.blame(error))
            }
        };
        (0..self.list(layout).map_or(1, |field| case.numbers(field).len())).map(value).collect()
    }

    fn blame(&self, error: Error) -> Error {
        let context = message!("in `{expression}`", expression = self.text.trim());
        let blamed =
            internal::error(error.kind(), &[context], internal::messages(&error)[0].clone());
        internal::with_remedies(blamed, error.remedies())
    }
}

impl Pattern {
    /// An error has its bytes in `word`.
    pub(super) fn parse(word: &str, layout: &Layout) -> Result<Self, (Range<usize>, Failure)> {
        let (mut parts, mut rest) = (Vec::new(), word);
        while let Some((text, tail)) = rest.split_once('{') {
            let start = word.len() - tail.len();
            let (inside, tail) = tail.split_once('}').ok_or((
                start - 1..start,
                input_error(message!(plain "a `{` has no `}`")).into(),
            ))?;
            let brace = Brace::parse(inside, layout).map_err(|(span, failure)| {
                let whole = start - 1..start + inside.len() + 1;
                (span.map_or(whole, |span| start + span.start..start + span.end), failure)
            })?;
            parts.extend([Part::Text(text.to_owned()), Part::Brace(brace)]);
            rest = tail;
        }
        parts.push(Part::Text(rest.to_owned()));
        parts.retain(|part| !matches!(part, Part::Text(text) if text.is_empty()));
        Ok(Self(parts))
    }

    fn braces(&self) -> impl Iterator<Item = &Brace> {
        self.0
            .iter()
            .filter_map(|part| if let Part::Brace(brace) = part { Some(brace) } else { None })
    }

    pub(super) fn is_constant(&self) -> bool {
        self.braces().next().is_none()
    }

    pub(super) fn has_list(&self, layout: &Layout) -> bool {
        self.braces().any(|brace| brace.list(layout).is_some())
    }

    /// All that it reads.
    pub(super) fn fields(&self) -> impl Iterator<Item = usize> {
        self.braces().flat_map(|brace| brace.fields.iter().copied())
    }

    /// The one that it is, as it stands.
    pub(super) fn field(&self) -> Option<usize> {
        match &self.0[..] {
            [Part::Brace(Brace { calculation: None, fields, .. })] => Some(fields[0]),
            _ => None,
        }
    }

    /// A list is joined by commas, as in `take:{amounts}`.
    pub(super) fn text(&self, filling: Filling) -> Result<String, Error> {
        let filled = self.0.iter().map(|part| match part {
            Part::Text(text) => Ok(text.clone()),
            Part::Brace(brace) => Ok(brace.numbers(filling)?.iter().join(",")),
        });
        filled.collect()
    }

    pub(super) fn numbers(&self, filling: Filling) -> Result<Vec<Natural>, Error> {
        match &self.0[..] {
            [Part::Brace(brace)] => brace.numbers(filling),
            _ => Ok(vec![self.text(filling)?.parse()?]),
        }
    }
}
