//! Reading: a text's layout is detected once, and then its parser turns any chunk into records.

mod block;
mod cells;
mod damage;
mod datum;
mod detect;
mod error;
mod extract;
mod field_names;
mod fields;
mod format;
mod json;
mod limits;
mod line;
mod marks;
mod names;
mod numbered;
mod options;
mod parser;
mod pencil;
mod pieces;
mod preamble;
mod record;
mod recover;
mod refuse;
mod remarks;
mod replies;
mod spelling;
mod survey;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod text;
mod walk;
mod xml;

pub(crate) use damage::Damage;
pub(crate) use datum::{Datum, Member, Spans};
pub(crate) use detect::detect;
pub use error::Remedy;
pub(crate) use error::{ParseError, Refusal};
pub use extract::extract_grid;
pub(crate) use field_names::FieldNames;
pub(crate) use fields::Delimiter;
pub use format::Columns;
pub(crate) use format::{Envelope, Format, Header, Schema};
pub(crate) use json::members_of_object;
pub(crate) use limits::RECORD_LIMIT;
pub(crate) use options::Options;
pub use options::{Answers, Column, Layout};
pub(crate) use parser::{Parser, Pass};
pub(crate) use pencil::NO_CANDIDATE;
pub(crate) use record::{Record, Records};
pub(crate) use recover::recover_marks;
pub(crate) use text::Text;
pub(crate) use walk::{Walked, guess_resumption, walk};
#[cfg(feature = "columnar")]
pub(crate) use {
    cells::{parse_grid, parse_with_usual_blanks, read_grid},
    spelling::{number_value, read_cell, settle},
};
