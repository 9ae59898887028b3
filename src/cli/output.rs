//! Where data goes: standard output, or a file that appears whole or not at all.

use super::progress::above_bar;
use super::signals;
use anyhow::{Context, Result, bail};
use same_file::Handle;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

const STDOUT: &str = "standard output";

pub struct Output {
    writer: BufWriter<Box<dyn Write>>,
    name: String,
    terminal: bool,
    /// The file that the temporary one becomes.
    destination: Option<PathBuf>,
}

impl Output {
    /// Opens `path`, or standard output. Whatever is wrong with it shows now, before any search.
    pub fn open<'a>(
        path: Option<&Path>,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != "-") else { return Ok(Self::stdout()) };
        let name = path.display().to_string();
        Self::file(path, inputs).with_context(|| format!("cannot write to {name} (--output)"))
    }

    fn stdout() -> Self {
        let (writer, name) = (BufWriter::new(Box::new(io::stdout()) as _), STDOUT.into());
        Self { writer, name, terminal: io::stdout().is_terminal(), destination: None }
    }

    fn file<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        let (file, destination) = match &existing {
            Some(found) if found.is_dir() => bail!("it is a folder; name a file in it"),
            Some(found) if !found.is_file() => (OpenOptions::new().write(true).open(path)?, None),
            _ => {
                let destination = resolve(path)?;
                if inputs.into_iter().any(|input| is_same_file(input, &destination)) {
                    bail!("this command also reads or keeps that file; choose another name");
                }
                if existing.is_some() {
                    // A rename would get past a file's write protection.
                    let handle = Handle::from_file(OpenOptions::new().write(true).open(path)?)?;
                    if Handle::stdout().is_ok_and(|stdout| stdout == handle) {
                        return Ok(Self::stdout());
                    }
                }
                (temporary_beside(&destination, existing)?, Some(destination))
            }
        };
        let (terminal, name) = (file.is_terminal(), path.display().to_string());
        Ok(Self { writer: BufWriter::new(Box::new(file)), name, terminal, destination })
    }

    /// Ends the output. Without this call, a file does not appear.
    pub fn commit(mut self) -> Result<()> {
        self.flush()?;
        // The signal that is about to end this process may already have cut its input short.
        signals::exit_if_signalled();
        if let Some(destination) = self.destination.take()
            && let Some(temporary) = signals::temporary_file().take()
        {
            temporary.persist(destination).map_err(|failure| self.explain(failure.error))?;
        }
        Ok(())
    }

    pub fn write_whole(mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes)?;
        self.commit()
    }

    pub fn is_terminal(&self) -> bool {
        self.terminal
    }

    /// Whether the data goes to a regular file, by `--output` or by the shell's redirection.
    pub fn is_file(&self) -> bool {
        let redirected = || Handle::stdout()?.as_file().metadata().map(|found| found.is_file());
        self.destination.is_some() || (self.name == STDOUT && redirected().unwrap_or(false))
    }

    pub fn wants_colour(&self) -> bool {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        self.terminal && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
    }

    /// For binary formats.
    pub fn refuse_terminal(&self) -> Result<()> {
        if self.terminal {
            bail!("--format png would garble the terminal; give --output FILE");
        }
        Ok(())
    }

    fn explain(&self, error: io::Error) -> io::Error {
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
                self.writer.write(bytes).and_then(|it| self.writer.flush().and(Ok(it)))
            }),
            false => self.writer.write(bytes),
        };
        written.map_err(|error| self.explain(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.explain(error))
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if self.destination.is_some() {
            *signals::temporary_file() = None;
        }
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

/// A hidden file with the permissions that the destination has, or would get.
fn temporary_beside(destination: &Path, existing: Option<fs::Metadata>) -> Result<File> {
    let folder = destination.parent().context("it names no file")?;
    let mut registered = signals::temporary_file();
    let create = |path: &Path| File::create_new(path);
    let made = tempfile::Builder::new().prefix(".queens-").make_in(folder, create)?;
    let (file, path) = made.into_parts();
    if let Some(existing) = existing {
        file.set_permissions(existing.permissions())?;
    }
    *registered = Some(path);
    Ok(file)
}
