//! `--html`, by which a command writes a page.

use std::path::Path;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::output::Destination;
use crate::io::format_in_name;

#[derive(clap::Args, Clone, Copy)]
pub(super) struct PageOption {
    /// Write a page for a browser, which has all that it needs in itself
    #[arg(long)]
    pub html: bool,
}

/// Whether `-o` names a file of this format.
pub(super) fn is_named(context: &Context, endings: &[&str]) -> bool {
    let ending = context.options.outputs.first().and_then(|path| format_in_name(path));
    ending.is_some_and(|own| endings.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

impl PageOption {
    /// For the commands whose `-o` asks for a page by its name alone.
    pub fn is_wanted(self, context: &Context) -> bool {
        self.html || is_named(context, &["html", "htm"])
    }

    /// Where a report's page goes, if it has one, and the context for its text. A page that goes to a file
    /// leaves standard output to the text.
    pub fn divert(self, context: &Context) -> Result<(Option<Destination<'static>>, Context)> {
        let mut rest = context.clone();
        if !self.is_wanted(context) {
            return Ok((None, rest));
        }
        rest.options.outputs.clear();
        rest.options.quiet |= context.results_path() == Some(Path::new("-"));
        Ok((Some(Destination::for_markup(context.results_path())?), rest))
    }
}
