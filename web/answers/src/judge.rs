//! What `count` and `winner` print, and how each case is read.

use std::io::Cursor;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sprague::internal::Message;
use sprague::message;
use sprague_front::failure::{Cause, Failure, Result};
use sprague_front::judge::{self, Case, Cases, Ending, Layout, Line, Template, Words};
use sprague_front::loader::Loader;
use sprague_front::place::Place;
use sprague_front::request::play;
use sprague_front::show::abridge;
use sprague_front::text::{Deaf, Input, Listener};
use ts_rs::TS;

use crate::files::Texts;
use crate::growing::{Growing, Part, grow};
use crate::problem::Sentence;
use crate::question::{MEMORY, Work};
use crate::{Session, host};

/// A longer position could not be put in a link.
const LONGEST_POSITION: usize = 1 << 20;
/// A case may have no numbers, so a short input can ask for any amount of output.
const LONGEST_OUTPUT: usize = 64 << 20;
/// How many numbers of a list are shown.
const MOST_SHOWN: usize = 30;

#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub(crate) struct Judge {
    cases: Ending,
    preamble: String,
    case: String,
    misere: bool,
    line: String,
    separator: Option<String>,
    /// For the winner, in place of the number of winning moves.
    words: Option<String>,
}

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub(crate) struct Judged {
    output: String,
    count: u32,
    /// `output` with a line break after each answer, if it has another separator.
    by_lines: Option<String>,
    /// How many lines a case has there.
    lines_each: usize,
    /// Each with its line of the input.
    notes: Vec<(Option<u64>, Sentence)>,
    /// The first case that begins in mid-line, if the others do not.
    shift: Option<Shift>,
}

impl Part for Judged {}

#[derive(Serialize, TS)]
pub(crate) struct Shift {
    case: u64,
    line: u64,
    column: u64,
}

struct Notes<'a>(&'a Growing<Judged>);

impl Listener for Notes<'_> {
    fn note(&mut self, text: &str) {
        self.0.change(|judged| judged.notes.push((None, (&Message::foreign(text)).into())));
    }

    fn note_at(&mut self, place: &Place, note: &Message) {
        self.0.change(|judged| judged.notes.push((Some(place.line), note.into())));
    }
}

impl Judge {
    fn layout(&self) -> Result<Layout> {
        let whole = Place::whole_line("--case", 1, &self.case);
        Layout::parse(&self.preamble, &self.case).map_err(|failure| failure.at(whole))
    }

    fn template<'a>(
        &self,
        position: &str,
        layout: &Layout,
        loader: &'a mut Loader<Texts>,
    ) -> Result<Template<'a>> {
        let find = Box::new(|word: &str| loader.find(word));
        Template::new(Some(position), "nim", layout, play(self.misere), find)
    }

    fn cases(&self, input: Vec<u8>, layout: Layout) -> Cases {
        let input = Input::of_utf8("input", Box::new(Cursor::new(input)), false);
        Cases::new(input, layout, self.cases, MEMORY)
    }
}

fn parse_field<T: FromStr<Err = Message>>(field: &str, text: &str) -> Result<T> {
    text.parse().map_err(|cause| Failure::input(cause).at(Place::whole_line(field, 1, text)))
}

