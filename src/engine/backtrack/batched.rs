//! The batched search: the same tree as the scalar one, sixteen nodes at a time.
//!
//! Each column has a stack of waiting nodes. A sweep gives each of the top [`BATCH`] nodes its
//! lowest untried row, keeps those that have more, and pushes the live children on the next
//! column's stack. The deepest full stack goes first, so none holds more than two batches.

use super::prefix::Suffix;
use super::subtree::Subtree;
use crate::simd::{Buffer, Isa, Kernel, LANES};
use std::cell::Cell;

const BATCH: usize = 256;
const COLUMNS_PER_WORD: usize = 6;
const PATH_WORDS: usize = Suffix::MAX_COLUMNS / COLUMNS_PER_WORD;
/// How many columns beyond its next one a child must still have a safe row in.
const LOOKAHEAD: usize = 2;

/// One field of every node on a stack.
type Field = Buffer<{ 2 * BATCH + LANES }>;

#[derive(Clone, Default)]
struct Stack {
    open: Field,
    up: Field,
    down: Field,
    untried: Field,
    /// The rows chosen so far, as in a [`Suffix`], six to a word.
    path: [Field; PATH_WORDS],
    len: usize,
}

thread_local! {
    static STACKS: Cell<Vec<Stack>> = const { Cell::new(Vec::new()) };
}

impl Kernel for Subtree<'_, '_> {
    type Output = u128;

    fn run<I: Isa>(mut self, isa: I) -> u128 {
        let last = self.allowed.len() - 1;
        let mut stacks = STACKS.take();
        stacks.resize(stacks.len().max(last + 1), Stack::default());
        stacks.iter_mut().for_each(|stack| stack.len = 0);
        let (root, start) = (&mut stacks[0], self.start);
        (root.open.0[0], root.up.0[0], root.down.0[0]) = (start.open, start.up, start.down);
        (root.untried.0[0], root.len) = (start.safe() & self.allowed[0], 1);
        let columns: Vec<_> = (0..last).map(|index| Column::new(&self, index)).collect();

        // The stacks before `first` are empty for good, so that one is swept however small it is.
        let (mut first, mut depth, mut leaves) = (0, 0, 0);
        while first <= last && !self.progress.is_cancelled() {
            if stacks[depth].len < if depth == first { 1 } else { BATCH } {
                first += usize::from(depth == first);
                depth = depth.saturating_sub(1).max(first);
            } else if depth == last {
                leaves += stacks[last].len as u128;
                if let Some(sink) = &mut self.sink {
                    sink(&suffixes(&stacks[last], last));
                }
                stacks[last].len = 0;
            } else if let [parents, children, ..] = &mut stacks[depth..] {
                let column = &columns[depth];
                match column.path_words {
                    0 => sweep::<I, 0>(isa, column, parents, children),
                    1 => sweep::<I, 1>(isa, column, parents, children),
                    2 => sweep::<I, 2>(isa, column, parents, children),
                    3 => sweep::<I, 3>(isa, column, parents, children),
                    PATH_WORDS => sweep::<I, PATH_WORDS>(isa, column, parents, children),
                    words => unreachable!("no suffix takes {words} words"),
                }
                depth += usize::from(children.len >= BATCH);
            }
        }
        STACKS.set(stacks);
        leaves
    }
}

/// What a sweep needs to know of the column that it fills.
struct Column {
    /// The allowed rows of the next columns. Past the board they are zero.
    ahead: [u32; LOOKAHEAD + 1],
    /// The rows that no later column allows.
    overdue: u32,
    /// The words of the path in use once this column is filled.
    path_words: usize,
    /// The bits of the last of those words that hold earlier columns.
    path_bits: u32,
}

