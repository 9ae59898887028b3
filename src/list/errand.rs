//! Many counts and searches that show as one piece of work.

use super::WHOLE;
use crate::run::{self, lock};
use crate::{Engine, Options, Problem, Progress, Result};
use std::sync::Mutex;

/// A stretch of the whole work, which runs from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub start: f64,
    pub length: f64,
}

impl Span {
    pub const WHOLE: Self = Self { start: 0.0, length: 1.0 };

    /// The first `share` of this, and the rest.
    pub fn split(self, share: f64) -> [Self; 2] {
        let length = self.length * share;
        [Self { length, ..self }, Self { start: self.start + length, length: self.length - length }]
    }
}

pub(super) struct Errand {
    /// The steps have a progress handle of their own, since each starts it afresh.
    options: Options,
    /// What the current step is worth.
    span: Mutex<Span>,
}

impl Errand {
    /// Does `work`, which the caller watches and cancels through `options`.
    pub fn run<T>(options: &Options, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let outer = &options.progress;
        outer.check()?;
        let errand = Self {
            options: Options {
                engine: Engine::Auto,
                progress: Progress::default(),
                ..options.clone()
            },
            span: Mutex::new(Span::WHOLE),
        };
        let inner = &errand.options.progress;
        let tick = || {
            let span = lock(&errand.span);
            outer.reach(((span.start + span.length * inner.fraction()) * WHOLE as f64) as u64);
            if outer.is_cancelled() {
                inner.cancel();
            }
        };
        outer.begin(0, WHOLE);
        run::watch(tick, || work(&errand))
    }

    /// The settings for a step that is worth `span`.
    pub fn step(&self, span: Span) -> &Options {
        let mut current = lock(&self.span);
        self.options.progress.begin(0, 1);
        *current = span;
        &self.options
    }

    /// The length of a list.
    pub fn count(&self, problem: &Problem, fundamental: bool, span: Span) -> Result<u128> {
        problem.list_length(fundamental, self.step(span))
    }
}
