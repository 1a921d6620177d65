//! The searches that make corpora.
