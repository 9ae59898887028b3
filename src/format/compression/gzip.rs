//! One gzip member (RFC 1952), whose chunks are deflated side by side.

use super::{Encoder, MOST_THREADS};
use crate::run::in_parallel;
use flate2::{Compress, Compression, Crc, FlushCompress};
use std::io::{self, Write};

const CHUNK: usize = 256 << 10;
const CHUNKS_A_THREAD: usize = 4;
const LEVEL: Compression = Compression::new(2);
/// Deflate, with no name, no time and an unknown system.
const HEADER: &[u8] = &[0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];
/// An empty deflate block that is marked as the last.
const LAST_BLOCK: &[u8] = &[3, 0];

pub(super) struct Member {
    unwritten_header: &'static [u8],
    waiting: Vec<u8>,
    checksum: Crc,
}

impl Member {
    pub fn new() -> Self {
        Self { unwritten_header: HEADER, waiting: Vec::new(), checksum: Crc::new() }
    }

    /// Passes on the first `length` bytes that are waiting.
    fn deflate(&mut self, length: usize, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(std::mem::take(&mut self.unwritten_header))?;
        self.checksum.update(&self.waiting[..length]);
        let chunks: Vec<_> = self.waiting[..length].chunks(CHUNK).collect();
        let chunks = in_parallel(chunks.len(), |index| blocks(chunks[index]));
        self.waiting.drain(..length);
        chunks.into_iter().try_for_each(|chunk| out.write_all(&chunk?))
    }
}

impl Encoder for Member {
    fn write(&mut self, bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
        self.waiting.extend_from_slice(bytes);
        let chunks = self.waiting.len() / CHUNK;
        if chunks < CHUNKS_A_THREAD * rayon::current_num_threads().min(MOST_THREADS) {
            return Ok(());
        }
        self.deflate(chunks * CHUNK, out)
    }

    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.deflate(self.waiting.len(), out)?;
        out.write_all(LAST_BLOCK)?;
        out.write_all(&self.checksum.sum().to_le_bytes())?;
        out.write_all(&self.checksum.amount().to_le_bytes())
    }
}

/// Deflate blocks that refer to nothing before them and end on a whole byte, so others can follow.
fn blocks(chunk: &[u8]) -> io::Result<Vec<u8>> {
    let mut blocks = Vec::with_capacity(2 * CHUNK);
    let mut deflater = Compress::new(LEVEL, false);
    deflater.compress_vec(chunk, &mut blocks, FlushCompress::Sync)?;
    assert_eq!(deflater.total_in(), chunk.len() as u64, "there is room for any chunk");
    Ok(blocks)
}
