//! A file that takes its name whole and on the disk, or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A hidden file beside its destination, under a name of its own. Dropping it deletes it.
pub struct WholeFile {
    temporary: NamedTempFile,
    destination: PathBuf,
}

impl WholeFile {
    /// Starts a file with the permissions that `destination` has, or would get. That must be an
    /// absolute path, and no symbolic link.
    pub fn create(destination: &Path) -> io::Result<Self> {
        let temporary = tempfile::Builder::new()
            .prefix(&hidden_prefix(destination))
            .make_in(folder(destination), |path| File::create_new(path))?;
        if let Ok(existing) = fs::metadata(destination) {
            temporary.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self { temporary, destination: destination.into() })
    }

    /// Where to write.
    pub fn file(&self) -> &File {
        self.temporary.as_file()
    }

    /// The hidden name.
    pub fn path(&self) -> &Path {
        self.temporary.path()
    }

    /// Replaces the destination, and returns the file, still open. On failure the old one stays.
    pub fn commit(mut self) -> io::Result<File> {
        self.sync()?;
        // Unlike tempfile's own call, this one can replace an open file on Windows.
        fs::rename(self.path(), &self.destination)?;
        self.temporary.disable_cleanup(true);
        sync_folder(&self.destination);
        Ok(self.temporary.into_file())
    }

    /// As [`commit`](Self::commit), but fails if the destination exists.
    pub(crate) fn commit_new(self) -> io::Result<File> {
        self.sync()?;
        let file = self.temporary.persist_noclobber(&self.destination)?;
        sync_folder(&self.destination);
        Ok(file)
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

    /// A network file system reports a full disk only when a file is synced or closed. Closing a
    /// second handle gets that report, and leaves the first with any lock that it holds.
    fn sync(&self) -> io::Result<()> {
        self.file().sync_all()?;
        #[cfg(unix)]
        nix::unistd::close(self.file().try_clone()?)?;
        Ok(())
    }
}

/// A hash stands for the name, which may be as long as a name can be.
fn hidden_prefix(destination: &Path) -> String {
    let name = destination.file_name().unwrap_or_default();
    format!(".queens-{:08x}", crc32fast::hash(name.as_encoded_bytes()))
}

/// Where a folder cannot be synced, a crash at worst brings the previous version back.
fn sync_folder(destination: &Path) {
    let _ = File::open(folder(destination)).and_then(|folder| folder.sync_all());
}

pub(crate) fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
