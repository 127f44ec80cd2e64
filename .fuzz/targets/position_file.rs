//! A file of positions, in any encoding, is read to its end or refused.
#![no_main]

use sprague_front::text::{Deaf, Input, PositionFile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = PositionFile::new(Input::new("text", Box::new(std::io::Cursor::new(bytes.to_vec())), false));
    while let Ok(Some(_)) = file.next(&mut Deaf, str::parse).map_err(|failure| failure.to_string()) {}
});
