//! A file's access control list, which Linux keeps in an extended attribute (see acl(5)).
//!
//! The group's bits in the mode of such a file are a limit on all its named users and groups, and
//! not the rights of its own group. So the mode alone must never be copied.

use rustix::buffer::spare_capacity;
use rustix::fs::{XattrFlags, fremovexattr, fsetxattr, getxattr};
use rustix::io::Errno;
use std::fs::File;
use std::io;
use std::path::Path;

const ATTRIBUTE: &str = "system.posix_acl_access";
/// No extended attribute is longer.
const MOST_BYTES: usize = 1 << 16;

// The layout is that of linux/posix_acl_xattr.h: a version, and then the entries. Each has two
// bytes for its kind, two for its rights and four for its user or group, all little-endian.
const VERSION_BYTES: usize = 4;
const ENTRY_BYTES: usize = 8;
const RIGHTS_BYTE: usize = 2;
const OWN_GROUP: [u8; 2] = [0x04, 0];
const OTHERS: [u8; 2] = [0x20, 0];

pub(super) struct Acl(Vec<u8>);

impl Acl {
    /// `None` if the mode of the file says it all.
    pub fn of(path: &Path) -> io::Result<Option<Self>> {
        let mut bytes = Vec::with_capacity(MOST_BYTES);
        match getxattr(path, ATTRIBUTE, spare_capacity(&mut bytes)) {
            Ok(_) => Ok(Some(Self(bytes))),
            Err(Errno::NODATA | Errno::NOTSUP) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    /// The same list, in which the file's own group has the rights that everyone has.
    pub fn with_group_like_others(mut self) -> Self {
        let entries = self.0.get_mut(VERSION_BYTES..).unwrap_or_default();
        let others = entries.chunks_exact(ENTRY_BYTES).find(|entry| entry.starts_with(&OTHERS));
        let rights = others.map_or(0, |entry| entry[RIGHTS_BYTE]);
        for entry in entries.chunks_exact_mut(ENTRY_BYTES) {
            if entry.starts_with(&OWN_GROUP) {
                entry[RIGHTS_BYTE] = rights;
            }
        }
        self
    }

    /// This sets the mode of `file` too.
    pub fn give_to(&self, file: &File) -> io::Result<()> {
        Ok(fsetxattr(file, ATTRIBUTE, &self.0, XattrFlags::empty())?)
    }
}

/// Removes the list that a new file got from its folder, if it got one.
pub(super) fn remove_inherited(file: &File) -> io::Result<()> {
    match fremovexattr(file, ATTRIBUTE) {
        Err(Errno::NODATA | Errno::NOTSUP) => Ok(()),
        removed => Ok(removed?),
    }
}
