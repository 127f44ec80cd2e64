//! Expressions, with Python's precedence.

use itertools::Itertools;

use super::{KEYWORDS, Parser};
use crate::error::{Error, Result};
use crate::language::tokens::Token;
use crate::language::{Expression, Function, Int, Kind, Operator};
use crate::message;
use crate::text::abridged;

/// They bound every recursion over an expression.
const MOST_NESTING: usize = 60;
const MOST_DEPTH: usize = 150;
const MOST_NODES: u64 = 10_000;

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const SIGN: u8 = 11;

/// Each with how tightly it binds.
const OPERATORS: [(&str, Operator, u8); 11] = [
    ("|", Operator::Or, 5),
    ("xor", Operator::Xor, 6),
    ("&", Operator::And, 7),
    ("<<", Operator::ShiftLeft, 8),
    (">>", Operator::ShiftRight, 8),
    ("+", Operator::Add, 9),
    ("-", Operator::Subtract, 9),
    ("*", Operator::Multiply, 10),
    ("//", Operator::Divide, 10),
    ("%", Operator::Modulo, 10),
    ("**", Operator::Power, 12),
];

/// Each with whether its operands change places.
const COMPARISONS: [(&str, Operator, bool); 6] = [
    ("<", Operator::Less, false),
    (">", Operator::Less, true),
    ("<=", Operator::AtMost, false),
    (">=", Operator::AtMost, true),
    ("==", Operator::Equal, false),
    ("!=", Operator::Unequal, false),
];

const OF_SEVERAL: [(&str, Operator); 3] =
    [("min", Operator::Min), ("max", Operator::Max), ("gcd", Operator::Gcd)];

const OF_ONE: [(&str, Function); 7] = [
    ("abs", Function::Abs),
    ("isqrt", Function::Isqrt),
    ("bit_length", Function::BitLength),
    ("popcount", Function::Popcount),
    ("trailing_zeros", Function::TrailingZeros),
    ("is_square", Function::IsSquare),
    ("is_prime", Function::IsPrime),
];

