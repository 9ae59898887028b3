//! Saving a count's finished work as it goes.

use super::document::{self, Identity, Kind};
use super::locked_file::LockedFile;
use crate::run::{self, Ledger, Plan, Schedule, Tally, lock};
use crate::{Error, Progress, Result, Shard};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use std::{fmt, io};

/// Saves come at doubling intervals between these, so that even a very short run keeps something.
const INTERVALS: [Duration; 2] = [Duration::from_millis(100), Duration::from_secs(3)];

/// A file in which a count saves its finished work, every few seconds and when it is cancelled.
///
/// The same count resumes from it, on any machine and with any settings but the engine. The file
/// is kept at the end, and then gives its answer at once.
///
/// ```
/// # use queens::{Checkpoint, Count, Options, Problem, Shard};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("12.checkpoint");
/// let checkpoint = Checkpoint::new(path, |error| eprintln!("{error}"));
/// let count = Count::new(&Problem::new(12)?, &Options::default())?;
/// let record = count.run_shard(Shard::WHOLE, Some(&checkpoint))?;
/// assert_eq!(record.counts().unwrap().total, 14_200);
/// # Ok::<(), queens::Error>(())
/// ```
pub struct Checkpoint {
    path: PathBuf,
    warn: Box<dyn Fn(&Error) + Send + Sync>,
}

impl Checkpoint {
    /// `warn` hears of each failed save. The count goes on, and the previous save stays.
    pub fn new(path: impl Into<PathBuf>, warn: impl Fn(&Error) + Send + Sync + 'static) -> Self {
        Self { path: path.into(), warn: Box::new(warn) }
    }

    /// The sum of a shard, of which only what the file lacks is computed.
    pub(crate) fn sum(
        &self,
        plan: &dyn Plan,
        identity: &Identity,
        shard: Shard,
        progress: &Progress,
    ) -> Result<Tally> {
        let (mut file, mut saved) =
            self.open(identity, shard).map_err(|it| self.name("use", it))?;
        let ledger = Mutex::new(saved.clone());
        let mut save = || {
            let current = lock(&ledger).clone();
            if current != saved {
                match file.replace(&document::write(Kind::Checkpoint, identity, shard, &current)) {
                    Ok(()) => saved = current,
                    Err(error) => (self.warn)(&self.name("save", error.into())),
                }
            }
        };
        let ([mut interval, longest], mut last) = (INTERVALS, Instant::now());
        let mut cancelled = false;
        let tick = || {
            // A cancellation is saved at once, since a worker may be slow to notice it.
            if !cancelled && (progress.is_cancelled() || last.elapsed() >= interval) {
                cancelled = progress.is_cancelled();
                save();
                (interval, last) = (longest.min(interval * 2), Instant::now());
            }
        };
        let schedule = Schedule::new(plan.tasks(), shard);
        let outcome = run::watch(tick, || run::complete(plan, schedule, progress, &ledger));
        save();
        outcome.map(|()| lock(&ledger).tally)
    }

    fn open(&self, identity: &Identity, shard: Shard) -> Result<(LockedFile, Ledger)> {
        let Some(file) = LockedFile::open(&self.path)? else {
            let contents = document::write(Kind::Checkpoint, identity, shard, &Ledger::default());
            return Ok((LockedFile::create(&self.path, &contents)?, Ledger::default()));
        };
        let (found, found_shard, ledger) = document::read(Kind::Checkpoint, &file.file)?;
        let other_shard =
            (found_shard != shard).then(|| format!("it is for shard {found_shard}, not {shard}"));
        match found.difference(identity).or(other_shard) {
            Some(reason) => Err(Error::Invalid(reason)),
            None => Ok((file, ledger)),
        }
    }

    fn name(&self, action: &str, error: Error) -> Error {
        let message = format!("cannot {action} the checkpoint {}: {error}", self.path.display());
        match error {
            Error::Io(cause) => io::Error::new(cause.kind(), message).into(),
            _ => Error::Invalid(message + "; to start afresh, give --checkpoint another name"),
        }
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Checkpoint").field("path", &self.path).finish_non_exhaustive()
    }
}
