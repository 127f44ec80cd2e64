//! A graph file is refused or can be solved.
#![no_main]

#[path = "../../cli/src"]
mod program {
    pub mod failure;
    pub mod terminal;
    pub mod text;
    pub mod files {
        pub mod graph;
    }
}

use program::{failure, terminal, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let input = text::Input::new("g", Box::new(std::io::Cursor::new(bytes.to_vec())), false).unwrap();
    let Ok(game) = program::files::graph::parse("g", input) else { return };
    if let Ok(position) = sprague::Position::parse_with("g a 1", |_| Ok(game.clone())) {
        sprague::Solver::new().solve(&position, 5).unwrap();
    }
});
