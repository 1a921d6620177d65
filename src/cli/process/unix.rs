//! Ending cleanly on a signal: no temporary file or other program stays behind, and SIGBUS becomes a message.

use std::ffi::{CString, c_char, c_int};
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::ptr;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicPtr};

use libc::{SIG_DFL, SIG_IGN, SIGABRT, SIGBUS, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};

/// Strings that a handler may read at any moment. None is ever freed, for that reason.
struct Slots<const N: usize>([AtomicPtr<c_char>; N]);

/// The most temporary files that a signal removes.
pub(in crate::cli) const MOST_OUTPUTS: usize = 32;

static TEMPORARY_FILES: Slots<MOST_OUTPUTS> = Slots::new();
static BUS_ERROR_MESSAGE: Slots<1> = Slots::new();
static FAMILY: AtomicI32 = AtomicI32::new(0);
static IS_DEFERRING: AtomicBool = AtomicBool::new(false);
static DEFERRED: AtomicI32 = AtomicI32::new(0);

impl<const N: usize> Slots<N> {
    const fn new() -> Self {
        Self([const { AtomicPtr::new(ptr::null_mut()) }; N])
    }

    fn claim(&'static self, text: &[u8]) -> Claim {
        let Ok(text) = CString::new(text).map(CString::into_raw) else { return Claim(None) };
        let takes = |slot: &&AtomicPtr<_>| {
            slot.compare_exchange(ptr::null_mut(), text, SeqCst, SeqCst).is_ok()
        };
        Claim(self.0.iter().find(takes))
    }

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
pub(in crate::cli) struct Removal {
    _claim: Claim,
}

impl Removal {
    pub fn on_signal(path: &Path) -> Self {
        Self { _claim: TEMPORARY_FILES.claim(path.as_os_str().as_encoded_bytes()) }
    }
}

/// While this lives, a SIGBUS is reported as a failure to read the file.
pub(in crate::cli) struct MappedFile {
    _claim: Claim,
}

impl MappedFile {
    pub fn announce(name: &str) -> Self {
        let message = format!(
            "ninefold: {name}: the file was truncated while it was being read, or its disk or server failed to read it; --no-mmap tells which\n"
        );
        Self { _claim: BUS_ERROR_MESSAGE.claim(message.as_bytes()) }
    }
}

/// A shell and all that it starts. They end when this is dropped, or when a signal ends the program.
pub(in crate::cli) struct Family(());

impl Family {
    /// There can be one at a time. In `script`, `{}` stands for the `file`.
    pub fn start(
        script: &str,
        file: &Path,
        prepare: impl FnOnce(&mut Command),
    ) -> io::Result<(Self, Child)> {
        let quoted = shlex::try_quote(file.to_str().ok_or(io::ErrorKind::InvalidFilename)?)
            .map_err(io::Error::other)?;
        let mut shell = Command::new("sh");
        prepare(shell.args(["-c", &script.replace("{}", &quoted)]).process_group(0));
        uninterrupted(|| {
            let child = shell.spawn()?;
            FAMILY.store(child.id().cast_signed(), SeqCst);
            Ok((Self(()), child))
        })
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        end_family();
    }
}

fn end_family() {
    if let group @ 1.. = FAMILY.swap(0, SeqCst) {
        // SAFETY: the call touches no memory, and is async-signal-safe.
        unsafe { libc::kill(-group, libc::SIGKILL) };
    }
}

/// Holds back any signal to end the program until `work` is done.
pub(in crate::cli) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    IS_DEFERRING.store(true, SeqCst);
    let result = work();
    IS_DEFERRING.store(false, SeqCst);
    match DEFERRED.load(SeqCst) {
        0 => result,
        signal => end_program(signal),
    }
}

pub(super) fn install_handlers() {
    let handler: extern "C" fn(c_int) = on_signal;
    // SAFETY: `on_signal` has the type of a handler, and is safe to run as one.
    unsafe {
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

extern "C" fn on_signal(signal: c_int) {
    // Noted first, so that `uninterrupted` cannot end between the test and the note.
    DEFERRED.store(signal, SeqCst);
    if matches!(signal, SIGABRT | SIGBUS) || !IS_DEFERRING.load(SeqCst) {
        end_program(signal);
    }
}

fn end_program(signal: c_int) -> ! {
    static IS_REPORTED: AtomicBool = AtomicBool::new(false);

    end_family();
    // SAFETY: every function called is async-signal-safe, every string is a C string that is never
    // freed, and the set is initialised by `sigemptyset`.
    unsafe {
        for path in TEMPORARY_FILES.strings() {
            libc::unlink(path);
        }
        if let Some(message) = BUS_ERROR_MESSAGE.strings().next().filter(|_| signal == SIGBUS) {
            // Several workers can fault at once. The first speaks, and ends them all.
            while IS_REPORTED.swap(true, SeqCst) {
                libc::pause();
            }
            libc::write(libc::STDERR_FILENO, message.cast(), libc::strlen(message));
            libc::_exit(2);
        }
        // Dying of the signal itself lets a shell stop the script that ran us.
        let mut set = std::mem::zeroed();
        libc::sigemptyset(&raw mut set);
        libc::sigaddset(&raw mut set, signal);
        libc::signal(signal, SIG_DFL);
        libc::pthread_sigmask(libc::SIG_UNBLOCK, &raw const set, ptr::null_mut());
        libc::raise(signal);
        // The kernel drops that signal for a container's first process.
        libc::_exit(128 + signal)
    }
}
