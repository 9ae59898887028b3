//! The files that one benchmark fills: those of `--output`, and that of `--timeline`.

use super::outcome::{BenchFormat, Outcome};
use crate::cli::common::Common;
use crate::cli::formats::requested_for;
use crate::cli::messages::say;
use crate::cli::output::{Output, SMALL_RESULT, is_closed_pipe};
use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use queens::format::{Format, counted};
use std::path::Path;

#[derive(Clone, Copy, ValueEnum)]
enum TimelineFormat {
    Svg,
    Png,
    Csv,
}

#[derive(Clone, Copy)]
enum Content {
    Report(BenchFormat),
    Timeline(Format),
}

pub struct Outputs {
    all: Vec<(Output, Content)>,
    /// The format of the report that goes to standard output, if one does.
    pub on_stdout: Option<BenchFormat>,
    quiet: bool,
}

impl Outputs {
    /// Opens every file now, so that whatever is wrong with one shows before any work.
    pub fn open(
        common: &Common,
        format: Option<BenchFormat>,
        timeline: Option<&Path>,
        inputs: &[&Path],
    ) -> Result<Self> {
        let mut names: Vec<&Path> = common.outputs.iter().map(AsRef::as_ref).collect();
        if names.is_empty() {
            names.push("-".as_ref());
        }
        if names.len() > 1 && format.is_some() {
            bail!(
                "--format goes with only one --output; let the extension of each pick its format"
            );
        }
        let mut outputs = Self { all: Vec::new(), on_stdout: None, quiet: common.quiet };
        let mut taken = inputs.to_vec();
        for name in names {
            let format = requested_for(format, Some(name))?.unwrap_or_default();
            let output = common.open(Some(name), &taken)?;
            if format == BenchFormat::Png {
                output.refuse_terminal()?;
            }
            outputs.all.push((output, Content::Report(format)));
            if name == "-" {
                outputs.on_stdout = Some(format);
            } else {
                taken.push(name);
            }
        }
        if let Some(name) = timeline {
            let content = Content::Timeline(timeline_format(name)?);
            let output = common.open(Some(name), &taken).context("--timeline")?;
            outputs.all.push((output, content));
        }
        Ok(outputs)
    }

    pub fn has_a_chart(&self) -> bool {
        self.all
            .iter()
            .any(|(_, content)| matches!(content, Content::Report(format) if format.is_drawn()))
    }

    /// Writes each file, even if an earlier one fails. Where all are files, standard error gets the table.
    pub fn write(self, outcome: &Outcome) -> Result<()> {
        if self.on_stdout.is_none() && !self.quiet {
            outcome.text(false).lines().for_each(say);
        }
        let written =
            self.all.into_iter().map(|(output, content)| write_one(output, content, outcome));
        let mut failures: Vec<_> = written.filter_map(Result::err).collect();
        // A reader that has gone is no failure, and must not hide one.
        failures.sort_by_key(is_closed_pipe);
        failures.into_iter().next().map_or(Ok(()), Err)
    }
}

fn timeline_format(name: &Path) -> Result<Format> {
    match requested_for(None, Some(name)) {
        Ok(Some(TimelineFormat::Svg)) => Ok(Format::Svg),
        Ok(Some(TimelineFormat::Png)) => Ok(Format::Png),
        Ok(Some(TimelineFormat::Csv)) => Ok(Format::Csv),
        _ => bail!("--timeline takes a file whose name ends in .svg, .png or .csv"),
    }
}

fn write_one(mut output: Output, content: Content, outcome: &Outcome) -> Result<()> {
    let (bytes, noun) = match content {
        Content::Report(format) => {
            (outcome.render(format, output.is_file())?, outcome.noun(format))
        }
        Content::Timeline(format) => (outcome.reports.timeline(format)?, "timeline"),
    };
    let is_data = matches!(content, Content::Report(format) if !format.is_drawn());
    if !is_data || bytes.len() > SMALL_RESULT {
        output.set_stand_in(outcome.text(true));
    }
    output.write_whole(&bytes, &counted(1, noun))
}
