//! The Python package. It converts, releases the GIL and watches for Ctrl-C, and decides nothing.

mod convert;
mod errors;
mod functions;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _ninefold {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::functions::{
        classes::{canonical, leaks, split},
        explain::explain,
        files::{Batches, inspect, read, write},
        generate::generate,
        rate::rate,
        searches::{expand, neighbours},
        solve::{check, count, solve},
        transform::{minimize, shuffle},
        verify::verify,
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, which takes over the process's signals and may end it.
    #[pyfunction]
    fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| ninefold::cli::main(words))
    }
}
