//! Reads a rule. Each error has the span at fault.

mod expressions;
mod lines;

use std::ops::Range;

use super::Int;
use super::tokens::{Placed, Token};
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::text::abridged;

const KEYWORDS: [&str; 16] = [
    "for",
    "in",
    "if",
    "else",
    "let",
    "and",
    "or",
    "not",
    "xor",
    "split",
    "copies",
    "where",
    "symmetric",
    "parameters",
    "True",
    "False",
];

/// It reads one line.
pub(super) struct Parser<'a> {
    /// The last is the end.
    tokens: &'a [Placed],
    at: usize,
    /// By slot.
    names: Vec<String>,
    parameters: &'a [(String, Int)],
    nesting: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(
        tokens: &'a [Placed],
        names: Vec<String>,
        parameters: &'a [(String, Int)],
    ) -> Self {
        Self { tokens, at: 0, names, parameters, nesting: 0 }
    }

    fn next(&self) -> &'a Placed {
        &self.tokens[self.at]
    }

    /// From the token at `first` to the last that was read.
    fn since(&self, first: usize) -> Range<usize> {
        self.tokens[first].span.start..self.tokens[self.at.max(first + 1) - 1].span.end
    }

    fn take(&mut self, text: &str) -> bool {
        let is_there = self.next().is(text);
        self.at += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, text: &'static str) -> Result<()> {
        if self.take(text) { Ok(()) } else { Err(self.expected(message!("`{text}`", text))) }
    }

    pub(super) fn expect_end(&self) -> Result<()> {
        match self.next().token {
            Token::End => Ok(()),
            _ => Err(self.expected(message!("the end of the line"))),
        }
    }

    fn expected(&self, what: Message) -> Error {
        let next = self.next();
        let cause = match &next.token {
            Token::End => message!("expected {what}, but the line ends"; what),
            _ if next.is("else") => message!("a choice goes in brackets, as in `(x if c else y)`"),
            _ if next.is("where") => {
                message!("write `if` for a condition on a move; `where` has a line of its own")
            }
            _ if next.is("in") => message!(plain "write `n == 1 or n == 2` for `n in {1, 2}`"),
            _ if next.is("copies") => {
                message!("`copies` is a part of a split, as in `split(copies(p, k))`")
            }
            _ if next.is("=") => message!("write `==` to compare"),
            Token::Sign(found) => message!("expected {what}, not `{found}`", found; what),
            Token::Word(word) => {
                message!("expected {what}, not `{found}`", found = abridged(word); what)
            }
            Token::Number(number) => {
                message!("expected {what}, not `{found}`", found = abridged(number); what)
            }
        };
        Error::input(cause).at(next.span.clone())
    }

    /// A name that is being given.
    fn new_name(&mut self) -> Result<String> {
        match &self.next().token {
            Token::Word(word) if !KEYWORDS.contains(&word.as_str()) => {
                self.at += 1;
                Ok(word.clone())
            }
            _ => Err(self.expected(message!("a name"))),
        }
    }

    /// One or more, with commas between them.
    fn several<T>(&mut self, mut one: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut all = vec![one(self)?];
        while self.take(",") {
            all.push(one(self)?);
        }
        Ok(all)
    }

    /// The first token from here that is outside all brackets and is one of `texts`, or else the
    /// one that ends the present brackets or the line.
    fn find(&self, from: usize, texts: &[&str]) -> usize {
        let mut depth = 0;
        let ends = |token: &Placed| {
            let is_found = depth == 0 && texts.iter().any(|text| token.is(text));
            depth += i32::from(token.is("(") || token.is("{"));
            depth -= i32::from(token.is(")") || token.is("}"));
            is_found || depth < 0
        };
        self.tokens[from..].iter().position(ends).map_or(self.tokens.len() - 1, |at| from + at)
    }
}
