//! Whether a collection is sound, in one pass.

mod auditor;
mod facts;
mod finding;
mod grades;
mod labels;
mod page;
mod repeats;
mod report;
mod source;
mod tally;

pub use auditor::{Audit, Findings};
pub use finding::{Fault, Finding};
pub use grades::Sample;
pub use report::AuditReport;
pub use source::{Entry, Part, Source};