impl Parser<'_> {
    pub(in crate::language) fn expression(&mut self) -> Result<Expression> {
        self.binding(0)
    }

    /// One that stands in brackets, and so may be a choice.
    pub(in crate::language) fn choice(&mut self) -> Result<Expression> {
        let (first, yes) = (self.at, self.expression()?);
        if !self.take("if") {
            return Ok(yes);
        }
        let condition = self.expression()?;
        self.expect("else")?;
        let no = self.nested(Self::choice)?;
        self.node(Kind::Choice([condition, yes, no]), first)
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Expression>) -> Result<Expression> {
        if self.nesting == MOST_NESTING {
            return Err(too_deep().at(self.next().span.clone()));
        }
        self.nesting += 1;
        read(self).inspect(|_| self.nesting -= 1)
    }

    /// It starts at the token `first`.
    fn node(&self, kind: Kind, first: usize) -> Result<Expression> {
        match Expression::new(kind, self.since(first)) {
            node if node.depth > MOST_DEPTH || node.size > MOST_NODES => {
                Err(too_deep().at(node.span))
            }
            node => Ok(node),
        }
    }

    fn operand(&mut self, least: u8) -> Result<Expression> {
        self.nested(|parser| parser.binding(least))
    }

    /// As far as its operators bind at `least` so tightly.
    fn binding(&mut self, least: u8) -> Result<Expression> {
        let (first, zero) = (self.at, || Expression::number(Int::ZERO));
        let mut left = if least <= NOT && self.take("not") {
            let operand = self.operand(NOT)?;
            self.node(Kind::Binary(Operator::Equal, [operand, zero()]), first)?
        } else if self.take("-") {
            let operand = self.operand(SIGN)?;
            self.node(Kind::Binary(Operator::Subtract, [zero(), operand]), first)?
        } else if self.take("+") {
            self.operand(SIGN)?
        } else {
            self.atom()?
        };
        loop {
            let next = self.next();
            let operator = OPERATORS.iter().find(|&&(sign, _, own)| own >= least && next.is(sign));
            let kind = if let Some(&(_, operator, own)) = operator {
                self.at += 1;
                let right =
                    self.operand(if operator == Operator::Power { SIGN } else { own + 1 })?;
                Kind::Binary(operator, [left, right])
            } else if least <= COMPARISON && COMPARISONS.iter().any(|(sign, ..)| next.is(sign)) {
                left = self.comparisons(left, first)?;
                continue;
            } else if least <= 2 && self.take("and") {
                Kind::Both([left, self.operand(NOT)?])
            } else if least <= 1 && self.take("or") {
                Kind::Either([left, self.operand(2)?])
            } else {
                return Ok(left);
            };
            left = self.node(kind, first)?;
        }
    }

    /// `a < b < c` is `a < b and b < c`.
    fn comparisons(&mut self, mut left: Expression, first: usize) -> Result<Expression> {
        let mut all = None;
        while let Some(&(_, operator, is_turned)) = COMPARISONS.iter().find(|own| self.take(own.0))
        {
            let right = self.operand(COMPARISON + 1)?;
            let both = if is_turned { [right.clone(), left] } else { [left, right.clone()] };
            let one = self.node(Kind::Binary(operator, both), first)?;
            all = Some(match all {
                Some(before) => self.node(Kind::Both([before, one]), first)?,
                None => one,
            });
            left = right;
        }
        Ok(all.unwrap_or(left))
    }

    fn atom(&mut self) -> Result<Expression> {
        let (first, next) = (self.at, self.next());
        if self.take("(") {
            let inner = self.nested(Self::choice)?;
            return self.expect(")").map(|()| inner);
        }
        let kind = match &next.token {
            Token::Number(number) => Kind::Number(number.clone()),
            _ if next.is("True") || next.is("False") => Kind::Number(next.is("True").into()),
            Token::Word(word) if !KEYWORDS.contains(&word.as_str()) => {
                if self.tokens[first + 1].is("(") {
                    return self.call(word);
                }
                self.meaning(word).map_err(|error| error.at(next.span.clone()))?
            }
            _ => return Err(self.expected(message!("a number, a name or `(`"))),
        };
        self.at += 1;
        self.node(kind, first)
    }

    fn meaning(&self, name: &str) -> Result<Kind> {
        let slot = self.names.iter().rposition(|own| own == name).map(Kind::Name);
        let parameter = self.parameters.iter().find(|(own, _)| own == name);
        slot.or_else(|| Some(Kind::Number(parameter?.1.clone()))).ok_or_else(|| {
            let known = self.parameters.iter().map(|(own, _)| own).chain(&self.names).unique();
            let (name, known) = (abridged(name), abridged(known.format(", ")));
            Error::input(message!(
                "there is no name `{name}` here; the names are: {known}",
                name,
                known
            ))
        })
    }

    /// Those of a call, whose name comes next.
    pub(super) fn arguments(&mut self) -> Result<Vec<Expression>> {
        self.at += 2;
        let all = self.several(|parser| parser.nested(Self::choice))?;
        self.expect(")").map(|()| all)
    }

    fn call(&mut self, name: &str) -> Result<Expression> {
        let (first, span) = (self.at, self.next().span.clone());
        let of_one = OF_ONE.iter().find(|(own, _)| *own == name);
        let of_several = OF_SEVERAL.iter().find(|(own, _)| *own == name);
        if of_one.is_none() && of_several.is_none() {
            let known = OF_SEVERAL.map(|own| own.0).into_iter().chain(OF_ONE.map(|own| own.0));
            let (name, known) = (abridged(name), known.format(", ").to_string());
            let cause = match name.as_str() {
                "range" => message!("write `LOW..HIGH` for a range, where both ends count"),
                _ if self.meaning(&name).is_ok() => {
                    message!("write `{name} * (…)` for a product", name)
                }
                _ => message!(
                    "there is no function `{name}`; the functions are: {known}",
                    name,
                    known
                ),
            };
            return Err(Error::input(cause).at(span));
        }
        let mut arguments = self.arguments()?.into_iter();
        let cause = match (arguments.next(), arguments.len(), of_one, of_several) {
            (Some(only), 0, Some(&(_, function)), _) => {
                return self.node(Kind::Call(function, only), first);
            }
            (Some(start), 1.., _, Some(&(_, operator))) => {
                return arguments.try_fold(start, |all, next| {
                    self.node(Kind::Binary(operator, [all, next]), first)
                });
            }
            (_, _, Some(_), _) => message!("`{name}` takes one number", name),
            _ => message!("`{name}` takes two numbers or more", name),
        };
        Err(Error::input(cause).at(self.since(first)))
    }
}

fn too_deep() -> Error {
    Error::input(message!("this is too long or too deeply nested; name its parts with `let`"))
}
