//! A position is refused at a real place, or prints as text that reads back alike and can be asked.
#![no_main]

use std::time::Duration;

use sprague::{Limits, Position, Solver};

libfuzzer_sys::fuzz_target!(|text: &str| match text.parse::<Position>() {
    Err(error) => assert!(text.get(error.span().unwrap()).is_some()),
    Ok(position) => {
        let printed = position.to_string();
        assert_eq!(printed.parse::<Position>().unwrap().to_string(), printed);
        let limits = Limits::default().with_time(Duration::from_millis(3)).with_memory(1 << 22);
        let _ = Solver::with_limits(limits).solve(&position, 3);
    }
});
