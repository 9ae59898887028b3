//! What may stand beside the list on every line.

use crate::format::read::{Item, Item::Blank, Item::Null, Item::Number, Record};
use std::mem::discriminant;

pub fn index(record: Record) -> Record {
    let Some((first, rest @ [_, ..])) = record.core().split_first() else { return record };
    Record { index: Some(first.extent() as i32), items: rest.to_vec(), ..record }
}

pub fn orbit(record: Record) -> Record {
    let Some((&Number(orbit @ 1..=8), rest @ [_, ..])) = record.core().split_last() else {
        return Record { damage: Some("the line ends in no orbit from 1 to 8".into()), ..record };
    };
    Record { orbit: Some(orbit), items: rest.to_vec(), ..record }
}

/// The longest run of like values: `Solution 1 is 2 4 1 3 after 5 ms`, or `2,4,1,3,0.25`.
pub fn remarks(mut record: Record) -> Record {
    let kind = |item: &Item| discriminant(if let Null | Blank = item { &Number(0) } else { item });
    let runs = record.core().chunk_by(|a, b| (a.is_value() || *a == Blank) && kind(a) == kind(b));
    let longest = runs.max_by_key(|run| run.len()).filter(|run| run.len() > 1 || record.is_last);
    let run = longest.unwrap_or(record.core()).to_vec();
    // A lone letter after a board is a scrap, not a remark.
    let after = record.core().strip_prefix(&*run);
    if let Some([] | [Item::Symbol('*' | '?' | 'a'..='z') | Null, ..]) = after {
        record.spoil("the line lacks what stands beside the other boards");
    }
    Record { items: run, ..record }
}
