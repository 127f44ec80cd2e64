//! Tokens on graphs with cycles, against retrograde analysis of the product graph.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;
use sprague::{ErrorKind, Game, Outcome, Play, Position, Solver};

use crate::own_rules::game;
use crate::referee::{plain_moves, sorted};

/// Three tokens, then a Nim heap.
type State = Vec<u64>;

struct Product {
    arcs: Vec<(u64, u64)>,
    outcomes: HashMap<State, Outcome>,
}

impl Product {
    fn moves(&self, state: &State) -> Vec<(usize, u64)> {
        let pushes = (0..3).flat_map(|token| {
            self.arcs.iter().filter(move |arc| arc.0 == state[token]).map(move |arc| (token, arc.1))
        });
        pushes.chain((0..state[3]).map(|left| (3, left))).unique().sorted().collect()
    }

    fn outcome(&self, state: &State) -> Outcome {
        self.outcomes.get(state).copied().unwrap_or(Outcome::Draw)
    }

    fn moves_to(&self, state: &State, left: Outcome) -> Vec<(usize, u64)> {
        self.moves(state)
            .into_iter()
            .filter(|&one| self.outcome(&after(state, one)) == left)
            .collect()
    }

    fn solve(&mut self, states: &[State], play: Play) {
        for state in std::iter::repeat_n(states, 60).flatten() {
            let moves = self.moves(state).len();
            if !self.moves_to(state, Outcome::Second).is_empty()
                || moves == 0 && play == Play::Misere
            {
                self.outcomes.insert(state.clone(), Outcome::First);
            } else if self.moves_to(state, Outcome::First).len() == moves {
                self.outcomes.insert(state.clone(), Outcome::Second);
            }
        }
    }
}

fn after(state: &State, (index, to): (usize, u64)) -> State {
    let mut state = state.clone();
    state[index] = to;
    state
}

fn simple(moves: &[sprague::Move]) -> Vec<(usize, u64)> {
    plain_moves(moves)
        .into_iter()
        .map(|(index, parts)| (index, parts.first().map_or(0, |part| part[0])))
        .collect()
}

#[test]
fn several_tokens_and_a_heap() {
    let mut rng = Rng::with_seed(10);
    for play in [Play::Normal, Play::Normal, Play::Misere].into_iter().cycle().take(45) {
        let arcs = (0..rng.usize(3..10)).map(|_| (rng.u64(1..5), rng.u64(..5))).collect_vec();
        let names = ["0", "1", "2", "3", "4"];
        let graph = Game::graph(
            "g",
            names,
            arcs.iter().map(|&(a, b)| (names[a as usize], names[b as usize])),
        );
        let states = [0..5, 0..5, 0..5, 0..3].into_iter().multi_cartesian_product().collect_vec();
        let mut product = Product { arcs, outcomes: HashMap::new() };
        product.solve(&states, play);

        let (mut solver, mut first_moves) = (Solver::new(), HashMap::new());
        for state in &states {
            let tokens = Position::new().with(&graph, state[..3].to_vec()).unwrap();
            let position =
                tokens.with(&"nim".parse().unwrap(), [state[3]]).unwrap().with_play(play);
            let solution = solver.solve(&position, 99).unwrap();
            let context = format!("{:?}, {state:?}, {play:?}", product.arcs);
            assert_eq!(solution.outcome, product.outcome(state), "{context}");
            assert_eq!(
                sorted(simple(&solution.moves)),
                product.moves_to(state, Outcome::Second),
                "{context}"
            );
            assert_eq!(solution.count.unwrap(), solution.moves.len() as u64, "{context}");
            if solution.outcome == Outcome::Draw {
                assert_eq!(
                    sorted(simple(&solution.drawing_moves)),
                    product.moves_to(state, Outcome::Draw),
                    "{context}"
                );
            }
            first_moves.extend(
                simple(&solution.moves).first().map(|&one| (state.clone(), after(state, one))),
            );
        }

        // Always playing the first move must end the game, whatever the opponent does.
        while !first_moves.is_empty() {
            let ends = |left: &State| {
                product
                    .moves(left)
                    .into_iter()
                    .all(|one| !first_moves.contains_key(&after(left, one)))
            };
            let ended = first_moves
                .iter()
                .filter(|(_, left)| ends(left))
                .map(|(state, _)| state.clone())
                .collect_vec();
            assert!(!ended.is_empty(), "{:?} circles, {play:?}", product.arcs);
            first_moves.retain(|state, _| !ended.contains(state));
        }
    }
}

#[test]
fn rules_that_cycle_and_split_are_refused_with_the_cycle() {
    let both =
        game(|heap, moves| moves.to(&[(heap + 1) % 3]).and_then(|()| moves.split(&[&[0], &[1]])));
    let error = Solver::new().outcome(&Position::new().with(&both, [0]).unwrap()).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Input && error.to_string().contains("(0) -> (0)"),
        "{error}"
    );
}
