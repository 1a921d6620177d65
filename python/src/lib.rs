//! The Python package. It converts, releases the GIL and watches for Ctrl-C, and decides nothing.

mod convert;
mod errors;
mod functions;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _ninefold {
    use std::ffi::OsString;

    use ninefold::jobs::Choice;
    use ninefold::{SearchEvent, Technique};
    use pyo3::prelude::*;
    use pyo3::types::PyTuple;

    #[pymodule_export]
    use crate::functions::{
        audit::audit,
        classes::{canonical, leaks, split},
        draw::draw,
        explain::{explain, hint},
        files::{Batches, inspect, read},
        generate::generate,
        rate::rate,
        searches::{expand, neighbours},
        solve::{check, count, solve},
        transform::{minimize, shuffle},
        verify::verify,
        write::{convert, write},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// Adds the words for the numbers in traces, which count from 1.
    #[pymodule_init]
    fn add_words(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let words = |zero, all: Vec<_>| PyTuple::new(module.py(), [vec![zero], all].concat());
        module
            .add("TECHNIQUES", words("given", Technique::values().map(Choice::word).collect())?)?;
        module.add("SEARCH_EVENTS", words("", SearchEvent::values().map(Choice::word).collect())?)
    }

    /// What the command takes a column of this name to hold, if the name tells.
    #[pyfunction]
    fn role_of_column(name: &str) -> Option<&'static str> {
        ninefold::io::role_of_column(name)
    }

    /// Runs the command, which takes over the process's signals and may end it.
    #[pyfunction]
    fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
        py.detach(|| ninefold::cli::main(words))
    }
}
