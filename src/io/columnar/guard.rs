//! Decoders that panic on some damaged files, made to fail instead.

use std::cell::Cell;
use std::io::{self, ErrorKind};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn damaged(cause: impl ToString) -> io::Error {
    let cause =
        format!("the file is damaged, cut short or of a kind not read: {}", cause.to_string());
    io::Error::new(ErrorKind::InvalidData, cause)
}

/// Runs `decode`, and turns its panic into an error. Only such a panic is kept from the hook.
pub(super) fn guarded<T>(decode: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let outer = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                outer(info);
            }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_GUARDED.set(was_guarded);
    result.unwrap_or_else(|cause| {
        let owned = cause.downcast_ref::<String>().map(String::as_str);
        Err(damaged(owned.or(cause.downcast_ref().copied()).unwrap_or("its decoder gave up")))
    })
}
