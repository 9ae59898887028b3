//! Finding the families of a page.

use super::evidence::Evidence;
use super::family::{Family, Role};
use super::findings::{Findings, Standing};
use super::first_family::{self, Ranking, single_square};
use super::page::Page;
use super::syntax::{SMALLEST, Syntax};
use crate::Result;
use crate::format::read::draft::Draft;
use crate::format::read::notation::Kind;
use crate::format::read::reading::Reading;
use std::collections::HashSet;
use std::mem::discriminant;

/// Each family costs a pass over every page. Boards in any further notation are left unexplained, and
/// so fail the file.
const MOST_FAMILIES: usize = 16;
/// Only this many of the best syntaxes are tried. The rest are nearly always misreadings of boards
/// that a family already has.
const MOST_TRIES: usize = 32;
/// The solutions of a family that are compared with the counted ones, to see if it repeats them.
const COMPARED: usize = 100;

/// Adds the families that `page` shows. The first of all gives the file its notation.
pub(super) fn survey(page: &Page, reading: Reading, families: &mut Vec<Family>) -> Result<()> {
    if families.len() >= MOST_FAMILIES {
        return Ok(());
    }
    let ranking = Ranking::of(page, reading);
    if families.is_empty() {
        let Some(first) = first_family::choose(&ranking, page, reading)? else { return Ok(()) };
        families.push(first);
    }
    add_proven(&ranking.proven, page, families);
    if reading.several_sizes {
        add_single_square(page, reading, families);
    }
    add_unproven(&ranking.unproven, page, families);
    Ok(())
}

/// Adds each family that has solutions on text which no earlier one has taken.
fn add_proven(proven: &[Evidence], page: &Page, families: &mut Vec<Family>) {
    let mut taken = Findings::default();
    for (index, family) in families.iter().enumerate() {
        taken.add(solutions(family, page), index, Standing::Solution);
    }
    for found in proven.iter().take(MOST_TRIES) {
        if families.len() >= MOST_FAMILIES || has_a_reading(families, &found.syntax) {
            continue;
        }
        let mut free =
            solutions(&Family::new(found.syntax, found.notation, Role::Echo, page, &[]), page);
        taken.keep_free(&mut free);
        if free.len() > 1 || free.first().is_some_and(|lone| is_no_chance(lone, found, families)) {
            let role = role(found, &free, &taken, families);
            families.push(Family::new(found.syntax, found.notation, role, page, &free));
            taken.add(free, families.len() - 1, Standing::Solution);
        }
    }
}

fn solutions(family: &Family, page: &Page) -> Vec<Draft> {
    let mut drafts = family.syntax.drafts(page);
    drafts.retain(|draft| family.is_solution(draft));
    drafts
}

/// Whether a family already reads the runs of `syntax` as boards of the same kind. A second reading
/// of them could make a solution of a damaged board, so it is not allowed.
fn has_a_reading(families: &[Family], syntax: &Syntax) -> bool {
    let is_alike = |family: &Family| is_same_kind(family.syntax.kind(), syntax.kind());
    let is_wrapped_anew = |family: &Family| family.syntax.is_unwrapped() != syntax.is_unwrapped();
    families.iter().any(|family| {
        family.syntax.shares_runs_with(syntax) && is_alike(family) && !is_wrapped_anew(family)
    })
}

/// Whether one solution is enough to prove its syntax. In numbers it must have the file's size, since
/// what is left of a damaged board may be a smaller solution by chance.
fn is_no_chance(lone: &Draft, found: &Evidence, families: &[Family]) -> bool {
    let shares_runs = families.iter().any(|family| family.syntax.shares_runs_with(&found.syntax));
    let has_size = lone.size == families[0].notation.size;
    let is_same = is_same_kind(found.syntax.kind(), families[0].syntax.kind());
    !found.syntax.kind().is_numbered()
        || (has_size && found.syntax.is_literal() && (is_same || !shares_runs))
}

/// Lists with another separator are more boards of the file, unless they are the same ones again.
fn role(found: &Evidence, solutions: &[Draft], taken: &Findings, families: &[Family]) -> Role {
    if !is_same_kind(found.syntax.kind(), families[0].syntax.kind()) {
        return Role::Echo;
    }
    let queens =
        |draft: &Draft, notation| draft.clone().into_entry(0, notation).board.queens().to_vec();
    let counted = taken.0.iter().filter(|finding| families[finding.family].role == Role::Counted);
    let known: HashSet<_> = counted
        .map(|finding| {
            queens(&finding.draft, families[finding.family].notation.with_size(finding.draft.size))
        })
        .collect();
    let compared = &solutions[..solutions.len().min(COMPARED)];
    let is_known =
        |draft: &&Draft| known.contains(&queens(draft, found.notation.with_size(draft.size)));
    if 2 * compared.iter().filter(is_known).count() > compared.len() {
        Role::Echo
    } else {
        Role::Counted
    }
}

/// Adds a family for the board of N = 1, which comes first in a file that lists each size in turn.
fn add_single_square(page: &Page, reading: Reading, families: &mut Vec<Family>) {
    let first = &families[0];
    let solutions = solutions(first, page);
    let [earliest, .., latest] = &solutions[..] else { return };
    let Some(single) = single_square(page, reading, |kind| kind == first.syntax.kind()) else {
        return;
    };
    let drafts = single.syntax.drafts(page);
    let comes_first = matches!(&drafts[..], [only] if only.span.end < earliest.span.start);
    let is_ascending = earliest.size == SMALLEST && latest.size > SMALLEST;
    if is_ascending && comes_first && !has_a_reading(families, &single.syntax) {
        families.push(Family::new(single.syntax, single.notation, Role::Counted, page, &drafts));
    }
}

/// Adds each family that has no solution, but wrong boards of the file's size.
fn add_unproven(unproven: &[Evidence], page: &Page, families: &mut Vec<Family>) {
    let mut taken = Findings::on(page, families, std::iter::empty());
    let sizes = taken.sizes([families[0].notation.size].into_iter());
    let may_fit = |found: &&Evidence| {
        found.syntax.kind().is_grid() || sizes.iter().any(|size| found.wrong.contains_key(size))
    };
    for found in unproven.iter().filter(may_fit).take(MOST_TRIES) {
        if families.len() >= MOST_FAMILIES || has_a_reading(families, &found.syntax) {
            continue;
        }
        let mut notation = found.notation;
        if notation.is_base_assumed {
            notation = notation.numbered(families[0].notation.base.unwrap_or(1), notation.by_row);
        }
        families.push(Family::new(found.syntax, notation, Role::Unproven, page, &[]));
        let drafts = found.syntax.drafts(page);
        if taken.add_wrong(drafts, page, families, families.len() - 1, &sizes) == 0 {
            families.pop();
        }
    }
}

fn is_same_kind(kind: Kind, other: Kind) -> bool {
    discriminant(&kind) == discriminant(&other)
}
