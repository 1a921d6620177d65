//! Ending cleanly on Ctrl-C or a closed console: no temporary file stays behind.
//!
//! Windows calls a handler on a thread of its own, so it may lock and allocate.

use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Mutex;
use std::{fs, io};

use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::core::BOOL;

use crate::run::lock;

/// As on Unix, where a signal handler can know of only so many files.
pub(in crate::cli) const MOST_OUTPUTS: usize = 32;

static TEMPORARY_FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static UNINTERRUPTED: Mutex<()> = Mutex::new(());

/// While this lives, Ctrl-C removes the file.
pub(in crate::cli) struct Removal(PathBuf);

impl Removal {
    pub fn on_signal(path: &Path) -> Self {
        lock(&TEMPORARY_FILES).push(path.into());
        Self(path.into())
    }
}

impl Drop for Removal {
    fn drop(&mut self) {
        lock(&TEMPORARY_FILES).retain(|path| *path != self.0);
    }
}

/// Windows lets nobody truncate a mapped file, so there is nothing to report.
pub(in crate::cli) struct MappedFile;

impl MappedFile {
    pub fn announce(_name: &str) -> Self {
        Self
    }
}

/// A shell and all that it starts. They end when this is dropped, and get the console's Ctrl-C themselves.
pub(in crate::cli) struct Family(u32);

impl Family {
    /// In `script`, `{}` stands for the `file`.
    pub fn start(
        script: &str,
        file: &Path,
        prepare: impl FnOnce(&mut Command),
    ) -> io::Result<(Self, Child)> {
        let (mut shell, quoted) = (Command::new("cmd"), format!("\"{}\"", file.display()));
        prepare(shell.raw_arg(format!("/S /C \"{}\"", script.replace("{}", &quoted))));
        shell.spawn().map(|child| (Self(child.id()), child))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.0.to_string()]).output();
    }
}

/// Holds back Ctrl-C until `work` is done.
pub(in crate::cli) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _held = lock(&UNINTERRUPTED);
    work()
}

pub(super) fn install_handlers() {
    // SAFETY: `on_event` has the type of a handler, and lives as long as the process.
    unsafe { SetConsoleCtrlHandler(Some(on_event), 1) };
}

extern "system" fn on_event(_event: u32) -> BOOL {
    // Never released, so that nothing is made or committed before the process ends.
    std::mem::forget(lock(&UNINTERRUPTED));
    for path in lock(&TEMPORARY_FILES).iter() {
        // Rust opens files so that they can be removed while they are open.
        let _ = fs::remove_file(path);
    }
    // Not handled, so the system's own handler ends the process.
    0
}
