//! The flags that choose an engine.

use super::common::one_of;
use anyhow::{Result, bail};
use clap::builder::TypedValueParser;
use queens::Engine;

pub fn for_counts() -> impl TypedValueParser<Value = Engine> {
    one_of(&[Engine::Auto, Engine::Recursive, Engine::Backtrack, Engine::Split, Engine::Bundle])
}

pub fn for_lists() -> impl TypedValueParser<Value = Engine> {
    one_of(&[Engine::Auto, Engine::Recursive, Engine::Backtrack])
}

#[derive(clap::Args)]
pub struct TaskDepth {
    /// With --engine recursive, make a task of each placement of the first K columns [default: 1]
    #[arg(long, value_name = "K", value_parser = depth())]
    task_depth: Option<u8>,
}

impl TaskDepth {
    /// The depth. Fails if it is given, and none of `engines` would heed it.
    pub fn for_engines(&self, engines: &[Engine]) -> Result<usize> {
        Ok(depths_for(engines, self.task_depth.as_slice())?[0])
    }
}

pub fn depth() -> impl TypedValueParser<Value = u8> {
    clap::value_parser!(u8).range(1..=32)
}

/// The depths that are `given`, or else 1. Fails if none of `engines` would heed those.
pub fn depths_for(engines: &[Engine], given: &[u8]) -> Result<Vec<usize>> {
    if given.is_empty() {
        return Ok(vec![1]);
    }
    if !engines.contains(&Engine::Recursive) {
        bail!("--task-depth goes only with --engine recursive");
    }
    Ok(given.iter().map(|&depth| depth.into()).collect())
}
