//! The program, run as a user runs it.

mod audit;
mod bench;
mod carried_text;
mod cases;
#[cfg(feature = "columnar")]
mod cells;
mod climb;
#[cfg(feature = "columnar")]
mod columnar;
mod columns;
mod corpus;
mod data_sets;
mod docs;
#[cfg(unix)]
mod faults;
mod files;
mod folders;
mod grading;
mod harness;
mod hints;
mod inspect;
mod kept_fields;
mod long_records;
mod main_job;
mod marks;
mod names;
#[cfg(unix)]
mod outputs;
mod pictures;
mod players;
mod rewards;
#[cfg(unix)]
mod rivals;
mod sameness;
mod scale;
mod searches;
mod seeds;
mod sizes;
mod spellings;
mod techniques;
mod traces;
mod typed;
