use std::str::FromStr;

use sprague::internal::Message;
use sprague::{Outcome, message};

/// What to print for each outcome.
#[derive(Clone)]
pub struct Words([String; 3]);

impl Words {
    pub fn of(&self, outcome: Outcome) -> &str {
        match outcome {
            Outcome::First => &self.0[0],
            Outcome::Second => &self.0[1],
            Outcome::Draw => &self.0[2],
        }
    }
}

impl Default for Words {
    fn default() -> Self {
        Self([Outcome::First, Outcome::Second, Outcome::Draw].map(|outcome| outcome.to_string()))
    }
}

impl FromStr for Words {
    type Err = Message;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let words: Vec<&str> = text.split(if text.contains(',') { ',' } else { '，' }).collect();
        match words[..] {
            _ if words.contains(&"") => Err(message!("a word is empty")),
            [first, second] => Ok(Self([first, second, "draw"].map(str::to_owned))),
            [first, second, draw] => Ok(Self([first, second, draw].map(str::to_owned))),
            _ => Err(message!("expected two or three words with commas between, such as Yes,No")),
        }
    }
}
