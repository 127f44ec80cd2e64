//! Turns bytes of an unknown encoding into text.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use encoding_rs::{Decoder, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Reads one line as UTF-8, failing that as GB18030 (which includes GBK), then as Windows-1252.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // Western no-break spaces between digits can pass for four-byte GB18030.
    let western = || bytes.iter().all(|&byte| byte.is_ascii() || byte == 0xA0);
    std::iter::once(UTF_8)
        .chain(std::iter::once(GB18030).filter(|_| !western()))
        .find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes))
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

/// Drops a byte-order mark, and turns UTF-16 into UTF-8. Other bytes pass unchanged.
pub(super) fn without_utf16(mut source: Box<dyn Read>) -> io::Result<Box<dyn Read>> {
    // Two bytes hold no whole case, so waiting for them delays no answer.
    let mut head = Vec::new();
    source.by_ref().take(2).read_to_end(&mut head)?;
    if head == [0xEF, 0xBB] {
        source.by_ref().take(1).read_to_end(&mut head)?;
    }
    let (encoding, mark) = Encoding::for_bom(&head).unwrap_or(match head[..] {
        [1..=0x7F, 0] => (UTF_16LE, 0),
        [0, 1..=0x7F] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
    let ended = head.len() < 2;
    let head = Cursor::new(head.split_off(mark));
    let source: Box<dyn Read> = if ended { Box::new(head) } else { Box::new(head.chain(source)) };
    if encoding == UTF_8 {
        return Ok(source);
    }
    let decoder = Some(encoding.new_decoder_without_bom_handling());
    Ok(Box::new(Transcoder { source, decoder, text: Cursor::default() }))
}

struct Transcoder {
    source: Box<dyn Read>,
    /// `None` after the end of the input.
    decoder: Option<Decoder>,
    text: Cursor<String>,
}

impl Read for Transcoder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let given = self.text.read(buffer)?;
            let (0, Some(decoder)) = (given, &mut self.decoder) else { return Ok(given) };
            let mut bytes = [0; 1 << 14];
            let length = self.source.read(&mut bytes)?;
            // Two bytes become at most three, and a few may be left from the last read.
            let mut text = String::with_capacity(2 * length + 16);
            let _ = decoder.decode_to_string(&bytes[..length], &mut text, length == 0);
            self.text = Cursor::new(text);
            if length == 0 {
                self.decoder = None;
            }
        }
    }
}
