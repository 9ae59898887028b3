//! The flags that every command takes.

use super::messages::say;
use super::output::Output;
use super::progress::{Meter, When};
use super::signals;
use anyhow::{Context, Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queens::{Options, Progress, Simd};
use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::str::FromStr;

const MAX_THREADS: usize = 4096;
/// Idle rayon threads all poll each other, so thousands on a few cores are very slow to start.
const MOST_THREADS_BEYOND_CORES: usize = 512;

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Write to FILE, whole or not at all; its extension picks the format
    #[arg(id = "output", short, long, global = true, value_name = "FILE")]
    pub outputs: Vec<PathBuf>,
    /// Threads, 1 to 4096 [default: RAYON_NUM_THREADS, else all cores]
    #[arg(short = 'j', long, global = true, value_name = "T", value_parser = parse_threads)]
    pub threads: Option<usize>,
    /// Print no notes and no progress
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// The most memory for tables and for solutions that are held, such as 512M
    /// [default: 4G, or less under a limit on the process or its cgroup]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_memory)]
    pub memory: Option<u64>,
    /// When to show a bar; auto is on a terminal after a moment, and the flag alone is always
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    #[arg(num_args = 0..=1, default_missing_value = "always")]
    pub progress: When,
    /// The instruction set; auto is the fastest that the processor has
    #[arg(long, global = true, value_name = "SET", default_value = "auto")]
    #[arg(value_parser = one_of(&[Simd::Auto, Simd::Avx512, Simd::Avx2, Simd::Neon, Simd::Scalar]))]
    simd: Simd,
    #[arg(skip)]
    has_threads: Cell<bool>,
}

impl Common {
    /// Refuses contradictions, and takes charge of signals.
    pub fn start(&self) -> Result<()> {
        if self.quiet && self.progress == When::Always {
            bail!("--quiet and --progress always contradict each other; drop one");
        }
        self.simd.resolve()?;
        signals::watch()
    }

    /// The library's settings, with a fresh progress handle.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.simd = self.simd;
        options.memory = self.memory.unwrap_or(options.memory);
        options
    }

    pub fn thread_count(&self) -> Result<usize> {
        let variable = std::env::var("RAYON_NUM_THREADS").unwrap_or_default();
        match (self.threads, variable.trim()) {
            (Some(threads), _) => Ok(threads),
            (None, "" | "0") => Ok(cores()),
            (None, text) => parse_threads(text).context("RAYON_NUM_THREADS"),
        }
    }

    /// Starts rayon's global pool, which would panic on failure if it were left to start itself.
    pub fn start_threads(&self) -> Result<()> {
        if self.has_threads.replace(true) {
            return Ok(());
        }
        let mut threads = self.thread_count()?;
        if threads > MOST_THREADS_BEYOND_CORES && threads > cores() {
            let asked = std::mem::replace(&mut threads, cores().max(MOST_THREADS_BEYOND_CORES));
            self.note(format_args!("{asked} threads are more than the cores; using {threads}"));
        }
        let built = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        built.map_err(|cause| {
            anyhow!("cannot start {threads} threads: {cause}; ask for fewer with --threads")
        })
    }

    /// The name that `--output` gives, in a command that takes only one.
    pub fn output(&self) -> Option<&Path> {
        self.outputs.first().map(PathBuf::as_path)
    }

    /// Opens the destination, which must be none of the files that the command reads.
    pub fn open_output<'a>(&self, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Output> {
        self.open(self.output(), &Vec::from_iter(inputs))
    }

    /// Opens the file of this `name`. With none, or with `-`, it is standard output.
    pub fn open(&self, name: Option<&Path>, inputs: &[&Path]) -> Result<Output> {
        let file = name.filter(|&name| name != "-");
        let mut output = Output::open(file, inputs)?;
        let is_watched = self.progress == When::Always || io::stderr().is_terminal();
        output.announces = file.is_some() && is_watched && !self.quiet;
        if output.is_compressed() {
            self.start_threads()?;
        }
        Ok(output)
    }

    /// Shows `progress` until the result is finished or dropped.
    pub fn meter(&self, label: String, progress: &Progress) -> Meter {
        Meter::start(if self.quiet { When::Never } else { self.progress }, label, progress)
    }

    pub fn note(&self, message: impl std::fmt::Display) {
        if !self.quiet {
            say(format_args!("note: {message}"));
        }
    }
}

/// Parses one of the library's `choices`, and lists them in the help and the completions.
pub fn one_of<T>(choices: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: Copy + ToString + FromStr<Err = queens::Error> + Send + Sync,
{
    PossibleValuesParser::new(choices.iter().map(T::to_string)).try_map(|name| name.parse())
}

/// The cores that this process may use.
fn cores() -> usize {
    queens::system::cores().min(MAX_THREADS)
}

/// The size of a board that is searched exhaustively.
pub fn parse_size(text: &str) -> Result<usize> {
    refuse_range(text)?;
    text.parse().ok().filter(|size| (1..=32).contains(size)).context("N must be from 1 to 32")
}

/// The two ends of `A..B`, `A..=B` or `A-B`. A hyphen at the start is a minus sign.
pub fn split_range(text: &str) -> Option<(&str, &str)> {
    let with_dots = text.split_once("..=").or(text.split_once(".."));
    with_dots.or(text.split_once('-').filter(|(first, _)| !first.is_empty()))
}

pub fn refuse_range(size: &str) -> Result<()> {
    if split_range(size).is_some() {
        bail!("this command takes one size; only `queens count` takes a range");
    }
    Ok(())
}

pub fn parse_threads(text: &str) -> Result<usize> {
    let threads = text.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| anyhow!("threads must be from 1 to {MAX_THREADS}, not {text}"))
}

/// Units are powers of 1,024 however they are spelt, as in Slurm's `--mem`.
fn parse_memory(text: &str) -> Result<u64> {
    let lower = text.trim().to_ascii_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let prefix = unit.strip_suffix("ib").or(unit.strip_suffix('b')).unwrap_or(unit);
    let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix);
    match (number.trim().parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => {
            Ok((number * 1024f64.powi(power as i32)) as u64)
        }
        _ => bail!("give a size above zero, such as 512M or 4G"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_sizes() {
        for (text, bytes) in [("100", 100), ("2k", 2048), ("1.5 GiB", 3 << 29), ("4MB", 4 << 20)] {
            assert_eq!(parse_memory(text).unwrap(), bytes);
        }
        for text in ["", "0", "-1G", "G", "4X", "nan", "inf", "1e9"] {
            assert!(parse_memory(text).is_err(), "{text}");
        }
    }
}
