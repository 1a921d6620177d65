//! Ending cleanly on a signal: no temporary file stays behind, and SIGBUS becomes a message.

use std::ffi::{CString, c_char};
use std::path::Path;
use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::SeqCst;

/// Strings that a handler may read at any moment. None is ever freed, for that reason.
struct Slots([AtomicPtr<c_char>; 2]);

/// The output and the report.
static TEMPORARY_FILES: Slots = Slots::new();
/// The message for each mapped input: puzzles and answers.
static TRUNCATION_MESSAGES: Slots = Slots::new();

impl Slots {
    const fn new() -> Self {
        Self([const { AtomicPtr::new(ptr::null_mut()) }; 2])
    }

    fn claim(&'static self, text: &[u8]) -> Claim {
        let Ok(text) = CString::new(text).map(CString::into_raw) else { return Claim(None) };
        Claim(
            self.0
                .iter()
                .find(|slot| slot.compare_exchange(ptr::null_mut(), text, SeqCst, SeqCst).is_ok()),
        )
    }

    #[cfg(unix)]
    fn strings(&self) -> impl Iterator<Item = *mut c_char> {
        self.0.iter().map(|slot| slot.load(SeqCst)).filter(|text| !text.is_null())
    }
}

struct Claim(Option<&'static AtomicPtr<c_char>>);

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some(slot) = self.0 {
            slot.store(ptr::null_mut(), SeqCst);
        }
    }
}

/// While this lives, a fatal signal removes the file.
pub(super) struct TemporaryFile {
    _claim: Claim,
}

impl TemporaryFile {
    pub fn announce(path: &Path) -> Self {
        Self { _claim: TEMPORARY_FILES.claim(path.as_os_str().as_encoded_bytes()) }
    }
}

/// While this lives, a SIGBUS is reported as the truncation of the file.
pub(super) struct MappedFile {
    _claim: Claim,
}

impl MappedFile {
    pub fn announce(name: &str) -> Self {
        let message = format!("ninefold: {name}: the file was truncated while it was being read\n");
        Self { _claim: TRUNCATION_MESSAGES.claim(message.as_bytes()) }
    }
}

pub(crate) fn install_signal_handlers() {
    #[cfg(unix)]
    // SAFETY: `end_run` has the type of a handler, and is safe to run as one.
    unsafe {
        use libc::{SIG_IGN, SIGABRT, SIGBUS, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};

        let handler: extern "C" fn(libc::c_int) = end_run;
        for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGXCPU, SIGBUS] {
            // What `nohup` or a shell's `&` chose to ignore stays ignored.
            if libc::signal(signal, handler as libc::sighandler_t) == SIG_IGN {
                libc::signal(signal, SIG_IGN);
            }
        }
        // Past a limit on file size, the write then fails like any other.
        libc::signal(SIGXFSZ, SIG_IGN);
    }
}

#[cfg(unix)]
extern "C" fn end_run(signal: libc::c_int) {
    static REPORTED: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);

    // SAFETY: every function called is async-signal-safe, and every pointer is to a C string
    // that is never freed.
    unsafe {
        for path in TEMPORARY_FILES.strings() {
            libc::unlink(path);
        }
        if signal == libc::SIGBUS && TRUNCATION_MESSAGES.strings().next().is_some() {
            // Several workers can fault at once. The first speaks, and ends them all.
            while REPORTED.swap(true, SeqCst) {
                libc::pause();
            }
            for message in TRUNCATION_MESSAGES.strings() {
                libc::write(libc::STDERR_FILENO, message.cast(), libc::strlen(message));
            }
            libc::_exit(2);
        }
        // Dying of the signal itself lets a shell stop the script that ran us.
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
    }
}
