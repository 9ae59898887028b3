//! What replacing a file takes on Unix: its owner and mode, a sync, and a name that can be given away.

#[cfg(target_os = "linux")]
use super::acl::{self, Acl};
use rustix::io::Errno;
use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::Path;

const OWNER_BITS: u32 = 0o700;
const GROUP_BITS: u32 = 0o070;
const OTHER_BITS: u32 = 0o007;

/// Creates `path` with the owner, group and permissions of `model`, if that exists.
///
/// Only root may give a file away, and some file systems refuse all of this. So the file starts
/// closed to all but its owner, and no refusal leaves it more open than the model.
pub(super) fn open_like(model: &Path, options: &OpenOptions, path: &Path) -> io::Result<File> {
    let Ok(access) = fs::metadata(model) else { return options.open(path) };
    let file = options.clone().mode(access.mode() & OWNER_BITS).open(path)?;
    let _ = fchown(&file, None, Some(access.gid()));
    let has_same_group = file.metadata()?.gid() == access.gid();
    let _ = copy_permissions(model, &file, has_same_group);
    let _ = fchown(&file, Some(access.uid()), None);
    Ok(file)
}

/// A file of another group gives that group only what the model gave to everyone.
fn copy_permissions(model: &Path, file: &File, has_same_group: bool) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    match Acl::of(model)? {
        Some(acl) if has_same_group => return acl.give_to(file),
        Some(acl) => return acl.with_group_like_others().give_to(file),
        None => acl::remove_inherited(file)?,
    }
    let mut mode = fs::metadata(model)?.mode();
    if !has_same_group {
        mode = mode & !GROUP_BITS | (mode & OTHER_BITS) << 3;
    }
    file.set_permissions(Permissions::from_mode(mode))
}

/// On macOS, `sync_all` also empties the drive's own cache, which a network share refuses to do.
pub(super) fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if Errno::from_io_error(&error) == Some(Errno::NOTSUP) => {}
        synced => return synced,
    }
    match rustix::fs::fsync(file) {
        Err(Errno::NOTSUP) => Ok(()),
        synced => Ok(synced?),
    }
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
