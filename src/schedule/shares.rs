//! Every share of a budget. `docs/limits.md` quotes this table.

/// A part of the planned steps of a request, but no more than a fixed number.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    one_in: u64,
    most: u64,
}

impl Share {
    pub(crate) fn of(self, planned: u64) -> u64 {
        (planned / self.one_in).min(self.most)
    }
}

const fn share(one_in: u64, most: u64) -> Share {
    Share { one_in, most }
}

const MILLISECOND: u64 = 1_000_000;
const SECOND: u64 = 1000 * MILLISECOND;
const HOUR: u64 = 3600 * SECOND;

/// Each part of a solution besides the winner, and the values that explain it.
pub(crate) const PART: Share = share(10, HOUR);
/// Weighing the moves of a lost position, in play.
pub(crate) const WEIGHING: Share = share(2, 500 * MILLISECOND);
/// A look for a cycle, where a winning move might only lead round one.
pub(crate) const CYCLE: Share = share(2, u64::MAX);
/// The check of a user's hints.
pub(crate) const HINTS: Share = share(10, 2 * SECOND);

/// A look for a period to fold the rows of a printed table at.
pub(crate) const FOLDING: Share = share(10, 200 * MILLISECOND);
/// A look for a period, where the table itself cannot be finished.
pub(crate) const PERIOD: Share = share(4, u64::MAX);
/// The start of a table that can have no period, to tell what the rest would cost.
pub(crate) const TABLE_START: Share = share(20, u64::MAX);
/// The values beyond a heap, for the questions that may follow.
pub(crate) const TABLE_AHEAD: Share = share(50, 100 * MILLISECOND);
/// A look for an early period, before a whole table is refused.
pub(crate) const EARLY_PERIOD: Share = share(1, 600 * MILLISECOND);
/// A look for a period, where only that could save years of work.
pub(crate) const LAST_PERIOD: Share = share(1, if cfg!(test) { 1 << 24 } else { 3 * SECOND });

/// A misère quotient has as many steps as the search beside it up to this, and an eighth always.
pub(crate) const QUOTIENT_BESIDE_SEARCH: Share = share(10, 1500 * MILLISECOND);
/// A misère quotient, once the search has given up.
pub(crate) const QUOTIENT_ALONE: Share = share(4, HOUR);

/// What a quotient gets before any search, and the least turn of that search. It is enough for Kayles.
pub(crate) const QUOTIENT_FIRST: u64 = 10 * MILLISECOND;

// A user's rules. These count only the solver's own steps, so they go by moves and not by their cost.

/// What the full analysis gets first, unless only the winner is asked. It solves a small game at the
/// least cost, and finds a cycle before moves are listed as if there were none.
pub(crate) const FULL_ANALYSIS_FIRST: u64 = 5 * MILLISECOND;
/// Where pruning is plainly losing, the full analysis gets so many times its steps.
pub(crate) const FULL_ANALYSIS_FAVOURED: u64 = 16;
/// The shortest turn of either.
pub(crate) const LEAST_TURN: u64 = 200_000;

// A formula. Its search goes before its grid, as play may reach few positions.

/// What the search gets before a grid is even planned.
pub(crate) const SEARCH_BEFORE_PLAN: u64 = 30_000;
/// A grid may cost so many times what the search has had.
pub(crate) const GRID_OVER_SEARCH: u64 = 16;
/// The most that the search gets first. Where the grid is out of reach, it is all.
pub(crate) const SEARCH_BEFORE_GRID: Share = share(16, u64::MAX);
/// The same, from a position with very many moves.
pub(crate) const SEARCH_OF_MANY_MOVES: Share = share(200, u64::MAX);
/// The most that is spent on a grid for a short table far from 0.
pub(crate) const FAR_TABLE: u64 = 10 * MILLISECOND;

// A proof. In an answer, it is sought only once the exact method has proved slow.

/// What the exact method of a game gets in all before a proof is sought; and what that first search gets.
pub(crate) const EXACT_BEFORE_PROOF: u64 = 20 * MILLISECOND;
pub(crate) const PROOF_BRIEFLY: Share = share(20, 150 * MILLISECOND);
/// The exact method at a position that no table reaches, before the whole search for a proof.
pub(crate) const EXACT_WHERE_FAR: Share = share(200, 100 * MILLISECOND);
/// That whole search.
pub(crate) const PROOF: Share = share(2, u64::MAX);
/// Each table that a law is learned from; and the check of a law, at first and once a larger table bears it out.
pub(crate) const PROOF_TABLE: Share = share(20, u64::MAX);
pub(crate) const PROOF_FIRST_CHECK: u64 = 40 * MILLISECOND;
pub(crate) const PROOF_CHECK: Share = share(4, u64::MAX);
/// Each table and each check for a law of the values, once who wins is proved.
pub(crate) const PROOF_LATER: Share = share(80, 250 * MILLISECOND);
/// A proof of a law that has been guessed.
pub(crate) const PROOF_OF_GUESS: Share = share(10, 1500 * MILLISECOND);
/// The search for a short expression of a law.
pub(crate) const WORDING: Share = share(20, 500 * MILLISECOND);
/// The tables that test a law which cannot be proved.
pub(crate) const LAW_TEST: Share = share(4, u64::MAX);

/// The search for a law to count by, which delays a refusal; and the count by its automaton.
pub(crate) const PROOF_FOR_TALLY: Share = share(12, u64::MAX);
pub(crate) const TALLY_BY_PATHS: Share = share(5, u64::MAX);
/// Small tallies, which tell what size would work where one is refused.
pub(crate) const REACH: Share = share(20, 100 * MILLISECOND);

// A guess takes the same steps under every limit that is long enough for them.

/// The exact method before a trusted guess; and the same where the numbers are too large for a table.
pub(crate) const EXACT_FIRST: Share = share(10, 2 * SECOND);
pub(crate) const EXACT_FIRST_BRIEFLY: Share = share(20, 50 * MILLISECOND);
/// The table that a law is sought in; and the first try, where the law is only to answer by.
pub(crate) const LAW_TABLE: Share = share(6, 1500 * MILLISECOND);
pub(crate) const LAW_TABLE_FIRST: Share = share(6, 500 * MILLISECOND);
/// The tests of a law at each magnitude beyond its table, and its one long test.
pub(crate) const LAW_MAGNITUDE: Share = share(800, 4 * MILLISECOND);
pub(crate) const LAW_LONG_TEST: Share = share(16, 250 * MILLISECOND);
/// All the tests of a law at the positions that are asked about.
pub(crate) const LAW_IN_USE: Share = share(16, 250 * MILLISECOND);
