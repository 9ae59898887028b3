//! Where data goes: standard output, or a file that appears whole or not at all.
//!
//! A small result may have taken days to find. If it cannot be written, it goes to standard error.

use super::destination::{is_redirected_to, is_windows_device, leads_to, redirection, resolve};
use super::messages::{say, say_data};
use super::progress::above_bar;
use super::signals;
use anyhow::{Context, Result, bail};
use queens::format::{Compression, Compressor};
use queens::system::WholeFile;
use same_file::Handle;
use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::time::Instant;

const STDOUT: &str = "standard output";
/// One more error with which Windows says that the reader of a pipe has gone.
const PIPE_NOT_CONNECTED: i32 = 233;
/// A result of up to so many bytes is small: any count, record or report, and a short list.
pub const SMALL_RESULT: usize = 64 << 10;

pub struct Output {
    writer: BufWriter<Sink>,
    name: String,
    terminal: bool,
    /// The hidden file that `writer` fills, if the data goes to one.
    staged: Option<WholeFile>,
    /// All that was written, for as long as that is a small result.
    copy: Option<Vec<u8>>,
    /// The result in words, if it is a chart or is too large to be copied.
    stand_in: Option<String>,
    /// A failure that is held back until the copy is whole, or is no longer small.
    failure: Option<io::Error>,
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
        Self {
            writer: BufWriter::new(sink),
            name,
            terminal,
            staged: None,
            copy: Some(Vec::new()),
            stand_in: None,
            failure: None,
            opened: Instant::now(),
            announces: false,
        }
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
                if inputs.iter().any(|input| leads_to(input, &destination)) {
                    bail!("this command also reads or keeps that file; choose another name");
                }
                if existing.is_some() {
                    // A rename would get past a file's write protection.
                    let handle = Handle::from_file(in_place()?)?;
                    if redirection().is_some_and(|stdout| stdout == handle) {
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

    /// Gives the text that goes to standard error in place of a result that cannot be written.
    pub fn set_stand_in(&mut self, text: String) {
        self.stand_in = Some(text);
    }

    /// Ends the output, which holds `what`. Without this call, a file does not appear.
    pub fn commit(mut self, what: &str) -> Result<()> {
        if let Err(error) = self.failure.take().map_or_else(|| self.finish(), Err) {
            return Err(self.give_up(error).into());
        }
        if self.announces {
            let seconds = self.opened.elapsed().as_secs_f64();
            say(format_args!("{what} written to {} in {seconds:.2} s", self.name));
        }
        Ok(())
    }

    /// Writes a result that is all there, and ends the output.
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

    /// Where the data waits for its name, if `--output` names a regular file.
    pub fn hidden_file(&self) -> Option<&Path> {
        self.staged.as_ref().map(WholeFile::path)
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

    fn finish(&mut self) -> io::Result<()> {
        self.writer.flush()?;
        let sink = std::mem::replace(self.writer.get_mut(), Sink::Plain(Box::new(io::sink())));
        if let Sink::Compressed(compressor) = sink {
            compressor.finish()?;
        }
        // The signal that is about to end this process may already have cut its input short.
        signals::exit_if_signalled();
        self.staged.take().map_or(Ok(()), signals::commit)
    }

    /// Does `step`, unless an earlier one has failed. While the result is small, the command goes on
    /// after a failure, so that standard error gets the whole result.
    fn attempt(
        &mut self,
        step: impl FnOnce(&mut BufWriter<Sink>) -> io::Result<()>,
    ) -> io::Result<()> {
        match self.failure.take().map_or_else(|| step(&mut self.writer), Err) {
            Ok(()) => Ok(()),
            Err(error) if self.copy.is_some() && !has_no_reader(&error) => {
                self.failure = Some(error);
                Ok(())
            }
            Err(error) => Err(self.give_up(error)),
        }
    }

    /// Prints the result on standard error, if it is small and is text, and words the failure.
    fn give_up(&mut self, error: io::Error) -> io::Error {
        let copy = self.copy.take().and_then(|bytes| String::from_utf8(bytes).ok());
        if let Some(text) = self.stand_in.take().or(copy)
            && !text.is_empty()
            && !has_no_reader(&error)
        {
            say("note: the result cannot be written, so here it is:");
            say_data(&text);
        }
        self.explain(error)
    }

    fn explain(&self, error: io::Error) -> io::Error {
        if has_no_reader(&error) {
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
        self.copy.take_if(|copy| copy.len() + bytes.len() > SMALL_RESULT);
        if let Some(copy) = &mut self.copy {
            copy.extend(bytes);
        }
        let is_terminal = self.terminal;
        self.attempt(|writer| match is_terminal {
            true => above_bar(|| writer.write_all(bytes).and_then(|()| writer.flush())),
            false => writer.write_all(bytes),
        })?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(BufWriter::flush)
    }
}

fn has_no_reader(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
        || (cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED))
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