impl Column {
    fn new(search: &Subtree, index: usize) -> Self {
        let later = &search.allowed[index + 1..];
        Self {
            ahead: std::array::from_fn(|distance| later.get(distance).copied().unwrap_or(0)),
            overdue: !later.iter().fold(0, |all, rows| all | rows),
            path_words: if search.sink.is_some() { index / COLUMNS_PER_WORD + 1 } else { 0 },
            path_bits: (1 << (Suffix::ROW_BITS * (index % COLUMNS_PER_WORD) as u32)) - 1,
        }
    }
}

fn sweep<I: Isa, const WORDS: usize>(
    isa: I,
    column: &Column,
    parents: &mut Stack,
    children: &mut Stack,
) {
    isa.enter(
        #[inline(always)]
        move || sweep_inline::<I, WORDS>(isa, column, parents, children),
    )
}

#[inline(always)]
fn sweep_inline<I: Isa, const WORDS: usize>(
    isa: I,
    column: &Column,
    parents: &mut Stack,
    children: &mut Stack,
) {
    let Column { ahead, overdue, path_bits, .. } = *column;
    let (start, end) = (parents.len.saturating_sub(BATCH), parents.len);
    if end < BATCH {
        // Lanes past the end have nothing to try, so they neither stay nor have children.
        *parents.untried.at(end) = [0; LANES];
    }
    let (mut kept, mut pushed) = (start, children.len);
    for index in (start..end).step_by(LANES) {
        let open = isa.load(parents.open.at(index));
        let up = isa.load(parents.up.at(index));
        let down = isa.load(parents.down.at(index));
        let untried = isa.load(parents.untried.at(index));
        let row = isa.lowest_bit(untried);
        let stays = isa.nonzero(untried ^ row);

        let child_open = open ^ row;
        let (child_up, child_down) = (isa.shift_left(up | row, 1), isa.shift_right(down | row, 1));
        let child_safe = child_open & !(child_up | child_down) & isa.splat(ahead[0]);
        let mut lives = isa.nonzero(row) & isa.nonzero(child_safe);
        lives &= !isa.nonzero(child_open & isa.splat(overdue));
        for distance in 1..=LOOKAHEAD as u32 {
            let attacked =
                isa.shift_left(child_up, distance) | isa.shift_right(child_down, distance);
            let rows = ahead[distance as usize];
            if rows != 0 {
                lives &= isa.nonzero(child_open & !attacked & isa.splat(rows));
            }
        }

        isa.compress(open, stays, parents.open.at(kept));
        isa.compress(up, stays, parents.up.at(kept));
        isa.compress(down, stays, parents.down.at(kept));
        isa.compress(untried ^ row, stays, parents.untried.at(kept));
        isa.compress(child_open, lives, children.open.at(pushed));
        isa.compress(child_up, lives, children.up.at(pushed));
        isa.compress(child_down, lives, children.down.at(pushed));
        isa.compress(child_safe, lives, children.untried.at(pushed));
        for word in 0..WORDS {
            let mut path = isa.load(parents.path[word].at(index));
            isa.compress(path, stays, parents.path[word].at(kept));
            if word + 1 == WORDS {
                path = isa.shift_left(path & isa.splat(path_bits), Suffix::ROW_BITS);
                path = path | isa.bit_index(row);
            }
            isa.compress(path, lives, children.path[word].at(pushed));
        }
        kept += stays.count_ones() as usize;
        pushed += lives.count_ones() as usize;
    }
    (parents.len, children.len) = (kept, pushed);
}

/// The solutions on the last column's stack, whose nodes have `filled` columns and one row left.
fn suffixes(stack: &Stack, filled: usize) -> Vec<Suffix> {
    let suffix = |node: usize| {
        let mut packed = 0;
        for (word, column) in stack.path.iter().zip((0..filled).step_by(COLUMNS_PER_WORD)) {
            let columns = (filled - column).min(COLUMNS_PER_WORD) as u32;
            packed = packed << (columns * Suffix::ROW_BITS) | u128::from(word.0[node]);
        }
        Suffix(packed).then(stack.open.0[node].trailing_zeros() as usize)
    };
    (0..stack.len).map(suffix).collect()
}
