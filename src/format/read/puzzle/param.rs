//! The parameter files of CSPLib problems 079, queens completion, and 080, blocked queens.

use crate::format::read::draft::{Draft, Queen};
use crate::format::read::entry::Entry;
use crate::format::read::notation::{Kind, Notation};
use crate::{Error, Problem, Result, Square};
use std::collections::{BTreeMap, BTreeSet};

const NAMES: [&str; 5] = ["numdiags", "n", "init", "diags", "blocks"];

/// The numbers of each setting, by its name.
type Settings = BTreeMap<&'static str, Vec<usize>>;

/// Whether `text` is a parameter file. A log may have an `init = …` too, so the name must follow
/// `letting`, or be set to a list of pairs.
pub(in crate::format::read) fn is_param(text: &str) -> bool {
    let sets_pairs = |line: &str, name: &str| {
        let after_letting =
            line.strip_prefix("letting ").is_some_and(|rest| rest.trim_start().starts_with(name));
        let value = line.strip_prefix(name).map(|rest| rest.trim_start_matches([' ', '=']));
        after_letting || value.is_some_and(|value| value.starts_with("[["))
    };
    text.lines().any(|line| {
        line.starts_with("numdiags")
            || ["blocks", "init", "diags"].iter().any(|name| sets_pairs(line, name))
    })
}

pub(super) fn entry(text: &str) -> Result<Entry> {
    let settings = settings(text).ok_or_else(malformed)?;
    let &[size] = settings.get("n").map_or(&[][..], Vec::as_slice) else { return Err(malformed()) };
    // This refuses a board that is too large for a puzzle.
    Problem::new(size)?.block(Square::new(0, 0))?;
    let pairs = |name| {
        settings.get(name).into_iter().flat_map(|numbers| numbers.as_chunks::<2>().0).copied()
    };

    let diagonals = pairs("diags").count();
    if settings.get("numdiags").is_some_and(|stated| *stated != [diagonals]) {
        return Err(Error::Invalid(format!(
            "`numdiags` is not {diagonals}, the length of `diags`"
        )));
    }
    if let Some(index) =
        pairs("blocks").position(|pair| pair.iter().any(|number| !(1..=size).contains(number)))
    {
        return Err(Error::Invalid(format!(
            "block {} is off the board, which runs from 1",
            index + 1
        )));
    }
    if let Some(index) = pairs("diags").position(|[number, way]| number > 2 * size - 2 || way > 1) {
        return Err(Error::Invalid(format!("diagonal {} is off the board", index + 1)));
    }

    let blocks: BTreeSet<_> = pairs("blocks").collect();
    let diagonals: BTreeSet<_> = pairs("diags").collect();
    let is_blocked = |&Square { column, row }: &Square| {
        let lines = [[row + column, 1], [row + size - 1 - column, 0]];
        blocks.contains(&[row + 1, column + 1]) || lines.iter().any(|line| diagonals.contains(line))
    };
    let squares = (0..size * size).map(|index| Square::new(index / size, index % size));
    let draft = Draft {
        size,
        queens: pairs("init").map(|[row, column]| Queen::at(column, row)).collect(),
        blocked: squares.filter(is_blocked).collect(),
        ..Draft::default()
    };
    Ok(draft.into_entry(1, Notation::new(Kind::Param, size)))
}

/// The settings of `text`, or `None` if it has anything else or sets a name twice.
fn settings(text: &str) -> Option<Settings> {
    let lines = text.lines().filter(|line| !line.starts_with("language"));
    let code = lines.flat_map(|line| line.split(['$', '%']).next());
    let packed: String = code.flat_map(|line| line.split([' ', '\t', ';'])).collect();
    let mut settings = Settings::new();
    let mut rest = packed.as_str();
    while !rest.is_empty() {
        rest = rest.strip_prefix("letting").unwrap_or(rest);
        let name = NAMES.into_iter().find(|name| rest.starts_with(name))?;
        rest = &rest[name.len()..];
        rest = rest.strip_prefix('=').or(rest.strip_prefix("be"))?;
        let numbers = match name {
            "n" | "numdiags" => vec![take_number(&mut rest)?],
            _ => take_pairs(&mut rest)?,
        };
        if settings.insert(name, numbers).is_some() {
            return None;
        }
    }
    Some(settings)
}

fn take_number(rest: &mut &str) -> Option<usize> {
    let after = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let number: i32 = rest[..rest.len() - after.len()].parse().ok()?;
    *rest = after;
    Some(number as usize)
}

/// The numbers of `[[1,2],[3,4]]`, in which a last comma may stand.
fn take_pairs(rest: &mut &str) -> Option<Vec<usize>> {
    let mut numbers = Vec::new();
    *rest = rest.strip_prefix('[')?;
    while let Some(pair) = rest.strip_prefix('[') {
        *rest = pair;
        for end in [',', ']'] {
            numbers.push(take_number(rest)?);
            *rest = rest.strip_prefix(end)?;
        }
        *rest = rest.strip_prefix(',').unwrap_or(rest);
    }
    *rest = rest.strip_prefix(']')?;
    Some(numbers)
}

fn malformed() -> Error {
    Error::Invalid(
        "a puzzle of CSPLib 079 or 080 must set n, and may set only init, numdiags, diags and \
         blocks besides, each once, as in `letting blocks = [[1,3]]`"
            .into(),
    )
}
