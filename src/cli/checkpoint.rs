//! A checkpoint that says when it resumes, and after a signal what it holds.

use super::messages::say;
use super::signals;
use queens::{Checkpoint, CheckpointEvent, Progress};
use std::path::Path;

/// For the count that `progress` watches, which a signal then gives a moment to save.
pub fn open(path: &Path, progress: &Progress, quiet: bool) -> Checkpoint {
    signals::cancel_first(progress);
    let file = path.to_owned();
    let checkpoint = Checkpoint::new(path, move |error| {
        // After a failure, a signal must not say that the work is saved.
        signals::print_last(|| {});
        let comfort = if file.is_file() { "; the previous save stays" } else { "" };
        say(format_args!("warning: {error}{comfort}"));
    });
    if quiet {
        return checkpoint;
    }
    let name = path.display().to_string();
    checkpoint.on_event(move |event| match event {
        CheckpointEvent::Resumed { done, tasks } => {
            say(format_args!("note: resuming from {name}, which holds {}", share(done, tasks)));
        }
        CheckpointEvent::Restarted => say(format_args!(
            "note: starting again: queens 0.1.0 could miscount this puzzle, so the sum in {name} \
             may be wrong"
        )),
        CheckpointEvent::Saved { done, tasks } => {
            let saved = share(done, tasks);
            let note = format!("note: saved {saved} in {name}; the same command resumes");
            signals::print_last(move || say(note));
        }
        _ => {}
    })
}

fn share(done: u64, tasks: u64) -> String {
    let percent = (1000.0 * done as f64 / tasks.max(1) as f64).floor() / 10.0;
    format!("{done} of {tasks} tasks ({percent:.1}%)")
}
