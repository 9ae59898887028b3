//! Finding one of a few choices by the name that it prints.

use crate::{Error, Result};
use std::fmt::Display;

/// The choice that prints as `name`. `kind` is what they all are, such as "an engine".
pub(crate) fn find<T: Copy + Display>(name: &str, kind: &str, choices: &[T]) -> Result<T> {
    let names: Vec<_> = choices.iter().map(T::to_string).collect();
    match names.iter().position(|known| known == name) {
        Some(index) => Ok(choices[index]),
        None => {
            Err(Error::Invalid(format!("{name:?} is not {kind}: give one of {}", names.join(", "))))
        }
    }
}
