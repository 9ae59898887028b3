//! One zstd frame (RFC 8878), from the library's own threads.

use super::{Encoder, MOST_THREADS};
use std::io::{self, Write};
use zstd::stream::raw::CParameter;

/// A line of a list repeats the start of the line before and little else. So a search that
/// remembers few places and takes only long matches is both faster and tighter than level 1's.
const SETTINGS: [CParameter; 4] = [
    CParameter::HashLog(8),
    CParameter::MinMatch(7),
    CParameter::JobSize(1 << 20),
    CParameter::ChecksumFlag(true),
];

pub(super) struct Frame {
    encoder: zstd::Encoder<'static, Vec<u8>>,
    has_threads: bool,
}

impl Frame {
    pub fn new() -> io::Result<Self> {
        let mut encoder = zstd::Encoder::new(Vec::new(), 1)?;
        SETTINGS.into_iter().try_for_each(|setting| encoder.set_parameter(setting))?;
        Ok(Self { encoder, has_threads: false })
    }

    fn pass_on(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.encoder.get_ref())?;
        self.encoder.get_mut().clear();
        Ok(())
    }
}

impl Encoder for Frame {
    fn write(&mut self, bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
        // Asking rayon starts its pool, which the caller may want to set up after opening a file.
        if !bytes.is_empty() && !std::mem::replace(&mut self.has_threads, true) {
            self.encoder.multithread(rayon::current_num_threads().min(MOST_THREADS) as u32)?;
        }
        self.encoder.write_all(bytes)?;
        self.pass_on(out)
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.encoder.do_finish()?;
        self.pass_on(out)
    }
}
