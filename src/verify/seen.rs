//! The valid boards so far, kept by symmetry class.

use crate::{Board, Error, Result};
use std::collections::HashMap;

/// The rows of a class's smallest member: five bits each while they fit, to save an allocation.
#[derive(PartialEq, Eq, Hash)]
enum Class {
    Packed([u64; 2]),
    Long(Box<[u32]>),
}

const MAX_PACKED_SIZE: usize = 25;

/// For each symmetry, the first line whose board it turns into the smallest member, or 0.
type Lines = [u64; 8];

/// What a board has in common with earlier ones.
pub(super) enum Match {
    Nothing,
    /// The board on this line is a rotation or a reflection of it.
    Image(u64),
    /// The board on this line is the same.
    Same(u64),
}

pub(super) struct Seen {
    classes: HashMap<Class, Lines>,
    memory: u64,
}

impl Seen {
    pub fn new(memory: u64) -> Self {
        Self { classes: HashMap::new(), memory }
    }

    /// Adds a solution.
    pub fn insert(&mut self, board: &Board, line: u64) -> Result<Match> {
        let (class, symmetry) = classify(board);
        if self.bytes_with_one_more(board.size()) > self.memory
            && !self.classes.contains_key(&class)
        {
            return Err(Error::Limit(format!(
                "by line {line}, looking for duplicates passes the memory limit of {} bytes; \
                 raise it with --memory",
                self.memory
            )));
        }
        // `entry` would grow a full table even for a class that is in it.
        let lines = match self.classes.get_mut(&class) {
            Some(lines) => lines,
            None => self.classes.entry(class).or_default(),
        };
        if lines[symmetry] != 0 {
            return Ok(Match::Same(lines[symmetry]));
        }
        let image = lines.iter().copied().filter(|&line| line != 0).min();
        lines[symmetry] = line;
        Ok(image.map_or(Match::Nothing, Match::Image))
    }

    /// Whether this solution was seen or, with `or_image`, any member of its class.
    pub fn contains(&self, board: &Board, or_image: bool) -> bool {
        let (class, symmetry) = classify(board);
        self.classes.get(&class).is_some_and(|lines| or_image || lines[symmetry] != 0)
    }

    fn bytes_with_one_more(&self, size: usize) -> u64 {
        let (count, capacity) = (self.classes.len(), self.classes.capacity());
        // A full table moves into one of twice its size, and an eighth of the slots stay free.
        let slots = capacity.max(1) * if count == capacity { 3 } else { 1 } * 8 / 7;
        let long_rows = if size > MAX_PACKED_SIZE { (count + 1) * size * 4 } else { 0 };
        slots as u64 * (size_of::<(Class, Lines)>() as u64 + 1) + long_rows as u64
    }
}

/// The class of a solution, and the first symmetry that turns it into the smallest member.
fn classify(board: &Board) -> (Class, usize) {
    let (size, queens) = (board.size(), board.queens());
    let mut columns = vec![0; size];
    for queen in queens {
        columns[queen.row] = queen.column;
    }
    let columns = &columns;
    let image = |symmetry: usize| {
        let flip =
            move |bit: usize, at: usize| if symmetry & bit == 0 { at } else { size - 1 - at };
        (0..size).map(move |column| {
            let at = flip(1, column);
            flip(2, if symmetry & 4 == 0 { queens[at].row } else { columns[at] }) as u32
        })
    };
    let smallest =
        (1..8).fold(0, |best, next| if image(next).lt(image(best)) { next } else { best });
    if size > MAX_PACKED_SIZE {
        return (Class::Long(image(smallest).collect()), smallest);
    }
    let packed = image(smallest).fold(0, |packed, row| packed << 5 | u128::from(row));
    (Class::Packed([packed as u64, (packed >> 64) as u64]), smallest)
}
