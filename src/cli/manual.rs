//! `inarow completions` and `inarow man`, both generated from the definition of the command line.

use std::path::Path;

use clap::CommandFactory;

use super::command::Cli;
use super::output::{failed, print};
use crate::ui::text::Lang;

pub fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics if it cannot write, so it writes to a buffer.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "inarow", &mut script);
    print(String::from_utf8_lossy(&script).trim_end())
}

pub fn man(folder: Option<&Path>, lang: Lang) -> anyhow::Result<()> {
    // Leave out the `help` command, which has no page of its own.
    let definition = Cli::command().disable_help_subcommand(true);
    if let Some(folder) = folder {
        return std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(definition, folder))
            .map_err(|error| failed(folder, &error, lang));
    }
    let mut page = Vec::new();
    clap_mangen::Man::new(definition).render(&mut page)?;
    print(String::from_utf8_lossy(&page).trim_end())
}
