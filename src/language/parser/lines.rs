//! The lines of a rule.

use std::sync::Arc;

use itertools::Itertools;

use super::Parser;
use crate::error::{Error, Result};
use crate::language::tokens::{Placed, Token, tokens};
use crate::language::{Clause, Expression, Int, Items, Line, List, Part, Rule, Source};
use crate::message;
use crate::numbers::Natural;
use crate::text::abridged;

const MOST_BYTES: usize = 1 << 20;
const MOST_NAMES: usize = 32;
const MOST_CLAUSES: usize = 40;
const CLAUSES: [&str; 3] = ["for", "if", "let"];

/// The lines that are not empty, each with its end.
fn lines(tokens: &[Placed]) -> impl Iterator<Item = &[Placed]> + Clone {
    tokens.split_inclusive(|own| own.token == Token::End).filter(|line| line.len() > 1)
}

fn read(text: &str) -> Result<Vec<Placed>> {
    match text.len() {
        ..=MOST_BYTES => tokens(text),
        _ => Err(Error::input(message!("a rule may have up to 1 MiB of text")).at(0..0)),
    }
}

/// Each with the tokens of its line.
fn parameter_names(tokens: &[Placed]) -> Result<(Vec<String>, Option<&[Placed]>)> {
    let mut lines = lines(tokens).filter(|line| line[0].is("parameters"));
    let Some(line) = lines.next() else { return Ok((Vec::new(), None)) };
    if let Some(second) = lines.next() {
        let cause = message!("name all the parameters on one line, as in `parameters k, m`");
        return Err(Error::input(cause).at(second[0].span.clone()));
    }
    let mut parser = Parser { at: 1, ..Parser::new(line, Vec::new(), &[]) };
    let names = parser.distinct_names()?;
    parser.expect_end().map(|()| (names, Some(line)))
}

impl Rule {
    /// The names that the `parameters` of `text` has.
    pub(crate) fn parameters(text: &str) -> Result<Vec<String>> {
        Ok(parameter_names(&read(text)?)?.0)
    }

    /// With its parameters at `values`, and each line in every order if it is symmetric.
    pub(crate) fn parse(source: &Arc<Source>, values: &[Natural]) -> Result<Self> {
        let tokens = read(&source.text)?;
        let (names, line) = parameter_names(&tokens)?;
        if names.len() != values.len() {
            return Err(wrong_parameters(&names, line, values.len()));
        }
        let parameters = names.into_iter().zip(values.iter().map(Int::from)).collect_vec();
        let is_of_moves = |line: &&[Placed]| {
            !["parameters", "symmetric", "where"].iter().any(|word| line[0].is(word))
        };
        let no_line =
            || Error::input(message!("expected a line of moves, such as `n -> n - 1`")).at(0..0);
        let first = lines(&tokens).find(is_of_moves).ok_or_else(no_line)?;
        let names = Parser::new(first, Vec::new(), &parameters).position_names()?;
        let (source, slots) = (Arc::clone(source), names.len());
        let (fixed, conditions, moves) = Default::default();
        let mut rule = Self {
            source,
            names,
            parameters: parameters.clone(),
            fixed,
            conditions,
            lines: moves,
            slots,
        };
        let mut symmetric = None;
        for line in lines(&tokens).filter(|line| !line[0].is("parameters")) {
            let mut parser = Parser::new(line, rule.names.clone(), &parameters);
            if parser.take("symmetric") {
                symmetric = Some(line[0].span.clone());
            } else if parser.take("where") {
                rule.conditions.push(parser.expression()?);
            } else {
                rule.lines.push(parser.line()?);
                rule.slots = rule.slots.max(parser.names.len());
            }
            parser.expect_end()?;
        }
        if let Some(span) = symmetric {
            rule.make_symmetric().map_err(|error| error.at(span))?;
        }
        Ok(rule.tidied())
    }
}

