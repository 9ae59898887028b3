//! Judging boards on the pool while the caller's thread records the last ones and reads the next.

use super::judge::Judged;
use crate::format::{Parcel, Reader};
use crate::{Problem, Result};

/// The bytes of a round for each thread: several parcels, so that the threads end it together.
const BYTES_FOR_A_THREAD: usize = 1 << 19;
/// One thread reads and records for all, and cannot keep more than this many busy.
const MOST_THREADS: usize = 8;

/// Gives `record` the verdicts on all boards of `reader`, in order and on this thread.
pub(super) fn judge_all(
    reader: &mut Reader,
    problem: &Problem,
    mut record: impl FnMut(Judged) -> Result<()>,
) -> Result<()> {
    let mut round = vec![Parcel::Read(reader.take_unread())];
    let mut judged: Vec<Option<Result<Judged>>> = Vec::new();
    // The boards before an error still get their verdicts.
    let mut reading = Ok(());
    while !(round.is_empty() && judged.is_empty()) {
        let (parcels, earlier) = (std::mem::take(&mut round), std::mem::take(&mut judged));
        judged.resize_with(parcels.len(), || None);
        rayon::in_place_scope_fifo(|scope| -> Result<()> {
            for (parcel, slot) in parcels.into_iter().zip(&mut judged) {
                scope.spawn_fifo(move |_| *slot = Some(Judged::new(parcel, problem)));
            }
            earlier.into_iter().flatten().try_for_each(|boards| record(boards?))?;
            if reading.is_ok() {
                reading = read_round(reader, &mut round);
            }
            Ok(())
        })?;
    }
    reading
}

fn read_round(reader: &mut Reader, round: &mut Vec<Parcel>) -> Result<()> {
    let mut room = BYTES_FOR_A_THREAD * rayon::current_num_threads().min(MOST_THREADS);
    while room > 0
        && let Some(parcel) = reader.next_parcel()?
    {
        room = room.saturating_sub(parcel.bytes());
        round.push(parcel);
    }
    Ok(())
}
