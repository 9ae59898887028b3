//! Whether a list is longer than some number, from random descents of the search tree.
//!
//! A descent places a queen at random in the column that has the fewest safe squares, again and again.
//! If it reaches a solution, it scores the product of the numbers of choices that it had, and otherwise
//! nothing. The mean score is the number of solutions (Knuth's estimator). The random numbers are
//! always the same, so the verdict depends on neither the machine nor its load.

use crate::board::bits;
use crate::{Problem, Progress, Result, Solution};

/// The descents between two looks at the scores. They take about a millisecond.
const ROUND: u64 = 1 << 10;
/// With fewer solutions than this, the mean may be far off without its error showing that.
const FEWEST_HITS: u64 = 100;
/// The truth is taken to be within so many standard errors of the mean.
const ERRORS_OF_DOUBT: f64 = 6.0;
/// Once the doubt is this small a share of the mean, more descents are not worth their time.
const LEAST_DOUBT: f64 = 0.05;

/// About how many solutions or classes there are, if up to `descents` leave no doubt that they are
/// more than `most`. N must be at most 32.
pub(super) fn estimate_if_over(
    problem: &Problem,
    fundamental: bool,
    most: f64,
    descents: u64,
    progress: &Progress,
) -> Result<Option<f64>> {
    let allowed = problem.allowed_rows();
    let mut random = fastrand::Rng::with_seed(0);
    let mut scores = Scores::default();
    while scores.descents < descents {
        progress.check()?;
        for _ in 0..ROUND {
            scores.add(descend(&allowed, &mut random).map(|(rows, score)| match fundamental {
                true => score * share_of_class(rows, &allowed),
                false => score,
            }));
        }
        if scores.hits < FEWEST_HITS {
            continue;
        }
        let mean = scores.mean();
        let doubt = ERRORS_OF_DOUBT * scores.standard_error();
        if mean - doubt > most {
            return Ok(Some(mean));
        }
        if mean + doubt < most || doubt < LEAST_DOUBT * mean {
            break;
        }
    }
    Ok(None)
}

/// The solution that one descent reaches and its score, unless it meets a dead end.
fn descend(allowed: &[u64], random: &mut fastrand::Rng) -> Option<(Vec<usize>, f64)> {
    let mut open_columns: Vec<_> = allowed.iter().copied().enumerate().collect();
    let mut rows = vec![0; allowed.len()];
    let mut score = 1.0;
    while let Some(tightest) =
        (0..open_columns.len()).min_by_key(|&index| open_columns[index].1.count_ones())
    {
        let (column, safe_rows) = open_columns.swap_remove(tightest);
        let choices = safe_rows.count_ones() as usize;
        if choices == 0 {
            return None;
        }
        rows[column] = bits(safe_rows).nth(random.usize(..choices))?;
        score *= choices as f64;
        let queen = 1u64 << rows[column];
        for (other, safe_rows) in &mut open_columns {
            let distance = other.abs_diff(column);
            *safe_rows &= !(queen | queen << distance | queen >> distance);
        }
    }
    Some((rows, score))
}

/// One over the number of different members of a solution's class that fit the problem.
fn share_of_class(rows: Vec<usize>, allowed: &[u64]) -> f64 {
    let solution = Solution::unchecked(rows);
    let images = solution.images();
    let fits = |image: &&Solution| {
        image.squares().all(|queen| allowed[queen.column] >> queen.row & 1 == 1)
    };
    // Each different image occurs as often as the solution itself does.
    let repeats = images.iter().filter(|&image| *image == solution).count();
    repeats as f64 / images.iter().filter(fits).count() as f64
}

#[derive(Default)]
struct Scores {
    descents: u64,
    /// The descents that reached a solution.
    hits: u64,
    sum: f64,
    sum_of_squares: f64,
}

impl Scores {
    fn add(&mut self, score: Option<f64>) {
        self.descents += 1;
        if let Some(score) = score {
            self.hits += 1;
            self.sum += score;
            self.sum_of_squares += score * score;
        }
    }

    fn mean(&self) -> f64 {
        self.sum / self.descents as f64
    }

    fn standard_error(&self) -> f64 {
        let variance = self.sum_of_squares / self.descents as f64 - self.mean().powi(2);
        (variance.max(0.0) / self.descents as f64).sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;

    fn assert_judged_rightly(problem: &Problem, fundamental: bool, length: f64) {
        let judge = |most| {
            estimate_if_over(problem, fundamental, most, 1 << 18, &Progress::default()).unwrap()
        };
        assert_eq!(judge(length), None, "{problem:?}");
        let estimate = judge(length / 2.0).unwrap();
        assert!((0.6..1.6).contains(&(estimate / length)), "{estimate} for {length}: {problem:?}");
    }

    #[test]
    fn a_list_is_never_longer_than_it_is_and_is_longer_than_its_half() {
        for (size, total) in [(20, 39_029_188_884.0), (27, 234_907_967_154_122_528.0)] {
            assert_judged_rightly(&Problem::new(size).unwrap(), false, total);
        }
        let cornered = Problem::new(13).unwrap().place("a1".parse().unwrap()).unwrap();
        let holed = Problem::new(11).unwrap().block("c2".parse().unwrap()).unwrap();
        for problem in [Problem::new(12).unwrap(), cornered, holed] {
            for fundamental in [false, true] {
                let length = problem.list_length(fundamental, &Options::default()).unwrap();
                assert_judged_rightly(&problem, fundamental, length as f64);
            }
        }
    }
}
