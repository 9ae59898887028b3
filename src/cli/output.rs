//! Where data goes: standard output, or a file that appears whole or not at all.

use super::messages::say;
use super::progress::above_bar;
use super::signals;
use anyhow::{Context, Result, bail};
use queens::format::{Compression, Compressor};
use queens::system::WholeFile;
use same_file::Handle;
use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Component, Path, PathBuf, Prefix};
use std::time::Instant;

const STDOUT: &str = "standard output";
/// One more error with which Windows says that the reader of a pipe has gone.
const PIPE_NOT_CONNECTED: i32 = 233;

pub struct Output {
    writer: BufWriter<Sink>,
    name: String,
    terminal: bool,
    /// The hidden file that `writer` fills, if the data goes to one.
    staged: Option<WholeFile>,
    opened: Instant,
    /// Whether to say at the end what was written.
    pub announces: bool,
}

enum Sink {
    Plain(Box<dyn Write>),
    Compressed(Compressor<Box<dyn Write>>),
}

impl Sink {
    fn new(out: impl Write + 'static, compression: Option<Compression>) -> Result<Self> {
        Ok(match compression {
            Some(compression) => {
                Self::Compressed(Compressor::new(Box::new(out) as _, compression)?)
            }
            None => Self::Plain(Box::new(out)),
        })
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(out) => out.write(bytes),
            Self::Compressed(out) => out.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Plain(out) => out.flush(),
            Self::Compressed(out) => out.flush(),
        }
    }
}

impl Output {
    /// Opens `path`, or standard output. Whatever is wrong with it shows now, before any search.
    pub fn open(path: Option<&Path>, inputs: &[&Path]) -> Result<Self> {
        let Some(path) = path else {
            if let Some(input) = inputs.iter().find(|input| is_redirected_to(input)) {
                bail!(
                    "{} is also the standard output; redirect that to another file",
                    input.display()
                );
            }
            return Self::stdout(None);
        };
        let name = path.display().to_string();
        Self::file(path, inputs).with_context(|| format!("cannot write to {name} (--output)"))
    }

    fn stdout(compression: Option<Compression>) -> Result<Self> {
        Ok(Self::new(
            Sink::new(io::stdout(), compression)?,
            STDOUT.into(),
            io::stdout().is_terminal(),
        ))
    }

    fn new(sink: Sink, name: String, terminal: bool) -> Self {
        let writer = BufWriter::new(sink);
        Self { writer, name, terminal, staged: None, opened: Instant::now(), announces: false }
    }

    fn file(path: &Path, inputs: &[&Path]) -> Result<Self> {
        let compression = Compression::of_path(path);
        let existing = fs::metadata(path).ok();
        let in_place = || OpenOptions::new().write(true).open(path);
        let (file, staged) = match &existing {
            _ if is_windows_device(path) => (in_place()?, None),
            Some(found) if found.is_dir() => bail!("it is a folder; name a file in it"),
            Some(found) if !found.is_file() => (in_place()?, None),
            _ => {
                let destination = resolve(path)?;
                if inputs.iter().any(|input| is_same_file(input, &destination)) {
                    bail!("this command also reads or keeps that file; choose another name");
                }
                if existing.is_some() {
                    // A rename would get past a file's write protection.
                    let handle = Handle::from_file(in_place()?)?;
                    if Handle::stdout().is_ok_and(|stdout| stdout == handle) {
                        return Self::stdout(compression);
                    }
                }
                let staged = signals::stage(&destination)?;
                (staged.file().try_clone()?, Some(staged))
            }
        };
        let (terminal, name) = (file.is_terminal(), path.display().to_string());
        Ok(Self { staged, ..Self::new(Sink::new(file, compression)?, name, terminal) })
    }

    /// Makes ready for much data.
    pub fn start_write_back(&mut self) -> io::Result<()> {
        let started = self.staged.as_mut().map_or(Ok(()), WholeFile::start_write_back);
        started.map_err(|error| self.explain(error))
    }

