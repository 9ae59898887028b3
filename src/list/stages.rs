//! Many counts and searches that show as one piece of work.

use crate::{Engine, Options, Problem, Result};

/// A list's progress is counted in this many parts of the whole.
pub(super) const WHOLE: u64 = 1 << 52;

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

pub(super) struct Stages<'a>(&'a Options);

impl<'a> Stages<'a> {
    /// Starts work that the caller watches and cancels through `options`.
    pub fn begin(options: &'a Options) -> Result<Self> {
        options.progress.check()?;
        options.progress.begin(0, WHOLE);
        Ok(Self(options))
    }

    /// The settings for a stage that is worth `span`.
    pub fn next(&self, span: Span) -> Options {
        let units = |share: f64| (share * WHOLE as f64) as u64;
        let progress = self.0.progress.stage(units(span.start)..units(span.start + span.length));
        Options { engine: Engine::Auto, ..self.0.with_progress(progress) }
    }

    /// The length of a list.
    pub fn count(&self, problem: &Problem, fundamental: bool, span: Span) -> Result<u128> {
        problem.list_length(fundamental, &self.next(span))
    }
}
