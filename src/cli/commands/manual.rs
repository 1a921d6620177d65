//! `ninefold completions` and `ninefold man`

use anyhow::Result;
use clap_mangen::Man;

use crate::cli::context::Context;
use crate::cli::output::write_text;
use crate::cli::run::Status;

/// Write the completion script for a shell
#[derive(clap::Args)]
pub(in crate::cli) struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, context: &Context) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut (context.program)(), "ninefold", &mut script);
        write_text(context.results_path(), &script).map(|()| Status::Passed)
    }
}

/// Write the man page
#[derive(clap::Args)]
pub(in crate::cli) struct ManPage {}

impl ManPage {
    /// One page, with a section for each command, so that there is one file to install.
    pub fn run(self, context: &Context) -> Result<Status> {
        let program = (context.program)();
        let man = Man::new(program.clone()).source(concat!("ninefold ", env!("CARGO_PKG_VERSION")));
        let mut page = Vec::new();
        man.render_title(&mut page)?;
        man.render_name_section(&mut page)?;
        man.render_synopsis_section(&mut page)?;
        man.render_description_section(&mut page)?;
        man.render_options_section(&mut page)?;
        for command in program.get_subcommands().filter(|command| command.get_name() != "help") {
            let mut section = Vec::new();
            // The common options have been listed once already.
            let is_common =
                |option: &clap::Arg| option.is_global_set() || option.get_id() == "help";
            let man =
                Man::new(command.clone().mut_args(|option| {
                    if is_common(&option) { option.hide(true) } else { option }
                }));
            man.render_description_section(&mut section)?;
            man.render_options_section(&mut section)?;
            let title = format!(".SH \"NINEFOLD {}\"", command.get_name().to_uppercase());
            let section = String::from_utf8(section)?
                .replace(".SH ", ".SS ")
                .replace(".SS DESCRIPTION", &title);
            page.extend_from_slice(section.as_bytes());
        }
        write_text(context.results_path(), &page).map(|()| Status::Passed)
    }
}
