//! Numbers of any size, in requests and in answers.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize, Serializer};
use sprague::{Error, Natural};

use crate::failure::Failure;
use crate::text::fold;

/// A number in any form of the notation. A mistake in it is an error of its request, with its place.
#[derive(Clone, Deserialize)]
#[serde(from = "String")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string"))]
pub struct Number(Result<Natural, Failure>);

impl Number {
    pub fn get(&self) -> Result<Natural, Error> {
        self.0.clone().map_err(Failure::into_error)
    }

    pub fn optional(number: &Option<Self>) -> Result<Option<Natural>, Error> {
        number.as_ref().map(Self::get).transpose()
    }

    /// As a bound on a count, where any number too large to hold acts alike.
    pub fn at_most(&self) -> Result<usize, Error> {
        Ok(self.get()?.to_u64().and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX))
    }
}

impl From<Natural> for Number {
    fn from(number: Natural) -> Self {
        Self(Ok(number))
    }
}

impl From<String> for Number {
    fn from(text: String) -> Self {
        let text: String = text.chars().map(fold).collect();
        let (text, bare) = (text.trim(), without_thousands_marks(text.trim()));
        let number = bare.as_deref().unwrap_or(text).parse();
        Self(number.map_err(|error| Failure::parsing(error, "", 1, text)))
    }
}

/// The digits of `1,000,000`. Where one number is asked for, it cannot be three.
fn without_thousands_marks(text: &str) -> Option<String> {
    let (head, groups) = text.split_once(',')?;
    let is_grouped = (1..=3).contains(&head.len())
        && groups.split(',').all(|group| group.len() == 3)
        && text.bytes().all(|byte| byte == b',' || byte.is_ascii_digit());
    is_grouped.then(|| text.replace(',', ""))
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.chars().map(fold).collect::<String>().trim().parse::<Natural>().map(Self::from)
    }
}

/// A number that JSON has as a string.
#[derive(Clone)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string"))]
pub struct Decimal(pub Natural);

impl<T: Into<Natural>> From<T> for Decimal {
    fn from(number: T) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}
