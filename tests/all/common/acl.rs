//! Access control lists, as the extended attributes in which Linux keeps them.

use rustix::fs::{XattrFlags, getxattr, setxattr};
use std::path::Path;

pub const ACCESS: &str = "system.posix_acl_access";
/// The list that new files in a folder get.
pub const DEFAULT: &str = "system.posix_acl_default";

/// Lets the owner and `user` read and write, gives the file's group `group_rights`, and others nothing.
pub fn admitting(user: u32, group_rights: u16) -> Vec<u8> {
    const VERSION: u32 = 2;
    const NOBODY: u32 = u32::MAX;
    let owner = (0x01, 6, NOBODY);
    let named = (0x02, 6, user);
    let group = (0x04, group_rights, NOBODY);
    let mask = (0x10, 6, NOBODY);
    let others = (0x20, 0, NOBODY);
    let mut bytes = VERSION.to_le_bytes().to_vec();
    for (kind, rights, id) in [owner, named, group, mask, others] {
        bytes.extend(u16::to_le_bytes(kind));
        bytes.extend(rights.to_le_bytes());
        bytes.extend(id.to_le_bytes());
    }
    bytes
}

pub fn set(path: &Path, attribute: &str, list: &[u8]) {
    setxattr(path, attribute, list, XattrFlags::empty()).expect("TMPDIR has access control lists");
}

pub fn of(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = [0; 256];
    let length = getxattr(path, ACCESS, &mut bytes).ok()?;
    Some(bytes[..length].to_vec())
}
