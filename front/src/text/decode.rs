//! Turns bytes of an unknown encoding into UTF-8. `chardetng` chooses one encoding for the whole
//! text, and `encoding_rs_io` decodes it.

use std::io::{self, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_JP, Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The detector is slow, and learns little after this many bytes.
const EVIDENCE: usize = 1 << 18;

/// `source` as UTF-8. The choice waits for the first line that is not ASCII, so that a stream is
/// never held up, and then looks at all that has come and up to `ahead` bytes more.
pub fn decoded<'a>(source: impl Read + 'a, ahead: u64) -> Decoded<'a> {
    Decoded { source: Box::new(source), ahead, encoding: None, at_start: true }
}

/// All of `source` as text, and the name of its encoding if that had to be guessed.
pub fn decode(source: impl Read) -> io::Result<(String, Option<&'static str>)> {
    let (mut decoded, mut text) = (decoded(source, u64::MAX), String::new());
    decoded.read_to_string(&mut text)?;
    let is_guessed = |encoding: &&Encoding| ![UTF_8, UTF_16LE, UTF_16BE].contains(encoding);
    Ok((text, decoded.encoding.filter(is_guessed).map(Encoding::name)))
}

pub struct Decoded<'a> {
    source: Box<dyn Read + 'a>,
    ahead: u64,
    encoding: Option<&'static Encoding>,
    at_start: bool,
}

impl Read for Decoded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = self.source.read(buffer)?;
        if self.encoding.is_some() {
            return Ok(length);
        }
        let at_start = std::mem::take(&mut self.at_start);
        if at_start && length == 1 {
            // One byte holds no whole case, so waiting for the second delays no answer.
            length += self.source.read(&mut buffer[1..])?;
        }
        let bytes = &buffer[..length];
        let unmarked = unmarked_utf16(bytes).filter(|_| at_start);
        if unmarked.is_none() && bytes.is_ascii() {
            return Ok(length);
        }
        let ascii = if unmarked.is_some() { 0 } else { Encoding::ascii_valid_up_to(bytes) };
        let lines = memchr::memrchr2(b'\n', b'\r', &bytes[..ascii]).map_or(0, |end| end + 1);
        let mut sample = bytes[lines..].to_vec();
        let mut source = std::mem::replace(&mut self.source, Box::new(io::empty()));
        if lines > 0 {
            self.source = Box::new(Cursor::new(sample).chain(source));
            return Ok(lines);
        }
        self.encoding = match unmarked.or(Encoding::for_bom(&sample).map(|(marked, _)| marked)) {
            None => Some(self.choose(&mut sample, &mut source)?),
            known => known,
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(self.encoding).bom_override(true);
        // The decoder can lose the end of its last character if it is given only a few bytes of room.
        self.source = Box::new(BufReader::new(decoder.build(Cursor::new(sample).chain(source))));
        self.read(buffer)
    }
}

impl Decoded<'_> {
    /// Widens `sample` to a whole line at the least.
    fn choose(&self, sample: &mut Vec<u8>, source: &mut dyn Read) -> io::Result<&'static Encoding> {
        let mut has_ended = (source.take(self.ahead).read_to_end(sample)? as u64) < self.ahead;
        while !has_ended
            && sample.len() < EVIDENCE
            && memchr::memchr2(b'\n', b'\r', sample).is_none()
        {
            let mut more = [0; 1 << 14];
            let length = source.read(&mut more)?;
            sample.extend(&more[..length]);
            has_ended = length == 0;
        }
        let lines = sample.split_inclusive(|byte| b"\n\r".contains(byte));
        let evidence: Vec<u8> =
            lines.filter(|line| !line.is_ascii()).flatten().copied().take(EVIDENCE).collect();
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&evidence, has_ended && evidence.len() < EVIDENCE);
        let guess = detector.guess(None, Utf8Detection::Allow);
        // Short Chinese words pass for Japanese, but Japanese with no kana is far the rarer.
        let has_kana = || evidence.iter().any(|byte| [0xA4, 0xA5].contains(byte));
        let guess = if guess == EUC_JP && !has_kana() { GBK } else { guess };
        Ok(without_words(&evidence).filter(|_| guess != UTF_8).unwrap_or(guess))
    }
}

/// The detector goes by words, so it cannot place text that has none: no-break spaces between
/// digits, full-width digits and commas, or vertices named by one Chinese character each.
fn without_words(bytes: &[u8]) -> Option<&'static Encoding> {
    let is_full_width = |pair: &[u8]| matches!(pair, [0xA3, 0xA1..=0xFE] | [0xA1, 0xA1 | 0xA2]);
    let is_lone = |run: &[u8]| matches!(run, [0xB0..=0xD7, 0xA1..=0xFE]);
    let runs = || bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
    if runs().flatten().all(|&byte| byte == 0xA0) {
        return Some(WINDOWS_1252);
    }
    (runs().all(is_lone) || runs().any(|run| run.chunks(2).all(is_full_width))).then_some(GBK)
}

/// Neither library knows UTF-16 that has no byte-order mark.
fn unmarked_utf16(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [1..=0x7F, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7F, ..] => Some(UTF_16BE),
        _ => None,
    }
}

#[test]
fn text_that_ends_within_a_character_ends_in_a_mark() {
    for length in 0..100 {
        let units = [0xFEFF].into_iter().chain(std::iter::repeat_n(0x6F1D, length));
        let bytes: Vec<u8> = units.flat_map(u16::to_le_bytes).chain([b'A']).collect();
        assert_eq!(decode(&bytes[..]).unwrap().0, "\u{6F1D}".repeat(length) + "\u{FFFD}");
    }
}
