//! Only links `binding`. `Cargo.toml` says why that is a crate of its own.

use binding as _;
