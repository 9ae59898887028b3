//! Names such as `*.txt`, which the shells of Windows leave for the program to expand.

use glob::{MatchOptions, glob_with};
use std::path::{Path, PathBuf};

/// Replaces each pattern among `names` by the files that it matches, if it matches any.
pub fn expand(names: &mut Vec<PathBuf>) {
    let expanded = names.iter().flat_map(|name| matches(name).unwrap_or(vec![name.clone()]));
    *names = expanded.collect();
}

fn matches(name: &Path) -> Option<Vec<PathBuf>> {
    let pattern = name.to_str().filter(|_| !name.exists())?;
    // Unlike `*` and `?`, a bracket can be part of a name, as in `class[2]\*.txt`.
    let with_plain_brackets = pattern.replace('[', "[[]");
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::default() };
    [with_plain_brackets.as_str(), pattern].into_iter().find_map(|pattern| {
        let files: Vec<_> = glob_with(pattern, options).ok()?.flatten().collect();
        Some(files).filter(|files| !files.is_empty())
    })
}
