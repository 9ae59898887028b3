//! A file that one process holds and replaces whole, durably.

use same_file::Handle;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

/// Each new version is locked before it takes the name, so the name is never without its lock.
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
        lock(&file)?;
        // Its holder may have replaced it between the opening and the locking.
        if Handle::from_file(file.try_clone()?)? != Handle::from_path(&path)? {
            return Err(in_use());
        }
        Ok(Some(Self { path, file }))
    }

    /// Makes the file, unless another process just has.
    pub fn create(path: &Path, contents: &str) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        let path = fs::read_link(&path).map_or(path.clone(), |target| folder(&path).join(target));
        let create = |path: &Path| filled(path, contents);
        let made = tempfile::Builder::new().prefix(".queens-").make_in(folder(&path), create)?;
        match made.persist_noclobber(&path) {
            Ok(file) => Ok(Self { path, file }),
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Err(in_use()),
            Err(failure) => Err(failure.error),
        }
    }

    /// On failure, the previous contents stay.
    pub fn replace(&mut self, contents: &str) -> io::Result<()> {
        // One fixed name, so that being killed many times leaves one stray file at most.
        let name = self.path.file_name().unwrap_or_default().as_encoded_bytes();
        let temporary = folder(&self.path).join(format!(".queens-{:08x}", crc32fast::hash(name)));
        let _ = fs::remove_file(&temporary);
        let file = filled(&temporary, contents)?;
        let temporary = TempPath::try_from_path(temporary)?;
        file.set_permissions(self.file.metadata()?.permissions())?;
        temporary.persist(&self.path)?;
        self.file = file;
        // Where a folder cannot be synced, a crash at worst brings the previous version back.
        let _ = File::open(folder(&self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

/// A new, locked file whose contents are on the disk, or no file at all.
fn filled(path: &Path, contents: &str) -> io::Result<File> {
    let mut file = File::create_new(path)?;
    let written = lock(&file).and_then(|()| file.write_all(contents.as_bytes()));
    written.and_then(|()| file.sync_all()).map(|()| file).inspect_err(|_| {
        let _ = fs::remove_file(path);
    })
}

/// Some cluster file systems have no locks. Two runs then waste time, but each save is still true.
fn lock(file: &File) -> io::Result<()> {
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) { Err(in_use()) } else { Ok(()) }
}

fn in_use() -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, "it is in use by another process; wait for that to end")
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