fn wrong_parameters(names: &[String], line: Option<&[Placed]>, given: usize) -> Error {
    let Some(line) = line else {
        let cause = message!(
            "numbers are given for parameters, but no line such as `parameters k` names them"
        );
        return Error::input(cause).at(0..0);
    };
    let (count, example) = (names.len(), (2..).take(names.len()).join(","));
    let cause = message!(
        "the rule has {count} parameter(s), and is given {given}; they follow its name, as in \
         `rule:{example}` or `FILE.rule:{example}`",
        count,
        given,
        example
    );
    Error::input(cause).at(line[0].span.start..line[line.len() - 2].span.end)
}

impl Parser<'_> {
    fn distinct_names(&mut self) -> Result<Vec<String>> {
        let (first, names) = (self.at, self.several(Self::new_name)?);
        let all = names.iter().chain(self.parameters.iter().map(|(name, _)| name));
        let cause = match all.duplicates().next() {
            Some(name) => message!("the name `{name}` is given twice", name = abridged(name)),
            None if names.len() > MOST_NAMES => message!("there may be up to 32 names here"),
            None => return Ok(names),
        };
        Err(Error::input(cause).at(self.since(first)))
    }

    /// With the arrow after them.
    fn position_names(&mut self) -> Result<Vec<String>> {
        if !self.tokens.iter().any(|token| token.is("->")) {
            let cause = message!(
                "expected moves such as `n -> n - 1`, or `symmetric`, `where` or `parameters`"
            );
            self.at = self.tokens.len() - 1;
            return Err(Error::input(cause).at(self.since(0)));
        }
        let has_brackets = self.take("(");
        let names = self.distinct_names()?;
        if has_brackets {
            self.expect(")")?;
        }
        self.expect("->").map(|()| names)
    }

    fn line(&mut self) -> Result<Line> {
        let size = self.names.len();
        if self.position_names()? != self.names {
            let names = abridged(self.names.join(", "));
            let cause = message!("every line has the names of the first: `{names} ->`", names);
            return Err(Error::input(cause).at(self.since(0)));
        }
        let (clauses, (inner, parts)) = self.under_clauses(|parser| parser.target(size))?;
        Ok(Line { clauses, inner, parts })
    }

    /// Reads the clauses that come after what `head` reads first, as it may use their names.
    fn under_clauses<T>(
        &mut self,
        head: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Vec<Clause>, T)> {
        let (start, middle) = (self.at, self.find(self.at, &CLAUSES));
        let mut clauses = Vec::new();
        self.at = middle;
        while CLAUSES.iter().any(|word| self.next().is(word)) {
            if clauses.len() == MOST_CLAUSES {
                let cause = message!("a line may have up to 40 clauses");
                return Err(Error::input(cause).at(self.next().span.clone()));
            }
            clauses.push(self.clause()?);
        }
        if self.next().token != Token::End && !self.next().is(")") {
            return Err(self.expected(message!("`for`, `if`, `let` or the end of the line")));
        }
        let end = std::mem::replace(&mut self.at, start);
        let head = head(self)?;
        if self.at != middle {
            return Err(self.expected(message!("an operator, `for`, `if` or `let`")));
        }
        self.at = end;
        Ok((clauses, head))
    }

    fn clause(&mut self) -> Result<Clause> {
        if self.take("if") {
            return self.expression().map(Clause::If);
        }
        let (is_loop, slot) = (self.next().is("for"), self.names.len());
        self.at += 1;
        let name = self.new_name()?;
        self.expect(if is_loop { "in" } else { "=" })?;
        let clause = match is_loop {
            true => Clause::For(slot, self.items()?),
            false => Clause::Let(slot, self.expression()?),
        };
        self.names.push(name);
        Ok(clause)
    }

    fn items(&mut self) -> Result<Items> {
        if self.take("{") {
            let all = self.several(Self::choice)?;
            return self.expect("}").map(|()| Items::Set(all));
        }
        let lists = [
            ("divisors", List::Divisors, "divisors(n)"),
            ("primes", List::Primes, "primes(n)"),
            ("fibonacci", List::Fibonacci, "fibonacci(n)"),
            ("powers", List::Powers, "powers(base, n)"),
            ("digits", List::Digits, "digits(n, base)"),
        ];
        let first = self.at;
        let is_called = |name| self.next().is(name) && self.tokens[first + 1].is("(");
        let Some((_, list, usage)) = lists.into_iter().find(|own| is_called(own.0)) else {
            let low = self.expression()?;
            if !self.take("..") {
                let cause = message!(
                    plain "expected `LOW..HIGH`, a set such as `{1, 3}`, or one of the lists \
                     divisors(n), primes(n), fibonacci(n), powers(base, n) and digits(n)"
                );
                return Err(Error::input(cause).at(self.since(first)));
            }
            return Ok(Items::Range([low, self.expression()?]));
        };
        let (mut number, base) = match (list, &self.arguments()?[..]) {
            (List::Powers, [base, number]) | (List::Digits, [number, base]) => {
                (number.clone(), base.clone())
            }
            (_, [number]) if list != List::Powers => {
                (number.clone(), Expression::number(Int::Small(10)))
            }
            _ => {
                let cause = message!("this list is written `{usage}`", usage);
                return Err(Error::input(cause).at(self.since(first)));
            }
        };
        number.span = self.since(first);
        Ok(Items::List(list, [number, base]))
    }

    /// The clauses of its comprehension, and its parts.
    fn target(&mut self, size: usize) -> Result<(Vec<Clause>, Vec<Part>)> {
        if !self.take("split") {
            let first = self.at;
            let numbers =
                if self.is_tuple() { self.tuple()? } else { self.several(Self::expression)? };
            return Ok((Vec::new(), vec![self.part_of(numbers, size, first)?]));
        }
        self.expect("(")?;
        let parts = if self.next().is(")") {
            (Vec::new(), Vec::new())
        } else if self.tokens[self.find(self.at, &["for", ","])].is("for") {
            self.under_clauses(|parser| Ok(vec![parser.part(size, Self::expression)?]))?
        } else {
            (Vec::new(), self.several(|parser| parser.part(size, Self::choice))?)
        };
        if self.next().is("for") {
            let cause = message!("a comprehension is the only part of its `split`");
            return Err(Error::input(cause).at(self.next().span.clone()));
        }
        self.expect(")").map(|()| parts)
    }

    fn is_tuple(&self) -> bool {
        self.next().is("(") && self.tokens[self.find(self.at + 1, &[","])].is(",")
    }

    fn tuple(&mut self) -> Result<Vec<Expression>> {
        self.expect("(")?;
        let numbers = self.several(Self::choice)?;
        self.expect(")").map(|()| numbers)
    }

    /// `number` reads one that is no tuple.
    fn part(&mut self, size: usize, number: fn(&mut Self) -> Result<Expression>) -> Result<Part> {
        let has_copies = self.take("copies");
        if has_copies {
            self.expect("(")?;
        }
        let (first, number) = (self.at, if has_copies { Self::choice } else { number });
        let numbers = if self.is_tuple() { self.tuple()? } else { vec![number(self)?] };
        let mut part = self.part_of(numbers, size, first)?;
        if has_copies {
            self.expect(",")?;
            part.copies = Some(self.choice()?);
            self.expect(")")?;
        }
        Ok(part)
    }

    fn part_of(&self, numbers: Vec<Expression>, size: usize, first: usize) -> Result<Part> {
        let (found, names) = (numbers.len(), abridged(self.names[..size].join(", ")));
        let cause = match size {
            _ if found == size => return Ok(Part { numbers, copies: None }),
            1 => message!(
                "a position is one number, and this has {found}; to leave several, write \
                 `split(p, q)`",
                found
            ),
            _ => message!(
                "a position has {size} numbers, `({names})`, and this has {found}",
                size,
                names,
                found
            ),
        };
        Err(Error::input(cause).at(self.since(first)))
    }
}
