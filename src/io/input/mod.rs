//! Reading: a source is dealt out in chunks, and each chunk becomes a batch of records.

mod answers;
mod batching;
mod codec;
mod decode;
mod folder;
mod inspection;
mod members;
mod options;
mod pace;
mod reader;
mod source;
mod stitch;
mod table;
mod view;

pub use answers::AnswerList;
pub(super) use batching::{Batching, Dealer, Job, Scratch};
pub use folder::InputFile;
pub use inspection::Inspection;
pub use options::ReadOptions;
pub use reader::{Reader, text_length};
