//! The `ninefold` program. It uses only what the library offers to everyone.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main(std::env::args_os()).into()
}
