//! The recursive search with a stack of its own, so that it can stop after any step.

use super::order::SearchOrder;
use crate::Square;
use crate::board::bits;
use crate::engine::backtrack::Node;
use crate::format::counted;
use std::fmt;
use std::iter::FusedIterator;

/// What a step does. It prints as `place`, `remove` or `solution`.
///
/// ```
/// # use queens::Problem;
/// # use queens::trace::{Action, Trace};
/// let steps = Trace::default().steps(&Problem::new(1)?)?;
/// let actions: Vec<_> = steps.map(|step| step.action).collect();
/// assert_eq!(actions, [Action::Place, Action::Solution]);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// A queen goes on the next safe square. A puzzle's fixed queens take their turn too.
    Place,
    /// The latest queen comes off, because nothing is left to try after it.
    Remove,
    /// The queen that was just placed completes a solution.
    Solution,
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Place => "place",
            Self::Remove => "remove",
            Self::Solution => "solution",
        })
    }
}

/// One step of a search.
///
/// ```
/// # use queens::Problem;
/// # use queens::trace::Trace;
/// // . . . .
/// // . Q . .   With these two, column c has no safe square.
/// // . . . .
/// // Q . . .
/// let step = Trace::default().steps(&Problem::new(4)?)?.find(|step| step.dead_end).unwrap();
/// assert_eq!((step.number, step.square, step.depth), (2, "b3".parse()?, 2));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Which step this is, from 1.
    pub number: u64,
    /// What it does.
    pub action: Action,
    /// The queen that is placed or removed, or that completes the solution.
    pub square: Square,
    /// The number of queens afterwards.
    pub depth: usize,
    /// Whether it places a queen that leaves the next column, or row, no safe square.
    pub dead_end: bool,
}

/// What a search has done so far. It prints as the closing count of the text.
///
/// ```
/// # use queens::Problem;
/// # use queens::trace::{Trace, View};
/// let summary = Trace::default().write(&Problem::new(8)?, View::Text, std::io::sink())?;
/// assert_eq!((summary.placed, summary.solutions), (113, 1));
/// assert!(summary.finished);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The steps of every kind.
    pub steps: u64,
    /// The queens placed.
    pub placed: u64,
    /// The times that a column, or row, had no safe square.
    pub dead_ends: u64,
    /// The solutions found.
    pub solutions: u64,
    /// Whether the search has ended of itself, and not at a limit.
    pub finished: bool,
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{}{}: {} placed, {}, {}",
            if self.finished { "" } else { "stopped after " },
            counted(self.steps, "step"),
            counted(self.placed, "queen"),
            counted(self.dead_ends, "dead end"),
            counted(self.solutions, "solution"),
        )
    }
}

/// The steps of a search, from [`Trace::steps`](super::Trace::steps).
///
/// ```
/// # use queens::Problem;
/// # use queens::trace::Trace;
/// let mut steps = Trace::default().steps(&Problem::new(8)?)?;
/// assert_eq!(steps.nth(2).unwrap().square, "c5".parse()?);
/// assert_eq!(steps.summary().placed, 3);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Steps {
    pub(super) order: SearchOrder,
    all: bool,
    limit: Option<u64>,
    /// A level for the empty board, and one for each queen.
    levels: Vec<Level>,
    queens: Vec<Square>,
    latest: Option<Action>,
    summary: Summary,
}

#[derive(Clone, Copy, Debug)]
struct Level {
    node: Node,
    /// The safe choices of the next line that are still to come.
    untried: u32,
}

impl Steps {
    pub(super) fn new(order: SearchOrder, all: bool, limit: Option<u64>) -> Self {
        let node = Node::empty(order.size());
        let untried = order.choices(node, 0);
        let stuck = untried == 0;
        Self {
            order,
            all,
            limit,
            levels: vec![Level { node, untried }],
            queens: Vec::new(),
            latest: None,
            summary: Summary { dead_ends: stuck.into(), finished: stuck, ..Summary::default() },
        }
    }

    /// The queens on the board after the latest step, in the order that they were placed.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The tally of the steps so far.
    pub fn summary(&self) -> Summary {
        self.summary
    }

    fn place(&mut self, choice: usize) -> Step {
        let line = self.queens.len();
        self.levels[line].untried ^= 1 << choice;
        let node = self.levels[line].node.place(choice);
        let untried = self.order.choices(node, line + 1);
        self.levels.push(Level { node, untried });
        self.queens.push(self.order.square(line, choice));
        let dead_end = untried == 0 && line + 1 < self.order.size();
        self.summary.placed += 1;
        self.summary.dead_ends += u64::from(dead_end);
        Step { dead_end, ..self.record(Action::Place, self.queens[line]) }
    }

    fn remove(&mut self) -> Option<Step> {
        let queen = self.queens.pop()?;
        self.levels.pop();
        self.summary.finished = self.queens.is_empty() && self.levels[0].untried == 0;
        Some(self.record(Action::Remove, queen))
    }

    fn solution(&mut self) -> Step {
        self.summary.solutions += 1;
        self.summary.finished = !self.all;
        self.record(Action::Solution, self.queens[self.queens.len() - 1])
    }

    fn record(&mut self, action: Action, square: Square) -> Step {
        self.summary.steps += 1;
        self.latest = Some(action);
        let (number, depth) = (self.summary.steps, self.queens.len());
        Step { number, action, square, depth, dead_end: false }
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.summary.finished || self.limit == Some(self.summary.steps) {
            return None;
        }
        let depth = self.queens.len();
        if depth == self.order.size() && self.latest == Some(Action::Place) {
            return Some(self.solution());
        }
        match bits(self.levels[depth].untried).next() {
            Some(choice) => Some(self.place(choice)),
            None => self.remove(),
        }
    }
}

impl FusedIterator for Steps {}
