//! A file that takes its name whole and on the disk, or not at all.

#[cfg(target_os = "linux")]
mod acl;
#[cfg(unix)]
mod unix;
mod write_back;

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;
use write_back::WriteBack;

/// A hidden file beside its destination, under a name of its own. Dropping it deletes it.
///
/// ```
/// # use std::io::Write;
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("total.txt");
/// let whole = queens::system::WholeFile::create(&path)?;
/// whole.file().write_all(b"92\n")?;
/// assert!(!path.exists());
/// whole.commit_or_keep()?;
/// assert_eq!(std::fs::read(path)?, b"92\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct WholeFile {
    temporary: NamedTempFile,
    destination: PathBuf,
    write_back: Option<WriteBack>,
}

impl WholeFile {
    /// Starts a file with the owner, group and permissions that `destination` has or would get, as
    /// far as the system allows. That must be an absolute path, and no symbolic link, as
    /// [`follow_links`] gives it. Fails if it is a file that cannot be replaced.
    pub fn create(destination: &Path) -> io::Result<Self> {
        check_replaceable(destination)?;
        let mut options = OpenOptions::new();
        options.read(true).write(true).create_new(true);
        #[cfg(unix)]
        let open = |path: &Path| unix::open_like(destination, &options, path);
        #[cfg(not(unix))]
        let open = |path: &Path| options.open(path);
        let prefix = hidden_prefix(destination);
        let temporary =
            tempfile::Builder::new().prefix(&prefix).make_in(folder(destination), open)?;
        Ok(Self { temporary, destination: destination.into(), write_back: None })
    }

    /// Where to write.
    pub fn file(&self) -> &File {
        self.temporary.as_file()
    }

    /// Sends what is written to the disk as it comes, on a thread of its own. A large file is then
    /// whole sooner.
    pub fn start_write_back(&mut self) -> io::Result<()> {
        // Windows does one thing at a time on a handle and its duplicates, so syncing a duplicate
        // would hold up the writer. A file that cannot be opened again is just synced at the end.
        if self.write_back.is_none()
            && let Ok(reopened) = OpenOptions::new().write(true).open(self.path())
        {
            self.write_back = Some(WriteBack::start(reopened)?);
        }
        Ok(())
    }

    /// The hidden name.
    pub fn path(&self) -> &Path {
        self.temporary.path()
    }

    /// Waits until all that was written is on the disk. That is the slow part of a commit, which
    /// does it too.
    pub fn sync(&mut self) -> io::Result<()> {
        self.write_back.take().map_or(Ok(()), WriteBack::finish)?;
        sync_file(self.file())?;
        // A network file system may report a full disk only when a file is closed. Closing a second
        // handle gets that report, and leaves the first for the rescue of the contents.
        #[cfg(unix)]
        nix::unistd::close(self.file().try_clone()?)?;
        Ok(())
    }

    /// Replaces the destination. On failure the old file stays, and if the new one is whole, it is
    /// kept under a name that the error gives.
    pub fn commit_or_keep(mut self) -> io::Result<()> {
        self.sync()?;
        self.rename().map_err(|error| match self.keep() {
            Ok(kept) => {
                let message = format!("{error}; the result is kept in {}", kept.display());
                io::Error::new(error.kind(), message)
            }
            Err(_) => error,
        })
    }

    /// Replaces the destination. On failure the new file is deleted.
    pub(crate) fn commit(mut self) -> io::Result<()> {
        self.sync()?;
        self.rename()
    }

    /// Deletes what killed processes left for `destination`. No other may be writing it.
    pub(crate) fn remove_strays(destination: &Path) {
        let prefix = hidden_prefix(destination);
        for entry in fs::read_dir(folder(destination)).into_iter().flatten().flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    fn rename(&mut self) -> io::Result<()> {
        // Unlike tempfile's own call, this one can replace a file that is being read on Windows.
        fs::rename(self.path(), &self.destination)?;
        self.temporary.disable_cleanup(true);
        sync_folder(&self.destination);
        Ok(())
    }

    /// Leaves the contents in a file of their own, and gives its name.
    fn keep(mut self) -> io::Result<PathBuf> {
        let hidden = self.path().to_owned();
        if hidden.exists() {
            self.temporary.disable_cleanup(true);
            let name = hidden.file_name().unwrap_or_default().to_string_lossy();
            let visible = hidden.with_file_name(name.trim_start_matches('.'));
            return Ok(if fs::rename(&hidden, &visible).is_ok() { visible } else { hidden });
        }
        // The folder has gone, but the file is still open.
        let (mut copy, path) = NamedTempFile::with_prefix("queens-")?.keep()?;
        self.temporary.rewind()?;
        io::copy(&mut self.temporary, &mut copy)?;
        Ok(path)
    }
}

/// The absolute name of the file that `path` leads to, which need not exist yet.
///
/// Unlike [`Path::canonicalize`], it works on the RAM disks and virtual drives of Windows. It leaves
/// the links among the folders as they are, so one file can have several such names.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it names no file"));
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder(&path).join(target),
            Err(error) if error.kind() == ErrorKind::InvalidFilename => return Err(error),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// Fails if `destination` is a file whose name no other can take.
#[cfg_attr(not(unix), expect(unused_variables))]
pub(crate) fn check_replaceable(destination: &Path) -> io::Result<()> {
    #[cfg(unix)]
    unix::check_replaceable(destination)?;
    Ok(())
}

/// Stands for the name of `destination` in the names of the files beside it, since that name may be
/// as long as a name can be.
pub(crate) fn name_hash(destination: &Path) -> String {
    let name = destination.file_name().unwrap_or_default();
    format!("{:08x}", crc32fast::hash(name.as_encoded_bytes()))
}

fn hidden_prefix(destination: &Path) -> String {
    format!(".queens-{}", name_hash(destination))
}

/// A file system that has no such thing as syncing is no failure (see fsync(2)).
fn sync_file(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    let synced = unix::sync(file);
    #[cfg(not(unix))]
    let synced = file.sync_all();
    synced.or_else(|error| match error.kind() {
        ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
        _ => Err(error),
    })
}

/// Where a folder cannot be synced, a crash at worst brings the previous version back.
fn sync_folder(destination: &Path) {
    let _ = File::open(folder(destination)).and_then(|folder| folder.sync_all());
}

pub(crate) fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
