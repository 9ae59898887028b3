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
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(1..=32))]
    task_depth: Option<u8>,
}

impl TaskDepth {
    /// The depth. Fails if it is given, and none of `engines` would heed it.
    pub fn for_engines(&self, engines: &[Engine]) -> Result<usize> {
        if self.task_depth.is_some() && !engines.contains(&Engine::Recursive) {
            bail!("--task-depth goes only with --engine recursive");
        }
        Ok(self.task_depth.unwrap_or(1).into())
    }
}
