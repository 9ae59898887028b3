//! The ceiling on a count's speed-up, from the times of its parts.

use crate::bench::timeline::Part;
use std::time::Duration;

/// Keeps the least time that each part took in any count, which leaves out interruptions.
#[derive(Default)]
pub(super) struct Ceiling {
    /// The stages of a count follow each other. The parts of one stage can run side by side.
    stages: [Vec<Duration>; 4],
}

impl Ceiling {
    pub fn note(&mut self, part: Part, time: Duration) {
        let (stage, index) = match part {
            Part::Planning => (0, 0),
            Part::Table(index) => (1, index as usize),
            Part::Task(index) => (2, index as usize),
            Part::Freeing => (3, 0),
        };
        let times = &mut self.stages[stage];
        if times.len() <= index {
            times.resize(index + 1, Duration::MAX);
        }
        times[index] = times[index].min(time);
    }

    pub fn tasks(&self) -> u64 {
        self.stages[2].len() as u64
    }

    /// All of the work, over what would remain with a thread for every part.
    pub fn max_speedup(&self) -> f64 {
        let work: Duration = self.stages.iter().flatten().sum();
        let longest_chain: Duration =
            self.stages.iter().filter_map(|stage| stage.iter().max()).sum();
        if longest_chain.is_zero() { 1.0 } else { work.div_duration_f64(longest_chain) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ceiling_is_the_work_over_the_longest_chain() {
        let mut ceiling = Ceiling::default();
        let mut note = |part, nanoseconds| ceiling.note(part, Duration::from_nanos(nanoseconds));
        note(Part::Planning, 7);
        note(Part::Freeing, 3);
        note(Part::Table(1), 30);
        note(Part::Table(0), 20);
        for (task, nanoseconds) in [(3, 40), (1, 900), (0, 40), (2, 50), (1, 60), (3, 45)] {
            note(Part::Task(task), nanoseconds);
        }
        assert_eq!((ceiling.tasks(), ceiling.max_speedup()), (4, 250.0 / (10.0 + 30.0 + 60.0)));
    }
}
