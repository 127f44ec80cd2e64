//! Cuts a rule into words, numbers and signs.

use std::ops::Range;

use dashu_int::UBig;

use super::Int;
use crate::error::{Error, Result};
use crate::message;
use crate::message::Message;
use crate::numbers::Natural;
use crate::text::{abridged, narrow};

/// Longer ones first.
const SIGNS: [&str; 24] = [
    "->", "..", "//", "**", "<<", ">>", "<=", ">=", "==", "!=", "+", "-", "*", "%", "&", "|", "<",
    ">", "=", "(", ")", "{", "}", ",",
];

/// What other languages write, and what to write here.
static SLIPS: [(&str, Message); 14] = [
    ("^", message!("`^` is a power to some, and XOR to others; write `**` or `xor`")),
    ("/", message!("`/` may round either way; write `//`, which rounds down")),
    ("&&", message!("write `and` for `&&`")),
    ("||", message!("write `or` for `||`")),
    ("!", message!("write `not` for `!`")),
    ("~", message!("write `-x - 1` for `~x`")),
    ("?", message!("write `(x if c else y)` for `c ? x : y`")),
    ("=>", message!("write `->` for a move, or `>=` to compare")),
    ("..=", message!("write `LOW..HIGH`, where both ends count")),
    ("...", message!("write `LOW..HIGH`, where both ends count")),
    ("..<", message!("write `LOW..HIGH - 1`, as both ends count")),
    ("[", message!(plain "write a set in braces, as in `{1, 3, 4}`")),
    ("→", message!("write `->` for a move")),
    (
        ".",
        message!(
            "numbers are whole; write a range as `LOW..HIGH`, and a function as `bit_length(n)`"
        ),
    ),
];

#[derive(Clone, PartialEq)]
pub(super) enum Token {
    Number(Int),
    Word(String),
    Sign(&'static str),
    /// Of a line.
    End,
}

#[derive(Clone)]
pub(super) struct Placed {
    pub(super) token: Token,
    pub(super) span: Range<usize>,
}

impl Placed {
    pub(super) fn is(&self, text: &str) -> bool {
        match &self.token {
            Token::Word(word) => word == text,
            Token::Sign(sign) => *sign == text,
            _ => false,
        }
    }
}

/// The last is an end.
pub(super) fn tokens(text: &str) -> Result<Vec<Placed>> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let bytes = |count: usize| rest.chars().take(count).map(char::len_utf8).sum::<usize>();
        let run = |ends: fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let (token, length) = match narrow(first) {
            ';' | '\n' | '\r' => (Some(Token::End), bytes(1)),
            '#' => (None, run(|c| c == '\n' || c == '\r')),
            '\u{FEFF}' | '\u{1A}' => (None, bytes(1)),
            c if c.is_whitespace() => (None, bytes(1)),
            c if c.is_alphanumeric() || c == '_' => {
                let length = run(|c| !c.is_alphanumeric() && narrow(c) != '_');
                let word: String = rest[..length].chars().map(narrow).collect();
                let token = match c.is_ascii_digit() {
                    true => Token::Number(number(&word).map_err(|why| why.at(at..at + length))?),
                    false => Token::Word(word),
                };
                (Some(token), length)
            }
            _ => {
                let next: String = rest.chars().take(3).map(narrow).collect();
                let sign = SIGNS.iter().find(|sign| next.starts_with(**sign));
                let is_slip = |slip: &str| slip.len() > sign.map_or(0, |sign| sign.len());
                let slip = SLIPS.iter().find(|(slip, _)| next.starts_with(slip) && is_slip(slip));
                match (slip, sign) {
                    (Some((slip, advice)), _) => {
                        return Err(
                            Error::input(advice.clone()).at(at..at + bytes(slip.chars().count()))
                        );
                    }
                    (None, Some(sign)) => (Some(Token::Sign(sign)), bytes(sign.len())),
                    (None, None) => {
                        let cause = message!("a rule has no `{sign}`", sign = abridged(first));
                        return Err(Error::input(cause).at(at..at + bytes(1)));
                    }
                }
            }
        };
        tokens.extend(token.map(|token| Placed { token, span: at..at + length }));
        at += length;
    }
    tokens.push(Placed { token: Token::End, span: at..at });
    Ok(tokens)
}

fn number(word: &str) -> Result<Int> {
    let tail = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_');
    let head = abridged(&word[..word.len() - tail.len()]);
    if tail.is_empty() {
        return word.parse::<Natural>().map(|number| Int::from(&number));
    } else if let (..80_000, Ok((number, _))) = (word.len(), UBig::from_str_with_radix_prefix(word))
    {
        return Ok(number.into());
    }
    Err(Error::input(match tail.strip_prefix(['e', 'E']).filter(|it| it.parse::<u32>().is_ok()) {
        Some(exponent) if head == "1" => message!("write `10**{exponent}`", exponent),
        Some(exponent) => message!("write `{head} * 10**{exponent}`", head, exponent),
        None => message!("write `{head} * {tail}` for a product", head, tail = abridged(tail)),
    }))
}
