//! Checking the answer of every run.

/// Checks answers against the published one, or where there is none against the first.
pub(super) struct AnswerCheck {
    pub expected: Option<u128>,
    pub wrong: Option<u128>,
}

impl AnswerCheck {
    pub fn new(size: usize) -> Self {
        Self { expected: published_total(size), wrong: None }
    }

    pub fn check(&mut self, total: u128) {
        if total != *self.expected.get_or_insert(total) {
            self.wrong = Some(total);
        }
    }
}

pub(super) fn published_total(size: usize) -> Option<u128> {
    let prefix = format!("{size},");
    let line =
        include_str!("published-counts.csv").lines().find_map(|line| line.strip_prefix(&prefix));
    line?.split(',').next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_wrong_answer_among_right_ones_is_kept() {
        for (size, totals, wrong) in
            [(8, [92, 92, 92], None), (8, [96, 92, 92], Some(96)), (32, [4, 8, 4], Some(8))]
        {
            let mut answers = AnswerCheck::new(size);
            totals.into_iter().for_each(|total| answers.check(total));
            assert_eq!(answers.wrong, wrong);
        }
    }
}
