//! A file that one process holds and replaces whole, durably.

use crate::system::whole_file::{WholeFile, check_replaceable, folder};
use same_file::Handle;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Each new version is locked before it takes the name, so the name is never without its lock, but
/// for a moment on Windows.
pub(super) struct LockedFile {
    path: PathBuf,
    pub file: File,
}

impl LockedFile {
    /// Takes the file, or gives `None` if there is none.
    pub fn open(path: &Path) -> io::Result<Option<Self>> {
        let path = match path.canonicalize() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            other => other?,
        };
        if !path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        // NFS locks a file only if it is open for writing, but a finished one may be read-only.
        let file = OpenOptions::new().read(true).write(true).open(&path);
        let file = file.or_else(|_| File::open(&path))?;
        if lock(&file)? {
            // Its holder may have replaced it between the opening and the locking.
            if Handle::from_file(file.try_clone()?)? != Handle::from_path(&path)? {
                return Err(in_use());
            }
            WholeFile::remove_strays(&path);
        }
        Ok(Some(Self { path, file }))
    }

    /// Makes the file, unless another process just has.
    pub fn create(path: &Path, contents: &str) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        let path = fs::read_link(&path).map_or(path.clone(), |target| folder(&path).join(target));
        match filled(&path, contents)?.commit_new() {
            Ok(file) => Ok(Self { path, file }),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(in_use()),
            Err(error) => Err(error),
        }
    }

    /// Fails if [`replace`](Self::replace) is sure to.
    pub fn check_replaceable(&self) -> io::Result<()> {
        check_replaceable(&self.path)
    }

    /// On failure, the previous contents stay.
    pub fn replace(&mut self, contents: &str) -> io::Result<()> {
        let next = filled(&self.path, contents)?;
        if cfg!(windows) {
            // On most of its file systems, Windows replaces no file that is open.
            self.file = next.file().try_clone()?;
        }
        self.file = next.commit()?;
        Ok(())
    }
}

/// The next version of `path`, locked.
fn filled(path: &Path, contents: &str) -> io::Result<WholeFile> {
    let next = WholeFile::create(path)?;
    lock(next.file())?;
    next.file().write_all(contents.as_bytes())?;
    Ok(next)
}

/// Whether the file is now locked. Some cluster file systems have no locks. Two runs then waste
/// time, but each save is still whole and true.
fn lock(file: &File) -> io::Result<bool> {
    match file.try_lock() {
        Ok(()) => Ok(true),
        Err(TryLockError::WouldBlock) => Err(in_use()),
        Err(TryLockError::Error(_)) => Ok(false),
    }
}

fn in_use() -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, "it is in use by another process; wait for that to end")
}
