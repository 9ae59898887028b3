//! Compressing a stream on several threads, as one gzip member or one zstd frame.
//!
//! Members or frames could simply be joined, but a file that is cut between two still looks whole.

#[cfg(feature = "gzip")]
mod gzip;
#[cfg(feature = "zstd")]
mod zstandard;

use crate::{Error, Result};
use std::io::{self, Read, Write};
use std::{fmt, path::Path};

/// More threads would only wait for the one that feeds them, and each holds some megabytes.
#[cfg(any(feature = "gzip", feature = "zstd"))]
const MOST_THREADS: usize = 32;

/// A way to compress a file. [`Reader`](super::Reader) undoes each by itself.
///
/// ```
/// # use queens::format::Compression;
/// assert_eq!(Compression::of_path("all.csv.gz"), Some(Compression::Gzip));
/// assert_eq!(Compression::of_path("all.csv"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Compression {
    /// `.gz`. It needs the `gzip` feature.
    Gzip,
    /// `.zst`, which is several times faster. It needs the `zstd` feature.
    Zstd,
}

impl Compression {
    /// The one that the last extension of `path` promises, if any.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_ascii_lowercase().to_str()? {
            "gz" => Some(Self::Gzip),
            "zst" => Some(Self::Zstd),
            _ => None,
        }
    }

    /// The one whose files begin with `start`.
    pub(super) fn of_magic(start: &[u8]) -> Option<Self> {
        match start {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            // A frame, or a skippable frame (RFC 8878, 3.1).
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Some(Self::Zstd),
            _ => None,
        }
    }

    /// The bytes that `packed` stands for. A cut or a wrong checksum is an error of the last read.
    #[cfg_attr(not(any(feature = "gzip", feature = "zstd")), expect(unused_variables))]
    pub(super) fn decoder<'a>(self, packed: impl Read + 'a) -> Result<Box<dyn Read + 'a>> {
        match self {
            #[cfg(feature = "gzip")]
            Self::Gzip => Ok(Box::new(flate2::read::MultiGzDecoder::new(packed))),
            #[cfg(feature = "zstd")]
            Self::Zstd => Ok(Box::new(zstd::Decoder::new(packed)?)),
            #[allow(unreachable_patterns)]
            _ => Err(self.left_out()),
        }
    }

    fn encoder(self) -> Result<Box<dyn Encoder>> {
        match self {
            #[cfg(feature = "gzip")]
            Self::Gzip => Ok(Box::new(gzip::Member::new())),
            #[cfg(feature = "zstd")]
            Self::Zstd => Ok(Box::new(zstandard::Frame::new()?)),
            #[allow(unreachable_patterns)]
            _ => Err(self.left_out()),
        }
    }

    fn left_out(self) -> Error {
        Error::Invalid(format!("this build of queens lacks the feature `{self}`"))
    }
}

/// Prints `gzip` or `zstd`.
impl fmt::Display for Compression {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
        })
    }
}

/// Takes bytes, and passes on to `out` what it has compressed so far.
trait Encoder: Send {
    fn write(&mut self, bytes: &[u8], out: &mut dyn Write) -> io::Result<()>;
    fn finish(&mut self, out: &mut dyn Write) -> io::Result<()>;
}

/// Compresses what is written to it, on as many threads as the caller's rayon pool has, up to 32.
///
/// The result depends neither on the threads nor on how the writes are cut up, so `flush` passes
/// on only what is already compressed. Without [`finish`](Self::finish) the file is a cut one.
///
/// ```
/// # #[cfg(feature = "gzip")] {
/// use queens::format::{Compression, Compressor, Reader, Reading};
/// use queens::{List, Options, Problem};
///
/// let mut out = Compressor::new(Vec::new(), Compression::Gzip)?;
/// List::default().write(&Problem::new(8)?, &Options::default(), &mut out)?;
/// let file = out.finish()?;
/// assert_eq!(Reader::new(&file[..], Reading::default())?.count(), 92);
/// # }
/// # Ok::<(), queens::Error>(())
/// ```
pub struct Compressor<W: Write> {
    out: W,
    encoder: Box<dyn Encoder>,
}

impl<W: Write> Compressor<W> {
    /// Fails if the feature that `compression` needs is off.
    pub fn new(out: W, compression: Compression) -> Result<Self> {
        Ok(Self { out, encoder: compression.encoder()? })
    }

    /// Writes the rest and the checksum, and gives back the destination.
    pub fn finish(mut self) -> io::Result<W> {
        self.encoder.finish(&mut self.out)?;
        self.out.flush()?;
        Ok(self.out)
    }
}

impl<W: Write> Write for Compressor<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.encoder.write(bytes, &mut self.out).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl<W: Write> fmt::Debug for Compressor<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Compressor").finish_non_exhaustive()
    }
}
