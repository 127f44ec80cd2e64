//! Lays out a scatter plot of a sequence, or a heat map of a grid.

use sprague::{Entry, Error, ErrorKind, Natural, Outcome, Period, Table, message};

use super::drawing::{Anchor, Colour, Drawing, INK};
use crate::show::abridge;
use crate::table::Sheet;

const LEFT: i32 = 96;
const TOP: i32 = 56;
/// More entries than this would take years to go through.
const MAX_ENTRIES: u64 = 1 << 49;
const GRID_LINE: Colour = [228, 230, 235];
const LOSING: Colour = [226, 58, 46];
const BLUES: [Colour; 3] = [[150, 186, 226], [52, 110, 186], [10, 32, 90]];
const HEAT: [Colour; 4] = [[18, 32, 84], [40, 120, 160], [120, 200, 140], [250, 244, 170]];

/// Maps `count` consecutive numbers from `first` onto bins, and those onto pixels.
struct Axis {
    first: Natural,
    count: Natural,
    /// The numbers in a bin.
    step: Natural,
    bins: usize,
    pixels: i32,
}

impl Axis {
    fn new(first: &Natural, last: &Natural, most_bins: u64, pixels: i32) -> Self {
        let count = last - first + 1;
        let step = (&count - 1) / most_bins + 1;
        let bins = ((&count - 1) / &step + 1).to_u64().unwrap_or(most_bins) as usize;
        Self { first: first.clone(), count, step, bins, pixels }
    }

    fn bin(&self, offset: &Natural) -> usize {
        ((offset / &self.step).to_u64().unwrap_or(0) as usize).min(self.bins - 1)
    }

    /// Where a bin starts, and its size.
    fn span(&self, bin: usize) -> (i32, i32) {
        let edge = |bin| bin as i32 * self.pixels / self.bins as i32;
        (edge(bin), edge(bin + 1) - edge(bin))
    }

    /// A few round numbers, each with its text and its pixel.
    fn ticks(&self) -> Vec<(String, i32)> {
        let mut gap = Natural::from(1);
        for (times, over) in [(2, 1), (5, 2), (2, 1)].into_iter().cycle() {
            if &gap * 7 >= self.count {
                break;
            }
            gap = gap * times / over;
        }
        let mut tick = (&self.first + &gap - 1) / &gap * &gap;
        let mut ticks = Vec::new();
        while &tick - &self.first < self.count {
            let pixel = ((&tick - &self.first) * 2 + 1) * self.pixels as u64
                / (&self.step * (2 * self.bins as u64));
            ticks.push((short(&tick), pixel.to_u64().unwrap_or(0) as i32));
            tick += &gap;
        }
        ticks
    }
}

fn short(number: &Natural) -> String {
    let digits = number.to_string();
    let figures = digits.trim_end_matches('0');
    match digits.len() - figures.len() {
        zeros if digits.len() > 8 && figures.len() <= 3 => format!("{figures}e{zeros}"),
        _ => abridge(digits, 11),
    }
}

/// The colour at `part` of `whole` along `ramp`.
fn shade(ramp: &[Colour], part: usize, whole: usize) -> Colour {
    let place = part * (ramp.len() - 1);
    let (low, high, mix) = (ramp[place / whole], ramp[place.div_ceil(whole)], place % whole);
    std::array::from_fn(|at| {
        ((usize::from(low[at]) * (whole - mix) + usize::from(high[at]) * mix) / whole) as u8
    })
}

/// An entry's height. Outcomes stand at 0, 1 and 2, and an infinite value at the top.
fn height(entry: &Entry, top: &Natural) -> Natural {
    match entry {
        Entry::Outcome(Outcome::Second) => Natural::ZERO,
        Entry::Outcome(Outcome::First) => 1.into(),
        _ => entry.number().unwrap_or(top).clone(),
    }
}

