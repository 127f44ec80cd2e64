//! The fast path: clean text, of digits and blanks only, read 64 bytes at a time.
//!
//! It stops before anything else, including a number of 20 digits, and leaves that to `plain`.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::text::MARGIN;

const BLOCK: usize = 64;
/// Room that the output needs past one number for each two bytes.
pub const SPARE: usize = BLOCK;

#[derive(Debug, Default, PartialEq)]
pub struct Scanned {
    pub bytes: usize,
    pub numbers: usize,
    pub line_breaks: u64,
}

/// Reads numbers from the start of a text that has a [`MARGIN`] on each side.
pub type Scanner = fn(&[u8], &mut [u64]) -> Scanned;

/// The scanners that this machine can run, fastest first.
pub fn scanners() -> Vec<(&'static str, Scanner)> {
    let mut all: Vec<(_, Scanner)> = Vec::new();
    #[cfg(target_arch = "x86_64")]
    all.extend(x86::scanners());
    all.push(("portable", |text, out| scan(text, out, portable::classify, portable::convert)));
    all
}

/// The scanner that `SPRAGUE_KERNEL` names, or else the fastest.
pub fn choose() -> Scanner {
    let (all, wanted) = (scanners(), std::env::var("SPRAGUE_KERNEL").unwrap_or_default());
    all.iter().find(|(name, _)| *name == wanted).unwrap_or(&all[0]).1
}

/// One bit for each byte of a block.
struct Classes {
    digits: u64,
    spaces: u64,
    feeds: u64,
    returns: u64,
}

/// A block, after the one before it.
type Pair = [u8; 2 * BLOCK];

/// `convert` gets a bit for the byte after each number that ends in the block, and whether all
/// have at most 8 digits. It writes their values, or returns false if one is too long.
#[inline(always)]
fn scan(
    margined: &[u8],
    out: &mut [u64],
    classify: impl Fn(&[u8; BLOCK]) -> Classes,
    convert: impl Fn(&Pair, u64, bool, &mut [u64]) -> bool,
) -> Scanned {
    let length = margined.len() - 2 * MARGIN;
    let mut done = Scanned::default();
    let (mut last_digits, mut last_return) = (0, u64::from(margined[MARGIN - 1] == b'\r'));
    while done.bytes < length {
        let Some(pair) = margined[done.bytes..].first_chunk::<{ 2 * BLOCK }>() else { break };
        let Some(block) = pair.last_chunk() else { break };
        let width = (length - done.bytes).min(BLOCK);
        let inside = u64::MAX >> (BLOCK - width);
        let Classes { digits, spaces, feeds, returns } = classify(block);
        if !(digits | spaces | feeds | returns) & inside != 0 {
            break;
        }
        let ends = !digits & (digits << 1 | last_digits >> 63) & inside;
        let both = u128::from(digits) << 64 | u128::from(last_digits);
        let runs = [1, 2, 4, 1].into_iter().fold(both, |runs, step| runs & runs << step);
        if !convert(pair, ends, runs >> 63 == 0, &mut out[done.numbers..]) {
            break;
        }
        let breaks = (returns | feeds & !(returns << 1 | last_return)) & inside;
        done.numbers += ends.count_ones() as usize;
        done.line_breaks += u64::from(breaks.count_ones());
        done.bytes += width;
        (last_digits, last_return) = (digits, returns >> 63);
    }
    // A number whose end has not been seen is left unread.
    let read = &margined[MARGIN..MARGIN + done.bytes];
    done.bytes -= read.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    done
}
