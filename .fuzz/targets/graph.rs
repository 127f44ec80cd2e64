//! A graph file is refused or can be solved.
#![no_main]

use sprague_front::file_game::GraphGame;
use sprague_front::graph::GraphFile;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [kind, bytes @ ..] = data else { return };
    let path = ["g.txt", "g.csv", "g.dot"][usize::from(kind % 3)];
    let has_header = [None, Some(false), Some(true)][usize::from(kind / 3 % 3)];
    let game = &GraphGame::ALL[usize::from(kind / 9) % GraphGame::ALL.len()];
    let (text, _) = sprague_front::text::decode(bytes).unwrap();
    // A header may declare any number of vertices.
    let polls = std::cell::Cell::new(0);
    let poll = || match polls.replace(polls.get() + 1) {
        ..20 => Ok(()),
        _ => Err(sprague_front::failure::Failure::interrupted()),
    };
    let read = GraphFile { game, path, text, has_header, header_advice: "", poll: &poll }.read("g");
    let Ok((game, _)) = read.map_err(|failure| failure.to_string()) else { return };
    for text in ["g", "g a", "g 1", "g a 1"] {
        let Ok(position) = sprague::Position::parse_with(text, |_| Ok(game.clone())) else { continue };
        let limits = sprague::Limits::default().with_time(std::time::Duration::from_millis(20));
        let solved = sprague::Solver::with_limits(limits).solve(&position, 5);
        assert!(solved.as_ref().err().is_none_or(sprague::Error::is_limit), "{:?}", solved.err());
    }
});