pub fn draw(sheet: &Sheet, table: &mut Table) -> Result<Drawing, Error> {
    crate::table::refuse_wide(table)?;
    // The last entry comes first, as a summary alone might not keep the values that are drawn.
    table.cells(sheet.range.end().clone()..=sheet.range.end().clone())?.next().transpose()?;
    let summary = table.summary(sheet.range.clone())?;
    let has_endless = !summary.endless.is_zero();
    let top = if sheet.misere { 1.into() } else { summary.max } + u64::from(has_endless);
    let name = |text: String| match text.as_str() {
        _ if has_endless && text == short(&top) => {
            if sheet.misere { "draw" } else { "∞" }.to_owned()
        }
        "0" if sheet.misere => "second".to_owned(),
        "1" if sheet.misere => "first".to_owned(),
        _ => text,
    };
    let mut drawing = Drawing::default();
    let (across, up) = match sheet.is_grid {
        true => heat_map(sheet, table, &top, &name, &mut drawing)?,
        false => scatter(sheet, table, &top, &mut drawing)?,
    };
    let (right, bottom) = (LEFT + across.pixels, TOP + up.pixels);
    (drawing.width, drawing.height) = (right + if sheet.is_grid { 120 } else { 44 }, bottom + 58);
    drawing.fill(0, [255; 3], [0, 0, drawing.width, drawing.height]);
    for (text, pixel) in across.ticks() {
        drawing.fill(3, INK, [LEFT + pixel, bottom, 1, 6]);
        drawing.label(text, (LEFT + pixel, bottom + 22), 12, Anchor::Middle);
    }
    for (text, pixel) in up.ticks() {
        drawing.fill(1, GRID_LINE, [LEFT, bottom - 1 - pixel, across.pixels, 1]);
        drawing.fill(3, INK, [LEFT - 6, bottom - 1 - pixel, 6, 1]);
        drawing.label(
            if sheet.is_grid { text } else { name(text) },
            (LEFT - 10, bottom + 4 - pixel),
            12,
            Anchor::End,
        );
    }
    drawing.fill(3, INK, [LEFT - 1, TOP, 1, up.pixels + 1]);
    drawing.fill(3, INK, [LEFT, bottom, across.pixels, 1]);
    let (title, quantity) =
        if sheet.misere { ("Misère outcomes", "winner") } else { ("Grundy values", "value") };
    let (x_name, y_name) =
        if sheet.is_grid { ("second number", "first number") } else { ("heap", quantity) };
    drawing.label(
        format!("{title} of {}", abridge(sheet.game, 48)),
        ((LEFT + right) / 2, 28),
        17,
        Anchor::Middle,
    );
    drawing.label(x_name, ((LEFT + right) / 2, bottom + 46), 13, Anchor::Middle);
    drawing.label(y_name, (LEFT - 6, TOP - 10), 13, Anchor::End);
    Ok(drawing)
}

/// Darker where more heaps share a bin; losing heaps are red.
fn scatter(
    sheet: &Sheet,
    table: &mut Table,
    top: &Natural,
    drawing: &mut Drawing,
) -> Result<(Axis, Axis), Error> {
    let across = Axis::new(sheet.range.start(), sheet.range.end(), 280, 840);
    let up = Axis::new(&Natural::ZERO, top, 210, 420);
    let mut counts = vec![vec![Natural::ZERO; across.bins]; up.bins];
    let mut losing = vec![false; across.bins];
    let period = table.known_period().filter(|period| period.saltus().is_zero());
    let each = period.as_ref().map_or(across.step.clone(), |period| period.period().clone());
    refuse_years(&(each.min(across.step.clone()) * across.bins as u64))?;
    let (mut column, mut last) = (0, Natural::ZERO);
    let mut add = |offset: &Natural, entry: &Entry, times: &Natural| {
        if *offset >= last {
            column = across.bin(offset);
            last = &across.step * (column as u64 + 1);
        }
        counts[up.bin(&height(entry, top))][column] += times;
        losing[column] |= entry.is_losing();
    };
    match period.filter(|period| *period.period() < across.step) {
        Some(period) => by_period(&across, &period, table, add)?,
        None => {
            for (offset, entry) in (0u64..).zip(table.cells(sheet.range.clone())?) {
                entry?.iter().for_each(|entry| add(&offset.into(), entry, &1.into()));
            }
        }
    }
    let densest = counts.iter().flatten().max().map_or(0, |most| most.bit_len().max(1) - 1);
    for (row, counts) in counts.iter().enumerate() {
        for (column, count) in counts.iter().enumerate().filter(|(_, count)| !count.is_zero()) {
            let ((x, width), (y, height)) = (across.span(column), up.span(row));
            let darkness = (5 * (count.bit_len() - 1)).checked_div(densest).unwrap_or(3);
            let colour =
                if row == 0 && losing[column] { LOSING } else { shade(&BLUES, darkness, 5) };
            // Among few points, each is a dot in the middle of its bin.
            let most = if across.step == 1 { width.clamp(4, 7) } else { 7 };
            let (wide, high) = (width.min(most), height.min(most));
            drawing.fill(
                2,
                colour,
                [
                    LEFT + x + (width - wide) / 2,
                    TOP + up.pixels - y - (height + high) / 2,
                    wide,
                    high,
                ],
            );
        }
    }
    Ok((across, up))
}

