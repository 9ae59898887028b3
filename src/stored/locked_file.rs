//! A file that one process holds and replaces whole, durably.
//!
//! SMB and most file systems of Windows replace no file that is open, and NFS first moves it aside.
//! So the file itself stays closed, and the lock is on an empty hidden file beside it.

use crate::system::whole_file::{WholeFile, check_replaceable, folder, follow_links, name_hash};
use same_file::Handle;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

pub(super) struct LockedFile {
    path: PathBuf,
    _lock: Option<Lock>,
    /// The file that took the contents when a failed replacement had deleted this one.
    spare: Option<PathBuf>,
}

impl LockedFile {
    /// Takes the name, whether or not a file has it yet.
    pub fn take(path: &Path) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let path = follow_links(path)?;
        let lock = Lock::take(folder(&path).join(format!(".queens-lock-{}", name_hash(&path))))?;
        if lock.is_some() {
            WholeFile::remove_strays(&path);
        }
        Ok(Self { path, _lock: lock, spare: None })
    }

    /// The file for reading, or `None` if there is none. Close it before it is replaced.
    pub fn open(&self) -> io::Result<Option<File>> {
        match File::open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            opened => opened.map(Some),
        }
    }

    /// Makes the file.
    pub fn create(&self, contents: &str) -> io::Result<()> {
        write_whole(&self.path, contents)
    }

    /// Fails if [`replace`](Self::replace) is sure to.
    pub fn check_replaceable(&self) -> io::Result<()> {
        check_replaceable(&self.path)
    }

    /// On failure the previous contents stay, or else the error says where the new ones are.
    pub fn replace(&mut self, contents: &str) -> io::Result<()> {
        write_whole(&self.path, contents).map_err(|error| self.rescue(contents, error))?;
        if let Some(spare) = self.spare.take() {
            let _ = fs::remove_file(spare);
        }
        Ok(())
    }

    /// If another program has the file open on an SMB mount, Linux deletes it and then fails.
    fn rescue(&mut self, contents: &str, error: io::Error) -> io::Error {
        let spare = folder(&self.path).join(format!("queens-{}", name_hash(&self.path)));
        if self.path.exists() || write_whole(&spare, contents).is_err() {
            return error;
        }
        let message = format!("{error}; it is gone, and the work is kept in {}", spare.display());
        self.spare = Some(spare);
        io::Error::new(error.kind(), message)
    }
}

fn write_whole(path: &Path, contents: &str) -> io::Result<()> {
    let next = WholeFile::create(path)?;
    next.file().write_all(contents.as_bytes())?;
    next.commit()
}

/// A locked file, which is deleted when this is dropped. One that a killed process left is no
/// longer locked, so the next process takes it over.
struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// `None` where no lock can be had, as in a read-only folder or on some cluster file systems.
    /// Two runs then waste time, but each save is still whole and true.
    fn take(path: PathBuf) -> io::Result<Option<Self>> {
        // NFS locks a file only if it is open for writing, but another user's may be read-only.
        let writable = OpenOptions::new().write(true).create(true).truncate(false).open(&path);
        let Ok(file) = writable.or_else(|_| File::open(&path)) else { return Ok(None) };
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(in_use()),
            Err(TryLockError::Error(_)) => {
                let _ = fs::remove_file(path);
                return Ok(None);
            }
        }
        // Its holder may have deleted it between the opening and the locking.
        let held = Handle::from_file(file)?;
        if !Handle::from_path(&path).is_ok_and(|named| named == held) {
            return Err(in_use());
        }
        Ok(Some(Self { path, _held: held }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

fn in_use() -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, "it is in use by another process; wait for that to end")
}
