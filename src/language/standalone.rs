//! One expression of the language, outside any rule.

use super::parser::Parser;
use super::tokens::{Token, tokens};
use super::{Expression, Int};
use crate::error::{Error, Result};
use crate::message;
use crate::numbers::Natural;
use crate::schedule::Purse;
use crate::text::abridged;

/// An expression over some named numbers.
#[derive(Clone, Debug)]
pub struct Calculation(Expression);

impl Calculation {
    /// An error has its span in `text`.
    pub fn parse(text: &str, names: &[&str]) -> Result<Self> {
        Self::read(text, names.iter().map(|&name| name.into()).collect(), &[]).map(Self)
    }

    pub(super) fn read(
        text: &str,
        names: Vec<String>,
        parameters: &[(String, Int)],
    ) -> Result<Expression> {
        let tokens = tokens(text)?;
        if let Some(end) = tokens[..tokens.len() - 1].iter().find(|own| own.token == Token::End) {
            return Err(Error::input(message!("an expression has one line")).at(end.span.clone()));
        }
        let mut parser = Parser::new(&tokens, names, parameters);
        let expression = parser.choice()?;
        parser.expect_end().map(|()| expression)
    }

    /// Whether it uses the name at `index`.
    pub fn reads(&self, index: usize) -> bool {
        self.0.reads(|slot| slot == index)
    }

    /// With a number for each name. It is an error if the result is negative.
    pub fn value<'a>(&self, numbers: impl Iterator<Item = &'a Natural>) -> Result<Natural> {
        let slots: Vec<Int> = numbers.map(Int::from).collect();
        let value = self.0.evaluate(&slots, &mut Purse::default())?;
        value.natural().ok_or_else(|| {
            let cause =
                message!("this is {value}; expected a number from 0 up", value = abridged(&value));
            Error::input(cause).at(self.0.span.clone())
        })
    }
}