pub(crate) fn answers(request: Judge, work: &mut Work) -> Result<Judged> {
    let layout = request.layout()?;
    let words: Option<Words> =
        request.words.as_deref().map(|text| parse_field("words", text)).transpose()?;
    let own_line: Line = parse_field("line", &request.line)?;
    let line = own_line.clone().separated_by(request.separator.as_deref());
    let lines_each = own_line.text(0, "").lines().count();
    grow(work, |work, growing: &Growing<Judged>| {
        let Session { exact: solver, loader, .. } = &mut *work.session;
        solver.set_limits(work.limits.clone());
        let mut template = request.template(&work.subject, &layout, loader)?;
        let (mut cases, mut case) =
            (request.cases(std::mem::take(&mut work.input), layout), Case::default());
        let mut answer_all = || {
            while cases.next(&mut case, &mut Notes(growing))? {
                let answer = template.position(&case).and_then(|position| match &words {
                    Some(words) => Ok(words.of(solver.outcome(&position)?).to_owned()),
                    None => Ok(solver.count(&position)?.to_string()),
                });
                let answer = answer.map_err(|error| Failure::from(error).at(cases.place()))?;
                let by_lines =
                    request.separator.as_ref().map(|_| own_line.text(cases.count(), &answer));
                growing.change(|judged| {
                    judged.lines_each = lines_each;
                    judged.add(&line.text(cases.count(), &answer), by_lines)
                })?;
            }
            Ok(())
        };
        let ended = answer_all();
        growing.change(|judged| {
            judged.output += line.end(judged.count.into());
            judged.shift = cases.shift().map(|judge::Shift { case, place }| Shift {
                case: *case,
                line: place.line,
                column: place.column,
            });
        });
        ended
    })
}

impl Judged {
    fn add(&mut self, printed: &str, on_its_lines: Option<String>) -> Result<()> {
        if self.output.len() > LONGEST_OUTPUT {
            let message =
                message!("the page holds 64 MiB of output; the command line goes further");
            return Err(Failure::new(Cause::MemoryLimit, message));
        }
        self.output += printed;
        if let Some(lines) = on_its_lines {
            *self.by_lines.get_or_insert_default() += &lines;
        }
        self.count += 1;
        if self.count.is_multiple_of(64) {
            host::progress(self.count.into(), None);
        }
        Ok(())
    }
}

/// Some of the cases, counted from 0.
#[derive(Deserialize, TS)]
#[serde(deny_unknown_fields)]
pub(crate) struct SomeCases {
    of: Judge,
    first: u64,
    count: usize,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReadCases {
    /// The template of a position that has every field but the lengths.
    plain_position: String,
    /// Each name with its numbers.
    preamble: Vec<(String, String)>,
    cases: Vec<ReadCase>,
    has_more: bool,
}

#[derive(Serialize, TS)]
#[ts(optional_fields)]
pub(crate) struct ReadCase {
    fields: Vec<(String, String)>,
    /// Unless it has a mistake, or is too long for a link.
    position: Option<String>,
}

/// It goes as far as it can: [`answers`] tells what is wrong with the position or the input.
pub(crate) fn cases(request: SomeCases, work: &mut Work) -> Result<ReadCases> {
    let layout = request.of.layout()?;
    let mut template = request.of.template(&work.subject, &layout, &mut work.session.loader).ok();
    let mut cases = request.of.cases(std::mem::take(&mut work.input), layout.clone());
    let (mut case, mut preamble, mut read) = (Case::default(), Vec::new(), Vec::new());
    while read.len() <= request.count && cases.next(&mut case, &mut Deaf).unwrap_or(false) {
        if cases.count() > request.first {
            let named = |field: usize| (layout.fields[field].name.clone(), written(&case, field));
            let position = template.as_mut().and_then(|template| template.position(&case).ok());
            preamble = (0..layout.preamble).map(named).collect();
            read.push(ReadCase {
                fields: layout.of_case().map(named).collect(),
                position: position
                    .map(|own| own.to_string())
                    .filter(|own| own.len() <= LONGEST_POSITION),
            });
        }
    }
    let has_more = read.len() > request.count;
    read.truncate(request.count);
    Ok(ReadCases { plain_position: plain_position(&layout), preamble, cases: read, has_more })
}

fn written(case: &Case, field: usize) -> String {
    let shown = case.numbers(field).take(MOST_SHOWN).map(|number| abridge(number, 40));
    shown.chain((case.numbers(field).len() > MOST_SHOWN).then(|| "…".to_owned())).join(" ")
}

fn plain_position(layout: &Layout) -> String {
    let lengths = layout.fields.iter().filter_map(|field| field.length?.field).collect_vec();
    let heaps = layout.of_case().filter(|field| !lengths.contains(field));
    heaps.map(|field| format!("{{{}}}", layout.fields[field].name)).join(" ")
}
