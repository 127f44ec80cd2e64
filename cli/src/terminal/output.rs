use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use anstyle::{AnsiColor, Style};
use sprague::Natural;

use super::watch;

/// Buffered standard output, for answers.
pub struct Output {
    stream: BufWriter<Stdout>,
    on_terminal: bool,
    colour: bool,
}

impl Output {
    pub fn new() -> Self {
        let on_terminal = io::stdout().is_terminal();
        let stream = BufWriter::with_capacity(1 << 16, io::stdout());
        Self { stream, on_terminal, colour: on_terminal && colour_is_welcome() }
    }

    /// Quicker than `write!` for the small numbers that come by the million.
    #[inline]
    pub fn write_number(&mut self, number: &Natural) -> io::Result<()> {
        match number.to_u64() {
            Some(small) => self.write_all(itoa::Buffer::new().format(small).as_bytes()),
            None => write!(self, "{number}"),
        }
    }

    /// Marks what matters most, on a terminal.
    pub fn strong(&self, text: impl Display) -> String {
        paint(self.colour, Style::new().bold(), text)
    }

    /// Marks what decides the game, on a terminal.
    pub fn accent(&self, text: impl Display) -> String {
        paint(self.colour, AnsiColor::Green.on_default().bold(), text)
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.write_all(bytes)?;
        // Someone is watching, so a slow case must not hold back the lines before it.
        if self.on_terminal && bytes.ends_with(b"\n") { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.on_terminal {
            watch::clear();
        }
        self.stream.flush()
    }
}

fn colour_is_welcome() -> bool {
    let setting = |name| std::env::var_os(name).unwrap_or_default();
    setting("NO_COLOR").is_empty() && setting("TERM") != "dumb"
}

fn paint(colour: bool, style: Style, text: impl Display) -> String {
    if colour { format!("{style}{text}{style:#}") } else { text.to_string() }
}

/// Writes `label: message` to standard error, which may be closed.
pub fn say(label: &str, message: impl Display) {
    watch::clear();
    let hue = if label == "error" { AnsiColor::Red } else { AnsiColor::Cyan };
    let label =
        paint(io::stderr().is_terminal() && colour_is_welcome(), hue.on_default().bold(), label);
    let _ = writeln!(io::stderr(), "{label}: {message}");
}

pub fn note(message: impl Display) {
    say("note", message);
}
