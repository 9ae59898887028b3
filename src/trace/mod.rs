//! The textbook backtracker, a step at a time: to follow, to draw and to measure.
//!
//! ```
//! use queens::Problem;
//! use queens::trace::{Action, Trace};
//!
//! let steps = Trace::default().steps(&Problem::new(8)?)?;
//! assert_eq!(steps.filter(|step| step.action == Action::Place).count(), 113);
//! # Ok::<(), queens::Error>(())
//! ```

#[cfg(feature = "gif")]
mod animation;
mod order;
mod profile;
mod steps;
mod text;
mod tree;

use crate::format::Format;
use crate::{Error, Options, Problem, Result};
use order::SearchOrder;
pub use profile::Profile;
use std::io::Write;
use std::time::Duration;
pub use steps::{Action, Step, Steps, Summary};

const MAX_DRAWN_STEPS: usize = 2000;

/// A way to show the steps.
///
/// ```
/// # use queens::Problem;
/// # use queens::trace::{Trace, View};
/// let mut out = Vec::new();
/// Trace::default().write(&Problem::new(4)?, View::Csv, &mut out)?;
/// assert!(out.starts_with(b"step,action,square,depth\n1,place,a1,1\n"));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// A step a line, indented by depth, and a closing count.
    Text,
    /// A step a line, under the header `step,action,square,depth`.
    Csv,
    /// An object a line, with the keys of the CSV.
    Jsonl,
    /// An animation. It needs the `gif` feature.
    Gif,
    /// The search tree.
    Svg,
    /// The search tree as pixels. It needs the `png` feature.
    Png,
}

/// Which search to show. The default goes column by column, and stops at the first solution.
///
/// Its methods fail if N > 32.
///
/// ```
/// # use queens::Problem;
/// # use queens::trace::Trace;
/// let mut trace = Trace::default();
/// trace.by_row = true;
/// trace.limit = Some(2);
/// let squares = trace.steps(&Problem::new(4)?)?.map(|step| step.square.to_string());
/// assert_eq!(squares.collect::<Vec<_>>(), ["a4", "c3"]);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// Go row by row from the top, trying each row's squares from the left.
    pub by_row: bool,
    /// Go through the whole tree.
    pub all: bool,
    /// Stop after this many steps.
    pub limit: Option<u64>,
    /// How long an animation shows a step: from 20 ms to a minute, and 400 ms by default.
    pub delay: Duration,
}

impl Default for Trace {
    fn default() -> Self {
        Self { by_row: false, all: false, limit: None, delay: Duration::from_millis(400) }
    }
}

impl Trace {
    /// The steps, each of which is found only when it is asked for.
    pub fn steps(&self, problem: &Problem) -> Result<Steps> {
        Ok(Steps::new(SearchOrder::new(problem, self.by_row)?, self.all, self.limit))
    }

    /// Writes the steps. A picture of more than 2,000 is refused before anything is written.
    pub fn write(&self, problem: &Problem, view: View, mut out: impl Write) -> Result<Summary> {
        let steps = &mut self.steps(problem)?;
        match view {
            View::Text => text::outline(steps, &mut out)?,
            View::Csv => text::csv(steps, &mut out)?,
            View::Jsonl => text::jsonl(steps, &mut out)?,
            View::Svg => out.write_all(&tree::draw(drawable(steps)?, Format::Svg)?)?,
            View::Png => out.write_all(&tree::draw(drawable(steps)?, Format::Png)?)?,
            #[cfg(feature = "gif")]
            View::Gif => out.write_all(&animation::draw(drawable(steps)?, self.delay)?)?,
            #[cfg(not(feature = "gif"))]
            View::Gif => {
                return Err(Error::Invalid(
                    "GIF needs the `gif` feature of the queens crate".into(),
                ));
            }
        }
        out.flush()?;
        Ok(steps.summary())
    }

    /// Counts the placements at each depth of the whole tree, in parallel, whatever
    /// [`all`](Self::all) and [`limit`](Self::limit) are.
    ///
    /// ```
    /// # use queens::{Options, Problem, trace::Trace};
    /// let profile = Trace::default().profile(&Problem::new(8)?, &Options::default())?;
    /// assert_eq!(profile.placements(), [8, 42, 140, 344, 568, 550, 312, 92]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn profile(&self, problem: &Problem, options: &Options) -> Result<Profile> {
        Profile::count(SearchOrder::new(problem, self.by_row)?, &options.progress)
    }
}

fn drawable(steps: &mut Steps) -> Result<&mut Steps> {
    if steps.clone().nth(MAX_DRAWN_STEPS).is_some() {
        let capacity = "2,000 steps, and this search has more".into();
        return Err(Error::PictureFull { most: MAX_DRAWN_STEPS, capacity });
    }
    Ok(steps)
}