    /// Ends the output, which holds `what`. Without this call, a file does not appear.
    pub fn commit(mut self, what: &str) -> Result<()> {
        self.flush()?;
        let sink = std::mem::replace(self.writer.get_mut(), Sink::Plain(Box::new(io::sink())));
        if let Sink::Compressed(compressor) = sink {
            compressor.finish().map_err(|error| self.explain(error))?;
        }
        // The signal that is about to end this process may already have cut its input short.
        signals::exit_if_signalled();
        if let Some(staged) = self.staged.take() {
            staged.commit_or_keep().map_err(|error| self.explain(error))?;
        }
        if self.announces {
            let seconds = self.opened.elapsed().as_secs_f64();
            say(format_args!("{what} written to {} in {seconds:.2} s", self.name));
        }
        Ok(())
    }

    pub fn write_whole(mut self, bytes: &[u8], what: &str) -> Result<()> {
        self.write_all(bytes)?;
        self.commit(what)
    }

    pub fn is_terminal(&self) -> bool {
        self.terminal
    }

    /// Whether the data goes to a regular file, by `--output` or by the shell's redirection.
    pub fn is_file(&self) -> bool {
        self.staged.is_some() || (self.name == STDOUT && redirection().is_some())
    }

    pub fn is_compressed(&self) -> bool {
        matches!(self.writer.get_ref(), Sink::Compressed(_))
    }

    pub fn wants_colour(&self) -> bool {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        let is_wanted = variable("NO_COLOR").is_empty() && variable("TERM") != "dumb";
        // The console of Windows shows colours only once it is asked to.
        self.terminal && is_wanted && anstyle_query::windows::enable_ansi_colors() != Some(false)
    }

    /// For binary formats.
    pub fn refuse_terminal(&self) -> Result<()> {
        if self.terminal {
            bail!("this format is binary, and would garble the terminal; give --output FILE");
        }
        Ok(())
    }

    fn explain(&self, error: io::Error) -> io::Error {
        if cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED) {
            return io::ErrorKind::BrokenPipe.into();
        }
        let remedy = match error.kind() {
            io::ErrorKind::StorageFull => "; free some space, or write elsewhere with --output",
            _ => "",
        };
        io::Error::new(error.kind(), format!("cannot write to {}: {error}{remedy}", self.name))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match self.terminal {
            true => above_bar(|| {
                self.writer.write(bytes).and_then(|length| self.writer.flush().and(Ok(length)))
            }),
            false => self.writer.write(bytes),
        };
        written.map_err(|error| self.explain(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.explain(error))
    }
}

/// Whether `error` only means that the reader of a pipe went away.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let io = match cause.downcast_ref() {
            Some(queens::Error::Io(error)) => Some(error),
            _ => cause.downcast_ref::<io::Error>(),
        };
        io.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    })
}

/// Whether this is a name such as `NUL` or `CON`, which in any folder means a device.
fn is_windows_device(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| match path.components().next() {
        Some(Component::Prefix(prefix)) => matches!(prefix.kind(), Prefix::DeviceNS(_)),
        _ => false,
    })
}

/// The absolute name of the file that `path` leads to, which need not exist yet.
fn resolve(path: &Path) -> Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder = path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."));
        let folder =
            folder.canonicalize().with_context(|| format!("folder {}", folder.display()))?;
        let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
        let name = path.file_name().filter(|_| !ends_in_slash).context("it names no file")?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => bail!(error),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    bail!("its symbolic links form a loop")
}

fn is_same_file(input: &Path, destination: &Path) -> bool {
    // Opening a named pipe to compare it would block, or end its writer.
    let both_files = destination.is_file() && input.is_file();
    if input == "-" {
        let handles =
            Handle::stdin().and_then(|stdin| Ok(stdin == Handle::from_path(destination)?));
        return handles.unwrap_or(false);
    }
    resolve(input).is_ok_and(|input| input == destination)
        || (both_files && same_file::is_same_file(input, destination).unwrap_or(false))
}

/// The regular file that standard output goes to, if it goes to one.
fn redirection() -> Option<Handle> {
    Handle::stdout()
        .ok()
        .filter(|stdout| stdout.as_file().metadata().is_ok_and(|found| found.is_file()))
}

/// Whether standard output goes to `input`, so that a command would read what it writes.
fn is_redirected_to(input: &Path) -> bool {
    let Some(stdout) = redirection() else { return false };
    if input == "-" {
        return Handle::stdin().is_ok_and(|stdin| stdin == stdout);
    }
    input.is_file() && Handle::from_path(input).is_ok_and(|input| input == stdout)
}
