//! Defines a game and solves a sum of it: `cargo run --example new_game`.

use sprague::{Error, Game, Moves, Position, Rules, Solver};

/// Take one stone from a heap, or cut an even heap into two halves.
struct TakeOrHalve;

impl Rules for TakeOrHalve {
    fn moves(&self, position: &[u64], moves: &mut Moves) -> Result<(), Error> {
        let heap = position[0];
        if heap > 0 {
            moves.to(&[heap - 1])?;
        }
        if heap > 0 && heap.is_multiple_of(2) {
            moves.split(&[&[heap / 2], &[heap / 2]])?;
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let game = Game::new("take-or-halve", TakeOrHalve);
    let position = Position::new().with(&game, [2, 1_000_000])?.with(&"nim".parse()?, [2])?;
    let solution = Solver::new().solve(&position, 20)?;
    println!("{position}: the {} player wins", solution.outcome);
    solution.moves.iter().for_each(|winning| println!("{winning}"));
    Ok(())
}
