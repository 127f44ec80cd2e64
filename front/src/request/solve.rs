use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize, Serializer};
use sprague::internal::Message;
use sprague::{
    Component, Error, Method, Move, Natural, Outcome, Position, Shape, Solution, Solver, Value,
};

use super::{Answer, Number, Request, Voice, is_false, play};
use crate::explanation::Explanation;
use crate::show::Style;

const EXAMPLES: &str = "\
Examples:
  sprague solve 5 7 9 --explain
  sprague solve bash:3 10 20 --misere
  sprague solve 'nim 5 7 + wythoff 3 5' --json
  sprague solve --file positions.txt";

/// Say who wins a position, its Grundy value, and which moves win
#[derive(clap::Args, Deserialize)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct Solve {
    /// The player who cannot move wins
    #[arg(long)]
    pub misere: bool,
    /// Show why the answer is right
    #[arg(long)]
    pub explain: bool,
    /// List at most N moves
    #[arg(long, value_name = "N", default_value = "20")]
    pub max_moves: Number,
    /// Where an exact answer is out of reach, answer from a guessed law, and mark it
    #[arg(long)]
    pub trust_guess: bool,
}

pub struct SolveAnswer {
    pub solution: Solution,
    pub explanation: Option<Explanation>,
    laws: Vec<Message>,
}

impl Solve {
    /// For an exact answer about `position` with its explanation, and up to `most` moves.
    pub fn explaining(position: &Position, most: u64) -> Self {
        let (misere, max_moves) = (position.play() == play(true), Natural::from(most).into());
        Self { misere, explain: true, max_moves, trust_guess: false }
    }
}

impl Request for Solve {
    type Subject = Position;
    type Answer = SolveAnswer;

    fn answer(&self, position: &Position, solver: &mut Solver) -> Result<SolveAnswer, Error> {
        let position = match play(self.misere) {
            play if play == position.play() => Cow::Borrowed(position),
            play => Cow::Owned(position.clone().with_play(play)),
        };
        solver.request(|solver| {
            let mut solution = solver.solve(&position, self.max_moves.at_most()?)?;
            let explanation =
                self.explain.then(|| Explanation::of(&position, &solution, solver)).transpose()?;
            // The values of the components had a share of their own, which may have been enough.
            let xor = explanation.as_ref().and_then(|explanation| explanation.xor.clone());
            if let Some(xor) = xor.filter(|_| solution.method == Method::Normal) {
                solution.value = Ok(Value::Finite(xor));
                solution.cut &= solution.count.is_err() || solution.unlisted.is_some();
            }
            Ok(SolveAnswer { solution, explanation, laws: sprague::internal::guessed_laws(solver) })
        })
    }

    fn trusts_guess(&self) -> bool {
        self.trust_guess
    }
}

impl SolveAnswer {
    /// All but the explanation.
    pub fn write_solution(&self, voice: Voice, out: &mut dyn Write) -> io::Result<()> {
        let Solution { outcome, value, count, moves, unlisted, drawing_moves, cut, .. } =
            &self.solution;
        let verdict = match outcome {
            Outcome::First => "The first player wins.",
            Outcome::Second => "The second player wins.",
            Outcome::Draw => "It is a draw: neither player can force a win.",
        };
        writeln!(out, "{}", voice.style.strong(verdict))?;
        writeln!(out, "Grundy value: {}", known(value, voice))?;
        writeln!(out, "Winning moves: {}", known(count, voice))?;
        list(moves, voice.style, out)?;
        let listed = Natural::from(moves.len() as u64);
        if let Some(count) = count.as_ref().ok().filter(|&count| *count > listed) {
            let why = unlisted
                .as_ref()
                .map_or(format!("{} lists more", voice.max_moves), Error::to_string);
            writeln!(out, "  and {} more ({why})", count - listed)?;
        }
        if !drawing_moves.is_empty() {
            writeln!(out, "Moves that hold the draw:")?;
            list(drawing_moves, voice.style, out)?;
        } else if let Some(why) = unlisted.as_ref().filter(|_| *outcome == Outcome::Draw) {
            writeln!(out, "Moves that hold the draw: out of reach ({})", (voice.limit)(why))?;
        }
        if *cut {
            writeln!(out, "The limit cut this answer short. All that it gives was finished.")?;
        }
        Ok(())
    }
}

fn known(part: &Result<impl Display, Error>, voice: Voice) -> String {
    match part {
        Ok(value) => value.to_string(),
        Err(why) if why.is_limit() => format!("out of reach ({})", (voice.limit)(why)),
        Err(why) => format!("not given ({why})"),
    }
}

fn list(moves: &[Move], style: Style, out: &mut dyn Write) -> io::Result<()> {
    moves
        .iter()
        .try_for_each(|one| writeln!(out, "  component {}: {}", one.index() + 1, style.accent(one)))
}

impl Answer for SolveAnswer {
    fn write(&self, voice: Voice, out: &mut dyn Write) -> io::Result<()> {
        self.write_solution(voice, out)?;
        self.explanation.iter().try_for_each(|why| write!(out, "\n{}", why.text(voice.style)))
    }

    fn laws(&self) -> &[Message] {
        &self.laws
    }
}

#[derive(Serialize)]
struct SolutionJson<'a> {
    outcome: &'static str,
    value: Option<String>,
    count: Option<String>,
    moves: Vec<MoveJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unlisted: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawing_moves: Option<Vec<MoveJson<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<String>,
    #[serde(skip_serializing_if = "is_false")]
    guessed: bool,
    #[serde(skip_serializing_if = "is_false")]
    cut: bool,
}

#[derive(Serialize)]
struct MoveJson<'a> {
    component: usize,
    from: WordsJson<'a>,
    to: Vec<WordsJson<'a>>,
}

struct WordsJson<'a>(Component<'a>);

impl SolveAnswer {
    /// Its JSON, with the text of an `explanation`.
    pub fn json(&self, explanation: Option<String>) -> impl Serialize {
        let solution = &self.solution;
        let value = solution.value.as_ref().ok().and_then(|value| value.finite());
        SolutionJson {
            outcome: solution.outcome.as_str(),
            value: value.map(Natural::to_string),
            count: solution.count.as_ref().ok().map(Natural::to_string),
            moves: moves_json(&solution.moves),
            unlisted: solution.unlisted.as_ref().map(Error::to_string),
            drawing_moves: (solution.outcome == Outcome::Draw)
                .then(|| moves_json(&solution.drawing_moves)),
            explanation,
            guessed: solution.guessed,
            cut: solution.cut,
        }
    }
}

impl Serialize for SolveAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json(self.explanation.as_ref().map(|why| why.text(Style::Plain))).serialize(serializer)
    }
}

fn moves_json(moves: &[Move]) -> Vec<MoveJson<'_>> {
    let json = moves.iter().map(|one| MoveJson {
        component: one.index() + 1,
        from: WordsJson(one.from()),
        to: one.to().map(WordsJson).collect(),
    });
    json.collect()
}

impl Serialize for WordsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !matches!(self.0.game().shape(), Shape::Places | Shape::Cells) {
            return serializer.collect_seq(self.0.words());
        }
        // There may be millions of places.
        let mut list = serializer.serialize_seq(None)?;
        for place in self.0.numbers() {
            match place.to_u64() {
                Some(small) => list.serialize_element(itoa::Buffer::new().format(small)),
                None => list.serialize_element(&place.to_string()),
            }?;
        }
        list.end()
    }
}