fn refuse_years(entries: &Natural) -> Result<(), Error> {
    let refusal =
        message!("the plot would take years, as it needs each entry and no period repeats them");
    if *entries > MAX_ENTRIES.into() {
        Err(sprague::internal::error(ErrorKind::TimeLimit, &[], refusal).without_remedies())
    } else {
        Ok(())
    }
}

/// Shows `add` the early heaps of each bin and one period of the others: the offset of each, its
/// entry, and how many heaps it stands for.
fn by_period(
    across: &Axis,
    period: &Period,
    table: &mut Table,
    mut add: impl FnMut(&Natural, &Entry, &Natural),
) -> Result<(), Error> {
    for bin in 0..across.bins as u64 {
        let mut heap = &across.first + &across.step * bin;
        let end = (&heap + &across.step).min(&across.first + &across.count);
        let last = (period.preperiod().max(&heap) + period.period()).min(end.clone()) - 1;
        for entry in table.cells(heap.clone()..=last)? {
            let is_early = heap < *period.preperiod();
            let turns = if is_early { Natural::ZERO } else { (&end - &heap - 1) / period.period() };
            entry?.iter().for_each(|entry| add(&(&heap - &across.first), entry, &(&turns + 1)));
            heap = heap + 1;
        }
    }
    Ok(())
}

/// Each bin has the colour of its first entry, or red if it has a losing one.
fn heat_map(
    sheet: &Sheet,
    table: &mut Table,
    top: &Natural,
    name: &dyn Fn(String) -> String,
    drawing: &mut Drawing,
) -> Result<(Axis, Axis), Error> {
    const SHADES: usize = 24;
    let axis = || Axis::new(sheet.range.start(), sheet.range.end(), 200, 600);
    let (across, side) = (axis(), sheet.side());
    let mut colours = vec![vec![None; across.bins]; across.bins];
    for (index, entry) in (0u64..).zip(table.cells(sheet.range.clone())?) {
        let Some(entry) = entry? else { continue };
        let colour =
            &mut colours[across.bin(&(index / side).into())][across.bin(&(index % side).into())];
        if entry.is_losing() {
            *colour = Some(LOSING);
        } else if colour.is_none() {
            let part = (height(&entry, top) * SHADES as u64 / top).to_u64().unwrap_or(0);
            *colour = Some(shade(&HEAT, part as usize, SHADES));
        }
    }
    for (row, colours) in colours.iter().enumerate() {
        for (column, colour) in colours.iter().enumerate() {
            let ((x, width), (y, height)) = (across.span(column), across.span(row));
            drawing.fill(
                2,
                colour.unwrap_or(GRID_LINE),
                [LEFT + x, TOP + across.pixels - y - height, width, height],
            );
        }
    }
    let key = LEFT + across.pixels + 20;
    for part in 0..=SHADES {
        drawing.fill(2, shade(&HEAT, SHADES - part, SHADES), [key, TOP + 12 * part as i32, 16, 12]);
    }
    drawing.fill(2, LOSING, [key, TOP + 320, 16, 12]);
    for (text, y) in [
        (name(short(top)), 10),
        (if sheet.misere { "" } else { "1" }.into(), 298),
        ("losing".into(), 330),
    ] {
        drawing.label(text, (key + 22, TOP + y), 12, Anchor::Start);
    }
    Ok((across, axis()))
}
