//! A right list reads in every notation, and the damage that files meet loses no board unnoticed.

use crate::common::notations::{
    List, NOTATIONS, assert_none, complete_boards, passing_boards, solutions,
};
use fastrand::Rng;
use std::ops::Range;

/// How many lists are made in each notation, for each kind of damage.
const LISTS: usize = 3;
/// How many times each of those is damaged.
const ATTEMPTS: usize = 12;

/// The text of a list after some damage.
struct Damaged {
    text: Vec<u8>,
    /// The bytes of the sound text that are gone.
    removed: Range<usize>,
}

type Damage = fn(&List, &mut Rng) -> Damaged;

const DAMAGES: [Damage; 8] = [
    cut,
    lost_symbol,
    lost_span,
    lost_line_end,
    changed_symbol,
    doubled_symbol,
    interleaved_lines,
    tail_of_nuls,
];

fn replaced(list: &List, removed: Range<usize>, inserted: &[u8]) -> Damaged {
    let mut text = list.text.clone().into_bytes();
    text.splice(removed.clone(), inserted.iter().copied());
    Damaged { text, removed }
}

fn any_place(list: &List, random: &mut Rng) -> usize {
    random.usize(..list.text.len())
}

fn cut(list: &List, random: &mut Rng) -> Damaged {
    replaced(list, any_place(list, random)..list.text.len(), b"")
}

fn lost_symbol(list: &List, random: &mut Rng) -> Damaged {
    let place = any_place(list, random);
    replaced(list, place..place + 1, b"")
}

fn lost_span(list: &List, random: &mut Rng) -> Damaged {
    let start = any_place(list, random);
    replaced(list, start..list.text.len().min(start + random.usize(2..=40)), b"")
}

fn lost_line_end(list: &List, random: &mut Rng) -> Damaged {
    let ends: Vec<_> = list.text.match_indices('\n').map(|(end, _)| end).collect();
    let end = random.choice(ends).unwrap();
    replaced(list, end..end + 1, b"")
}

/// One symbol becomes another of the list, or any printable one.
fn changed_symbol(list: &List, random: &mut Rng) -> Damaged {
    let own = list.text.as_bytes()[any_place(list, random)];
    let symbol = if random.bool() { own } else { random.u8(b' '..=b'~') };
    let place = any_place(list, random);
    replaced(list, place..place + 1, &[symbol])
}

fn doubled_symbol(list: &List, random: &mut Rng) -> Damaged {
    let place = any_place(list, random);
    replaced(list, place..place, &list.text.as_bytes()[place..=place])
}

/// A line is written too early, into the middle of the text before it, as when two threads print.
fn interleaved_lines(list: &List, random: &mut Rng) -> Damaged {
    let place = any_place(list, random);
    let start = list.text[..place].rfind('\n').map_or(0, |end| end + 1);
    let end = place + list.text[place..].find('\n').unwrap() + 1;
    let earlier = random.usize(start.saturating_sub(100)..=start);
    let mut text = list.text.clone().into_bytes();
    text[earlier..end].rotate_right(end - start);
    Damaged { text, removed: 0..0 }
}

/// The file has its length, but its last blocks were never written.
fn tail_of_nuls(list: &List, random: &mut Rng) -> Damaged {
    let start = random.usize(..list.text.len() - 1);
    replaced(list, start..list.text.len(), &vec![0; list.text.len() - start])
}

/// Whether a board is missing from `found` though two of its values are outside `removed`. The
/// values of a drawing are its queens, since its empty squares look like any rule.
fn has_lost_a_board(list: &List, found: &[Vec<usize>], removed: &Range<usize>) -> bool {
    let is_drawn = list.notation.row_end.is_some();
    // A value that has run into the word or number beyond a lost span is no value any more, like
    // the 4 of `q4` or the 7 of `72`.
    let has_separator = !list.notation.board[1].is_empty() && !is_drawn;
    let has_run_on = |span: &Range<usize>| {
        let (before, after) = (&list.text[..removed.start], &list.text[removed.end..]);
        (span.end == removed.start && after.starts_with(char::is_alphanumeric))
            || (span.start == removed.end && before.ends_with(char::is_alphanumeric))
    };
    let is_left = |span: &&Range<usize>| {
        if has_separator && !removed.is_empty() && has_run_on(span) {
            return false;
        }
        let is_value = !is_drawn || list.text[(*span).clone()].contains(['Q', '@', '1']);
        is_value && (span.end <= removed.start || span.start >= removed.end)
    };
    let mut boards = list.boards.iter().zip(&list.values);
    boards
        .any(|(board, values)| !found.contains(board) && values.iter().filter(is_left).count() >= 2)
}

