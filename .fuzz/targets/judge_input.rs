//! The scanner and the plain reader see the same cases, at the same places, and the same error.
#![no_main]

#[path = "../../cli/src"]
mod program {
    pub mod failure;
    pub mod terminal;
    pub mod text;
    pub mod judge {
        pub mod cases;
        pub mod layout;
        pub mod numbers;
        pub mod plain;
        pub mod scan;
    }
}

use program::judge::{cases, layout, scan};
use program::{failure, terminal, text};

fn read(bytes: &[u8], scanner: Option<scan::Scanner>) -> Vec<String> {
    let input = text::Input::new("text", Box::new(std::io::Cursor::new(bytes.to_vec())), false).unwrap();
    let layout = layout::Layout::parse("n heaps[n]").unwrap();
    let mut cases = cases::Cases::with_scanner(input, layout, cases::Ending::Zero, 1 << 20, scanner);
    let (mut case, mut seen) = (layout::Case::default(), Vec::new());
    loop {
        match cases.next(&mut case, &mut std::io::sink()) {
            Ok(true) => seen.push(format!("{} {:?}", cases.place(), case.all_words())),
            Ok(false) => return seen,
            Err(failure) => return [seen, vec![failure.to_string()]].concat(),
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| assert_eq!(read(bytes, Some(scan::choose())), read(bytes, None)));
