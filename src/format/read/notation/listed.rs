//! Lists of numbers, of pairs and of squares, and what may stand beside them on every line.

use crate::format::read::{Item, Kind, Record, Syntax};

pub const NUMBERS: Syntax = Syntax::plain(Kind::Numbers);
pub const PAIRS: Syntax = Syntax::plain(Kind::Pairs);
pub const SQUARES: Syntax = Syntax::plain(Kind::Squares);

/// Lists with an index, an orbit or remarks. A line that lacks them is damaged.
pub const WITH_MARGINS: [Syntax; 7] = [
    Syntax { read: |it, out| out.push(remarks(it, Kind::Numbers)), ..NUMBERS },
    Syntax { read: |it, out| out.push(remarks(it, Kind::Squares)), ..SQUARES },
    Syntax { read: |it, out| out.push(remarks(it, Kind::Pairs)), ..PAIRS },
    Syntax { read: |it, out| out.push(index(it)), ..NUMBERS },
    Syntax { read: |it, out| out.push(orbit(it)), ..NUMBERS },
    Syntax { read: |it, out| out.push(index(orbit(it))), ..NUMBERS },
    Syntax { read: |it, out| out.push(index(remarks(it, Kind::Numbers))), ..NUMBERS },
];

fn index(mut record: Record) -> Record {
    let first = record.items.iter().position(|&item| item != Item::Blank);
    if let Some(first) = first.filter(|_| record.values() > 1) {
        record.index = record.items.drain(..=first).next_back().map(Item::extent);
    }
    record
}

fn orbit(mut record: Record) -> Record {
    if let [_, .., Item::Number(orbit @ 1..=8)] = *record.core() {
        record.orbit = Some(orbit);
        while record.items.pop() == Some(Item::Blank) {}
    } else {
        record.spoil("the line ends in no orbit from 1 to 8");
    }
    record
}

/// Keeps the longest run of values: `Solution 1 is 2 4 1 3 after 5 ms`, or `2,4,1,3,0.25`.
fn remarks(mut record: Record, kind: Kind) -> Record {
    let runs = record.core().split(|&item| !kind.takes(item) && item != Item::Blank);
    let run = runs.max_by_key(|run| run.len()).unwrap_or_default().to_vec();
    if run.len() == record.core().len() {
        record.spoil("the line lacks what stands beside the other boards");
    }
    record.items = run;
    record
}
