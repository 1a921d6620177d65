//! Grids as SVG, and pages of grids, charts and tables as HTML. Knows no file.
//!
//! All markup is written here, through a template that escapes, so text from a file stays text. A page
//! has no script, and loads nothing.

mod booklet;
mod chart;
mod figure;
mod page;
mod text;

pub(crate) use booklet::{MOST_PER_PAGE, booklet};
pub(crate) use chart::{Bar, Chart};
pub use figure::Figure;
pub(crate) use page::{Card, Page};
pub(crate) use text::{counted, excerpt, grouped};
