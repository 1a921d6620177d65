//! Reading: a text's layout is detected once, and then its parser turns any chunk into records.

mod block;
mod cells;
mod damage;
mod detect;
mod fields;
mod format;
mod json;
mod limits;
mod line;
mod names;
mod numbered;
mod options;
mod parser;
mod pieces;
mod preamble;
mod record;
mod refuse;
mod remarks;
mod spelling;
mod stop;
mod survey;
#[cfg(test)]
mod tests;
mod text;
mod walk;
mod xml;

pub(crate) use damage::Damage;
pub(crate) use detect::detect;
pub(crate) use fields::Delimiter;
pub use format::Columns;
pub(crate) use format::{Envelope, Format, Header, Schema};
pub(crate) use limits::RECORD_LIMIT;
pub(crate) use options::Options;
pub use options::{Answers, Column, Layout};
pub(crate) use parser::{Parser, Pass};
pub(crate) use record::{Record, Records};
pub use stop::Remedy;
pub(crate) use stop::{Refusal, Stop};
pub(crate) use text::Text;
pub(crate) use walk::{Walked, guess_resumption, walk};
