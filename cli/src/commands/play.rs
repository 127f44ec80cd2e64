use std::io::{IsTerminal, Write};
use std::path::Path;

use itertools::Itertools;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use sprague::{Move, Outcome, Position, Solver, message};

use crate::files;
use crate::options::{FileOptions, LimitOptions};
use crate::terminal::Output;
use sprague_front::failure::{Cause, Failure, Result};
use sprague_front::play::{action_help, as_typed, best_move, can_move, picture, read_move};
use sprague_front::request::{self, Request, Solve};
use sprague_front::text::{Input, fold};

const EXAMPLES: &str =
    "Examples:\n  sprague play 3 5 7\n  sprague play kayles 11 + wythoff 4 9 --second";

const HELP: &str = "\
Type a component's number and what you leave of it: `2 5`, or `2 3 + 4` for two parts.
`take 3 from 2` works on a heap. Also: hint, why, undo, help, quit.";

/// Play a position against the solver
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Play {
    /// Terms joined by +, each a game (default nim) and its numbers
    #[arg(required = true, allow_negative_numbers = true)]
    position: Vec<String>,
    /// The player who cannot move wins
    #[arg(long)]
    misere: bool,
    /// Let the solver move first
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    limits: LimitOptions,
    #[command(flatten)]
    files: FileOptions,
}

enum Keyboard {
    Terminal(Box<DefaultEditor>),
    Pipe(Input),
}

impl Keyboard {
    fn read(&mut self, out: &mut Output) -> Result<Option<String>> {
        out.flush()?;
        match self {
            Self::Pipe(input) => Ok(input.next_line(out)?.map(|(_, line)| line)),
            Self::Terminal(editor) => match editor.readline("your move> ") {
                Ok(line) => Ok(editor.add_history_entry(&line).ok().and(Some(line))),
                Err(ReadlineError::Eof) => Ok(None),
                Err(ReadlineError::Interrupted) => Err(Failure::interrupted()),
                Err(error) => Err(Failure::file("read", "the terminal", error)),
            },
        }
    }
}

impl Play {
    pub fn run(self, out: &mut Output) -> Result<()> {
        let limits = self.limits.limits();
        let position =
            self.files.finder(&limits).position(&files::position_text(&self.position))?;
        let (mut position, mut solver) =
            (position.with_play(request::play(self.misere)), Solver::with_limits(limits));
        solver.outcome(&position)?;
        let mut keyboard = match std::io::stdin().is_terminal().then(DefaultEditor::new) {
            Some(Ok(editor)) => Keyboard::Terminal(Box::new(editor)),
            _ => Keyboard::Pipe(files::open(Path::new("-"))?),
        };
        let help = [HELP.to_owned()]
            .into_iter()
            .chain(position.components().filter_map(action_help).map(|help| format!("{help}.")))
            .unique()
            .join("\n");
        writeln!(
            out,
            "The player who cannot move {}.\n{help}",
            if self.misere { "wins" } else { "loses" }
        )?;
        let (mut yours, mut history) = (!self.second, Vec::new());
        loop {
            draw(&position, &mut solver, out)?;
            if !can_move(&position, &mut solver)? {
                let (stuck, winner) = (
                    if yours { "You" } else { "The solver" },
                    if yours == self.misere { "You win" } else { "The solver wins" },
                );
                return Ok(writeln!(out, "{stuck} cannot move. {}.", out.style.strong(winner))?);
            } else if !yours {
                let (_, reply) = choose(&position, &mut solver)?;
                writeln!(
                    out,
                    "The solver plays component {}: {}",
                    reply.index() + 1,
                    out.style.accent(&reply)
                )?;
                (position, yours) = (position.after(&reply), true);
                continue;
            }
            loop {
                let Some(line) = keyboard.read(out)? else { return Ok(()) };
                match line.chars().map(fold).collect::<String>().trim() {
                    "" => {}
                    "quit" | "exit" | "q" => return Ok(()),
                    "help" | "?" => writeln!(out, "{help}")?,
                    "hint" => match hint(&position, &mut solver, out) {
                        Err(failure) if failure.is_limit() => writeln!(out, "No hint: {failure}.")?,
                        hinted => hinted?,
                    },
                    "why" => {
                        let answer =
                            Solve::explaining(&position, 5).answer(&position, &mut solver)?;
                        answer
                            .explanation
                            .iter()
                            .try_for_each(|why| write!(out, "{}", why.text(out.style)))?;
                    }
                    "undo" if history.is_empty() => writeln!(out, "There is nothing to undo.")?,
                    "undo" => break position = history.pop().unwrap_or(position),
                    _ => match read_move(&line, &position, &mut solver) {
                        Ok(chosen) => {
                            history.push(position.clone());
                            break (position, yours) = (position.after(&chosen), false);
                        }
                        Err(failure) if failure.cause() == Cause::Interrupted => {
                            return Err(failure);
                        }
                        Err(failure) => writeln!(out, "That is not a legal move: {failure}.")?,
                    },
                }
            }
        }
    }
}

fn draw(position: &Position, solver: &mut Solver, out: &mut Output) -> Result<()> {
    writeln!(out)?;
    for (index, component) in position.components().enumerate() {
        let (name, picture) = (component.to_string(), picture(component, solver)?.join("\n     "));
        let text = format!("{:>3}  {name:<20} {picture}", index + 1);
        text.lines().try_for_each(|line| writeln!(out, "{}", line.trim_end()))?;
    }
    Ok(())
}

fn choose(position: &Position, solver: &mut Solver) -> Result<(Outcome, Move)> {
    let (outcome, best) = best_move(position, solver)?;
    Ok((outcome, best.ok_or_else(|| Failure::input(message!("the solver found no move")))?))
}

fn hint(position: &Position, solver: &mut Solver, out: &mut Output) -> Result<()> {
    let (outcome, best) = choose(position, solver)?;
    let prospect = match outcome {
        Outcome::First => "You can win",
        Outcome::Second => "You cannot win against best play; to resist",
        Outcome::Draw => "You can hold the draw",
    };
    Ok(writeln!(out, "{prospect}: type `{}` ({best})", as_typed(&best))?)
}
