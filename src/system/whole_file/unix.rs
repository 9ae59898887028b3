//! What replacing a file takes on Unix: its owner and mode, and a name that can be given away.

use rustix::io::Errno;
use std::fs::{self, File, Metadata, OpenOptions, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

const GROUP_BITS: u32 = 0o070;
const OTHER_BITS: u32 = 0o007;

/// Creates `path` with the owner, group and mode of `model`, if that exists.
pub(super) fn open_like(model: &Path, options: &OpenOptions, path: &Path) -> io::Result<File> {
    let Ok(model) = fs::metadata(model) else { return options.open(path) };
    // With this mode from the start, it is no more open than the model if the rest is refused.
    let file = options.clone().mode(model.mode()).open(path)?;
    copy_access(&model, &file);
    Ok(file)
}

/// Only root may give a file away, and some file systems refuse all of this.
fn copy_access(model: &Metadata, file: &File) {
    let _ = fchown(file, None, Some(model.gid()));
    let mut mode = model.mode();
    if file.metadata().is_ok_and(|created| created.gid() != model.gid()) {
        // The model gave this group only what it gave to everyone.
        mode = mode & !GROUP_BITS | (mode & OTHER_BITS) << 3;
    }
    let _ = file.set_permissions(Permissions::from_mode(mode));
    let _ = fchown(file, Some(model.uid()), None);
}

pub(super) fn check_replaceable(destination: &Path) -> io::Result<()> {
    if !destination.is_file() {
        return Ok(());
    }
    if is_mount_point(destination) {
        let reason = "it is a mount point, which cannot be replaced; mount its folder instead, \
                      or choose another name";
        return Err(io::Error::new(ErrorKind::ResourceBusy, reason));
    }
    // This never removes a file. But Linux first asks what it would ask of a rename: whether the
    // name may be taken away.
    if rustix::fs::rmdir(destination) == Err(Errno::PERM) {
        let reason = "it cannot be replaced: it is another user's file in a sticky folder, or \
                      is protected; choose another name";
        return Err(io::Error::new(ErrorKind::PermissionDenied, reason));
    }
    Ok(())
}

#[cfg(target_os = "linux")]
fn is_mount_point(path: &Path) -> bool {
    use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};
    let status = statx(CWD, path, AtFlags::empty(), StatxFlags::empty());
    status.is_ok_and(|status| status.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
}

#[cfg(not(target_os = "linux"))]
fn is_mount_point(_: &Path) -> bool {
    false
}