/// Whether `text` is just how a program would print `found`, whatever its labels count. Damage can
/// make a right list, as when the start of one board meets the end of another.
fn is_right_as_it_stands(list: &List, text: &[u8], found: Vec<Vec<usize>>) -> bool {
    let outline = |text: &[u8]| {
        let marks = text.iter().filter(|byte| !byte.is_ascii_whitespace());
        let mut outline: Vec<_> =
            marks.map(|&byte| if byte.is_ascii_digit() { b'0' } else { byte }).collect();
        if list.notation.board[0].contains('%') {
            outline.dedup_by(|next, last| *next == b'0' && *last == b'0');
        }
        outline
    };
    outline(List::new(list.notation, list.size, found).text.as_bytes()).starts_with(&outline(text))
}

/// Runs `attempt` on random lists in each notation. It gives the damaged text if that passed.
fn passed(
    seed: u64,
    lists: usize,
    attempt: impl Fn(&List, &mut Rng) -> Option<Vec<u8>>,
) -> Vec<Vec<u8>> {
    let mut random = Rng::with_seed(seed);
    let mut passed = Vec::new();
    for &notation in NOTATIONS {
        for _ in 0..lists {
            let list = List::random(notation, &mut random);
            passed.extend((0..ATTEMPTS).filter_map(|_| attempt(&list, &mut random)));
        }
    }
    passed
}

/// The damaged texts that pass without flags, though a board is lost.
fn unnoticed_losses(lists: usize) -> Vec<Vec<u8>> {
    let losses = |(damage, seed): (Damage, u64)| {
        passed(seed, lists, |list, random| {
            let Damaged { text, removed } = damage(list, random);
            let found = passing_boards(&text)?;
            let is_lost = has_lost_a_board(list, &found, &removed);
            (is_lost && !is_right_as_it_stands(list, &text, found)).then_some(text)
        })
    };
    DAMAGES.into_iter().zip(1848..).flat_map(losses).collect()
}

/// The damaged texts of complete lists that pass with `--complete`, though a board is lost. With
/// `--size`, nothing is excused. Without it, a cut may leave the complete list of a smaller size:
/// `1`, or the two solutions of five queens that start with 0, which is then an unused slot.
fn losses_from_complete_lists(lists: usize) -> Vec<Vec<u8>> {
    let mut random = Rng::with_seed(1860);
    let mut passed = Vec::new();
    for &notation in NOTATIONS {
        for _ in 0..lists {
            let size = random.usize(4..=7);
            let list = List::new(notation, size, solutions(size));
            let given_size = random.bool().then_some(size);
            let found = complete_boards(list.text.as_bytes(), given_size);
            assert_eq!(found.as_ref(), Some(&list.boards), "{}", list.text);
            for damage in DAMAGES.repeat(2) {
                let Damaged { text, .. } = damage(&list, &mut random);
                let Some(mut found) = complete_boards(&text, given_size) else { continue };
                found.sort();
                let has_size = given_size.is_some() || found.iter().any(|rows| rows.len() == size);
                if has_size && found != list.boards {
                    passed.push(text);
                }
            }
        }
    }
    passed
}

fn passing_tails_of_nuls(lists: usize) -> Vec<Vec<u8>> {
    passed(1861, lists, |list, random| {
        let Damaged { text, .. } = tail_of_nuls(list, random);
        passing_boards(&text).map(|_| text)
    })
}

