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
        let mut states =
            [0..5, 0..5, 0..5, 0..3].into_iter().multi_cartesian_product().collect_vec();
        let mut product = Product { arcs, outcomes: HashMap::new() };
        product.solve(&states, play);

        let (mut solvers, mut first_moves) = (crate::solvers(), HashMap::new());
        rng.shuffle(&mut states);
        for state in &states {
            let tokens = Position::new().with(&graph, state[..3].to_vec()).unwrap();
            let position =
                tokens.with(&"nim".parse().unwrap(), [state[3]]).unwrap().with_play(play);
            let solution = Solver::new().solve(&position, 99).unwrap();
            let context = format!("{:?}, {state:?}, {play:?}", product.arcs);
            for solver in &mut solvers {
                let again = solver.solve(&position, 99).unwrap();
                assert_eq!(format!("{again:?}"), format!("{solution:?}"), "{context}");
                assert!(!solver.guessed(), "{context}");
            }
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

/// The values of Smith, by their definition: `v` goes to a vertex that has options of every lower
/// value, and from each of whose other options there is a move to `v`.
fn smith_values(options: &[Vec<usize>]) -> Vec<Option<usize>> {
    let mut values = vec![None; options.len()];
    for (value, _, vertex) in
        itertools::iproduct!(0..options.len(), 0..options.len(), 0..options.len())
    {
        let has = |from: usize, value| options[from].iter().any(|&to| values[to] == Some(value));
        let is_answered = |&to: &usize| values[to].is_some_and(|own| own < value) || has(to, value);
        let fits = (0..value).all(|lower| has(vertex, lower)) && !has(vertex, value);
        if values[vertex].is_none() && fits && options[vertex].iter().all(is_answered) {
            values[vertex] = Some(value);
        }
    }
    values
}

#[test]
fn larger_graphs_give_the_same_values_and_moves_in_any_order() {
    let mut rng = Rng::with_seed(15);
    for _ in 0..300 {
        // Arcs mostly go down, so that the cycles are many small ones.
        let mut heads = |tail: usize| {
            (0..rng.usize(..5))
                .map(|_| rng.usize(..24.min(tail + 3)))
                .filter(|&head| head != tail)
                .collect_vec()
        };
        let options = (0..24).map(&mut heads).collect_vec();
        let (values, arcs) = (smith_values(&options), options.clone());
        let rules = game(move |tail, moves| {
            arcs[tail as usize].iter().try_for_each(|&head| moves.to(&[head as u64]))
        });
        let (mut solver, mut order) = (Solver::new(), (0..24).collect_vec());
        rng.shuffle(&mut order);
        for (vertex, heap) in order.into_iter().cartesian_product(0..3) {
            let token = Position::new().with(&rules, [vertex as u64]).unwrap();
            let value = solver
                .value(&token)
                .unwrap()
                .finite()
                .map(|value| value.to_u64().unwrap() as usize);
            assert_eq!(value, values[vertex], "{options:?}, {vertex}");
            for play in [Play::Normal, Play::Misere] {
                let sum =
                    token.clone().with(&"nim".parse().unwrap(), [heap]).unwrap().with_play(play);
                let [old, new] =
                    [&mut solver, &mut Solver::new()].map(|solver| solver.solve(&sum, 99).unwrap());
                assert_eq!(format!("{old:?}"), format!("{new:?}"), "{options:?}, {sum}");
            }
        }
    }
}

#[test]
fn only_what_a_position_reaches_is_analysed() {
    let rules = game(|heap, moves| match heap {
        4 => moves.split(&[&[1], &[1]]),
        5 => moves.to(&[4]),
        7 => moves.to(&[7]).and_then(|()| Err(sprague::Error::new(ErrorKind::Input, "broken"))),
        100 | 101 => moves.to(&[201 - heap]),
        102 => moves.to(&[100]).and_then(|()| moves.to(&[5])),
        _ => Ok(()),
    });
    for (order, play) in
        [5, 7, 100, 102].into_iter().permutations(4).cartesian_product([Play::Normal, Play::Misere])
    {
        let mut solver = Solver::new();
        for heap in order {
            let position = Position::new().with(&rules, [heap]).unwrap().with_play(play);
            // The move to 5 wins, but the search may meet the cycle first.
            if (heap, play) == (102, Play::Normal) {
                match solver.outcome(&position) {
                    Ok(outcome) => assert_eq!(outcome, Outcome::First),
                    Err(error) => assert!(error.to_string().contains("cycle and split"), "{error}"),
                }
            }
            let outcome = solver.solve(&position, 9).map(|solution| solution.outcome);
            let expected = match heap {
                5 if play == Play::Normal => Some(Outcome::Second),
                5 => Some(Outcome::First),
                100 => Some(Outcome::Draw),
                _ => None,
            };
            assert_eq!(outcome.ok(), expected, "{heap}, {play:?}");
        }
    }
}

#[test]
fn a_limit_names_a_vertex_as_it_was_given() {
    let names = (0..60_000).map(|at| format!("v{at}")).collect_vec();
    let graph = Game::graph("g", [], names.iter().map(String::as_str).tuple_windows());
    let position = Position::parse_with("g v0", |_| Ok(graph.clone())).unwrap();
    let mut solver = Solver::with_limits(sprague::Limits::default().with_memory(1 << 20));
    let error = solver.outcome(&position).unwrap_err().to_string();
    assert!(error.contains("expanding position (v"), "{error}");
}
