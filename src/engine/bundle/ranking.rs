//! The order of the sets of lines. Stored counts depend on it.

use crate::board::bits;
use crate::engine::colour::{Layer, LineSet, sort_sets};

/// The layers of the colour split, with u as the leader that bounds the other three sets.
///
/// Sets rank as numbers whose highest digits are the most central lines. The sets up to any rank
/// then differ freely in their outer lines, which makes full bundles with cheap, central cores.
pub(super) fn layers(size: usize) -> Vec<Layer> {
    Layer::all(size).into_iter().map(reranked).collect()
}

fn reranked(layer: Layer) -> Layer {
    let mut even = layer.sets[0].clone();
    sort_sets(&mut even, &|set| {
        let twin = match layer.size % 2 {
            1 => layer.reversed(set),
            _ if layer.is_balanced() => layer.all_lines(0) ^ set,
            _ => set,
        };
        number(&layer, set).min(number(&layer, twin))
    });
    layer.with_even_sets(even)
}

/// The even lines of the colour with fewer queens, as a number. Each line has a digit of its own.
fn number(layer: &Layer, light: LineSet) -> u64 {
    let last = layer.size - 1;
    let digit = |line: usize| last - (2 * line).abs_diff(last) + usize::from(2 * line > last);
    let lines = layer.lines(layer.colours()[0], 0, light);
    bits(lines).map(|line| 1 << digit(2 * line)).sum()
}