fn passing_constant_boards(lists: usize) -> Vec<Vec<u8>> {
    passed(1852, lists, |list, random| {
        let mut boards = list.boards.clone();
        boards[random.usize(..list.boards.len())] = vec![random.usize(..list.size); list.size];
        let text = List::new(list.notation, list.size, boards).text.into_bytes();
        passing_boards(&text).map(|_| text)
    })
}

/// The texts that pass though a value is dropped, added or replaced, or is the last of the file.
fn passing_slips(lists: usize) -> Vec<Vec<u8>> {
    passed(1853, lists, |list, random| {
        // What a cut leaves of the first board may be a right file of a smaller size.
        let damage = random.u8(..4);
        let values = &list.values[random.usize(usize::from(damage == 3)..list.boards.len())];
        let place = random.usize(..values.len() - usize::from(damage == 3));
        let Range { start, end } = values[place];
        let between = list.notation.board[1];
        let (before, after) = (&list.text[..start], &list.text[end..]);
        let text = match damage {
            0 if place > 0 && before.ends_with(between) => {
                format!("{}{after}", &before[..start - between.len()])
            }
            0 => format!("{before}{}", after.strip_prefix(between).unwrap_or(after)),
            1 => format!(
                "{}{between}{}{after}",
                &list.text[..end],
                &list.text[values[random.usize(..values.len())].clone()]
            ),
            2 => format!("{before}{}{after}", ["oops", "z", "null", "N/A"][random.usize(..4)]),
            _ => list.text[..end].to_owned(),
        };
        let found = passing_boards(text.as_bytes())?;
        // Without its last queen, a solution may be one of the size below.
        let has_two_sizes = found.len() <= 3 && found.iter().any(|board| board.len() != list.size);
        (!(has_two_sizes && is_right_as_it_stands(list, text.as_bytes(), found)))
            .then(|| text.into_bytes())
    })
}

#[test]
fn a_right_list_is_ok_in_every_notation() {
    for &notation in NOTATIONS {
        for size in 4..=9 {
            let boards: Vec<_> = solutions(size).into_iter().take(12).collect();
            let List { text, boards, .. } = List::new(notation, size, boards);
            for text in [&text, text.trim_end()] {
                assert_eq!(passing_boards(text.as_bytes()).as_ref(), Some(&boards), "{text}");
            }
        }
    }
}

#[test]
fn no_damage_loses_a_board_unnoticed() {
    assert_none(&unnoticed_losses(LISTS));
}

#[test]
fn no_list_that_has_lost_a_board_is_complete() {
    assert_none(&losses_from_complete_lists(LISTS));
}

#[test]
fn a_tail_of_nuls_never_passes() {
    assert_none(&passing_tails_of_nuls(LISTS));
}

#[test]
fn a_constant_board_never_passes() {
    assert_none(&passing_constant_boards(2 * LISTS));
}

#[test]
fn a_value_that_is_dropped_added_replaced_or_the_last_never_passes() {
    assert_none(&passing_slips(2 * LISTS));
}

#[test]
#[ignore = "takes a few minutes"]
fn what_never_passes_never_does_in_a_hundred_times_as_many_lists() {
    assert_none(&losses_from_complete_lists(100 * LISTS));
    assert_none(&passing_tails_of_nuls(100 * LISTS));
    assert_none(&passing_constant_boards(200 * LISTS));
}

/// Among so many, some damage leaves what the rules take for other text, such as a remnant whose
/// numbers are just the size and the total. Without `--complete` that passes, but it must stay rare.
#[test]
#[ignore = "takes a few minutes"]
fn a_loss_seldom_passes_in_a_hundred_times_as_many_lists() {
    const MOST_IN_A_MILLION: usize = 100;
    let unnoticed = [unnoticed_losses(100 * LISTS), passing_slips(200 * LISTS)].concat();
    let attempts = (100 * DAMAGES.len() + 200) * LISTS * NOTATIONS.len() * ATTEMPTS;
    for text in &unnoticed {
        println!("{:?}", String::from_utf8_lossy(text));
    }
    println!("{} of {attempts} damaged lists passed without flags", unnoticed.len());
    assert!(unnoticed.len() * 1_000_000 <= MOST_IN_A_MILLION * attempts);
}
