//! `queens generate`.

use super::common::Common;
use super::exit::Exit;
use super::formats::refuse_typed_extension;
use anyhow::Result;
use clap::ValueEnum;
use clap_complete::Shell;
use clap_mangen::Man;
use std::io::Write;

/// Write shell completions or the manual page
///
/// The completions are for bash, elvish, fish, powershell or zsh.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  queens generate bash -o queens.bash
  queens generate man -o queens.1")]
pub struct Generate {
    /// A shell, or man
    #[arg(value_name = "SHELL|man")]
    #[arg(value_parser = ["bash", "elvish", "fish", "powershell", "zsh", "man"])]
    what: String,
}

impl Generate {
    pub fn run(self, mut command: clap::Command, common: &Common) -> Result<Exit> {
        common.output().map(refuse_typed_extension).transpose()?;
        let output = common.open_output([])?;
        // The generators panic when a write fails, so they get a buffer.
        let mut text = Vec::new();
        match Shell::from_str(&self.what, false) {
            Ok(shell) => clap_complete::generate(shell, &mut command, "queens", &mut text),
            Err(_) => manual(&command, &mut text)?,
        }
        output.write_whole(&text, if self.what == "man" { "1 manual page" } else { "1 script" })?;
        Ok(Exit::Done)
    }
}

/// One page for the whole program, with a section for each command.
fn manual(command: &clap::Command, text: &mut Vec<u8>) -> Result<()> {
    let page = Man::new(command.clone());
    page.render_title(text)?;
    page.render_name_section(text)?;
    page.render_synopsis_section(text)?;
    page.render_options_section(text)?;
    for command in command.get_subcommands() {
        let name = command.get_name();
        let page = Man::new(command.clone().bin_name(format!("queens {name}")));
        let mut section = Vec::new();
        page.render_description_section(&mut section)?;
        page.render_synopsis_section(&mut section)?;
        page.render_options_section(&mut section)?;
        if command.get_after_help().is_some() {
            page.render_extra_section(&mut section)?;
            writeln!(section, ".fi")?;
        }
        // Between .nf and .fi, each example keeps a line to itself.
        let section = String::from_utf8(section)?.replace(".SH EXTRA\n", ".PP\n.nf\n");
        writeln!(text, ".SH \"QUEENS {}\"", name.to_uppercase())?;
        text.extend(section.replace(".SH ", ".SS ").bytes());
    }
    Ok(())
}
