//! Sentences as data, so that a front can put them in its own words and language.

use std::fmt;

/// A [`Message`] of an English template and its values, as in `message!("no {name}", name)` or
/// `message!("no {name}", name = game.name())`. The names after a semicolon are messages themselves.
/// After `plain`, braces are only text.
///
/// Nothing else makes a message, so that the page's tests can find every one that needs translating.
#[doc(hidden)]
#[macro_export]
macro_rules! message {
    (plain $template:literal) => { $crate::internal::Message::of_template($template) };
    ($template:literal $(, $name:ident $(= $value:expr)?)* $(,)? $(; $($inner:ident),+ $(,)?)?) => {{
        // The compiler checks that the names are those of the template.
        let _ = || _ = format_args!(concat!($template) $(, $name = "")* $($(, $inner = "")+)?);
        $crate::internal::Message::of_template($template)
            $(.with(stringify!($name), &$crate::message!(@value $name $($value)?)))*
            $($(.with_inner(stringify!($inner), $inner))+)?
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}

/// A template with `{name}` where each value goes, and those values. It prints as English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    template: &'static str,
    values: Vec<(&'static str, Filling)>,
}

/// What takes the place of a name in a template.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Filling {
    /// It is the same in every language.
    Text(String),
    /// It is not.
    Words(Message),
}

impl Message {
    /// For [`message!`].
    pub const fn of_template(template: &'static str) -> Self {
        Self { template, values: Vec::new() }
    }

    /// For [`message!`].
    #[must_use]
    pub fn with(mut self, name: &'static str, value: &dyn fmt::Display) -> Self {
        self.values.push((name, Filling::Text(value.to_string())));
        self
    }

    /// For [`message!`].
    #[must_use]
    pub fn with_inner(mut self, name: &'static str, inner: Self) -> Self {
        self.values.push((name, Filling::Words(inner)));
        self
    }

    /// Words that come from elsewhere, such as from a user's rules or the system.
    pub fn foreign(text: impl fmt::Display) -> Self {
        message!("{text}", text)
    }

    /// The English sentence, which also names the message.
    pub fn template(&self) -> &'static str {
        self.template
    }

    /// Each name, and what takes its place.
    pub fn values(&self) -> &[(&'static str, Filling)] {
        &self.values
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pieces = self.template.split('{');
        f.write_str(pieces.next().unwrap_or_default())?;
        for piece in pieces {
            let filled = piece.split_once('}').and_then(|(name, rest)| {
                Some((&self.values.iter().find(|(own, _)| *own == name)?.1, rest))
            });
            match filled {
                Some((Filling::Text(text), rest)) => write!(f, "{text}{rest}")?,
                Some((Filling::Words(inner), rest)) => write!(f, "{inner}{rest}")?,
                None => write!(f, "{{{piece}")?,
            }
        }
        Ok(())
    }
}

impl std::error::Error for Message {}

#[test]
fn a_value_is_never_taken_for_a_template() {
    let second = crate::message!("{number}", number = 2);
    let message = crate::message!("{first}, {second}", first = "{second}"; second);
    assert_eq!(message.to_string(), "{second}, 2");
    assert_eq!(message!(plain "write `{heaps}` or `{`").to_string(), "write `{heaps}` or `{`");
}
