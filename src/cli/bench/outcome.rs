//! The reports of one run, or saved ones side by side, in each of their formats.

use anyhow::Result;
use clap::ValueEnum;
use queens::bench::Comparison;
use queens::format::Format;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum BenchFormat {
    #[default]
    #[value(alias = "table")]
    Text,
    Csv,
    Json,
    Svg,
    Png,
    #[value(alias = "htm")]
    Html,
}

impl BenchFormat {
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Html)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    /// A run of one engine, whose JSON is an object.
    OneEngine,
    SeveralEngines,
    SavedReports,
}

pub struct Outcome {
    pub reports: Comparison,
    pub source: Source,
}

impl Outcome {
    /// What it is called, when the command says what it wrote.
    pub fn noun(&self, format: BenchFormat) -> &'static str {
        match format {
            BenchFormat::Svg | BenchFormat::Png => "chart",
            BenchFormat::Html => "page",
            _ if self.source == Source::SavedReports => "comparison",
            _ => "report",
        }
    }

    /// A comparison always has its notes. Those of a run may go to standard error instead.
    pub fn text(&self, with_notes: bool) -> String {
        if self.source == Source::SavedReports {
            return self.reports.to_string();
        }
        let reports = self.reports.reports().iter();
        let tables = reports
            .map(|report| if with_notes { format!("{report:#}") } else { report.to_string() });
        tables.collect::<Vec<_>>().join("\n")
    }

    pub fn render(&self, format: BenchFormat, with_notes: bool) -> Result<Vec<u8>> {
        Ok(match format {
            BenchFormat::Text => self.text(with_notes).into_bytes(),
            BenchFormat::Csv => self.reports.csv()?,
            BenchFormat::Json => (self.json()? + "\n").into_bytes(),
            BenchFormat::Svg => self.reports.chart(Format::Svg)?,
            BenchFormat::Png => self.reports.chart(Format::Png)?,
            BenchFormat::Html => self.reports.page()?.into_bytes(),
        })
    }

    fn json(&self) -> serde_json::Result<String> {
        match self.source {
            Source::OneEngine => serde_json::to_string_pretty(&self.reports.reports()[0]),
            _ => serde_json::to_string_pretty(self.reports.reports()),
        }
    }
}
