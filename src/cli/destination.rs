//! What a name for the output leads to, and whether the command also reads that file.

use anyhow::{Context, Result};
use queens::system::follow_links;
use same_file::{Handle, is_same_file};
use std::fs::File;
use std::path::{Component, Path, PathBuf, Prefix};

/// Whether this is a name such as `NUL` or `CON`, which in any folder means a device.
pub fn is_windows_device(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| match path.components().next() {
        Some(Component::Prefix(prefix)) => matches!(prefix.kind(), Prefix::DeviceNS(_)),
        _ => false,
    })
}

/// The absolute name of the file that `path` leads to. Its folder must exist, but it need not.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let destination = follow_links(path)?;
    let folder = folder(&destination);
    folder.metadata().with_context(|| format!("folder {}", folder.display()))?;
    Ok(destination)
}

/// Whether `input` is the file `destination`, or will be once that exists.
pub fn leads_to(input: &Path, destination: &Path) -> bool {
    if input == "-" {
        let handles =
            Handle::stdin().and_then(|stdin| Ok(stdin == Handle::from_path(destination)?));
        return handles.unwrap_or(false);
    }
    // Opening a named pipe to compare it would block, or end its writer.
    if input.is_file() && destination.is_file() && is_same(input, destination) {
        return true;
    }
    follow_links(input).is_ok_and(|input| {
        input.file_name() == destination.file_name() && is_same(folder(&input), folder(destination))
    })
}

fn is_same(one: &Path, other: &Path) -> bool {
    one == other || is_same_file(one, other).unwrap_or(false)
}

/// The regular file that standard output goes to, if it goes to one.
pub fn redirection() -> Option<Handle> {
    Handle::stdout().ok().filter(|stdout| is_regular(stdout.as_file()))
}

/// Whether standard output goes to `input`, so that a command would read what it writes.
pub fn is_redirected_to(input: &Path) -> bool {
    let Some(stdout) = redirection() else { return false };
    if input == "-" {
        return Handle::stdin().is_ok_and(|stdin| stdin == stdout);
    }
    input.is_file() && Handle::from_path(input).is_ok_and(|input| input == stdout)
}

#[cfg(not(windows))]
fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|found| found.is_file())
}

/// By its metadata a pipe is a file too, and may be the same file as any other pipe.
#[cfg(windows)]
fn is_regular(file: &File) -> bool {
    winapi_util::file::typ(file).is_ok_and(|kind| kind.is_disk())
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
