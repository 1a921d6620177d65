//! A scratch folder to run the program in.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, thread};

use tempfile::TempDir;

pub const PUZZLE: &str =
    "....8653.6935..2.4852.4...6..895...2.7..2..4.12.87...59.7........47.56.3.15......";
pub const SOLUTION: &str =
    "741286539693517284852349176438951762579623841126874395967132458284795613315468927";
pub const CLASH: &str =
    "11...............................................................................";
pub const TWO_WAYS: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";

pub struct Folder(TempDir);

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub out: String,
    pub err: String,
    pub status: i32,
}

impl Ran {
    /// The output of a run that ends with `status`.
    #[track_caller]
    pub fn ends(self, status: i32) -> String {
        assert_eq!(self.status, status, "{}", self.err);
        self.out
    }

    /// The same for a run that writes JSON.
    #[track_caller]
    pub fn json(self, status: i32) -> serde_json::Value {
        serde_json::from_str(&self.ends(status)).unwrap()
    }

    #[track_caller]
    pub fn fails_with(self, message: &str) {
        assert!(self.status == 2 && self.err.contains(message), "{}: {}", self.status, self.err);
    }
}

/// Fails instead of hanging. The limit is no measure of speed.
#[cfg(unix)]
pub fn eventually<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = std::sync::mpsc::channel();
    thread::spawn(move || sender.send(work()));
    receiver.recv_timeout(std::time::Duration::from_secs(60)).expect("the program hangs or fails")
}

/// The two ends of a new terminal: the user's, and the program's.
#[cfg(target_os = "linux")]
pub fn terminal() -> [fs::File; 2] {
    use std::os::fd::FromRawFd;
    use std::ptr::null;

    let (mut screen, mut line) = (0, 0);
    let size = libc::winsize { ws_row: 24, ws_col: 120, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: the pointers are to live values, and the descriptors that it makes are new.
    unsafe {
        assert_eq!(
            libc::openpty(&raw mut screen, &raw mut line, std::ptr::null_mut(), null(), &size),
            0
        );
        [screen, line].map(|descriptor| fs::File::from_raw_fd(descriptor))
    }
}

pub fn lines(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

impl Folder {
    /// With a copy of `datasets/`.
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.path("datasets")).unwrap();
        for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("datasets")).unwrap() {
            let file = file.unwrap();
            fs::copy(file.path(), folder.path("datasets").join(file.file_name())).unwrap();
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names of the files, but for `datasets`.
    pub fn names(&self) -> Vec<String> {
        let names = fs::read_dir(self.0.path())
            .unwrap()
            .map(|file| file.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.filter(|name| name != "datasets").collect();
        names.sort();
        names
    }

    /// `arguments` are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.piped(env!("CARGO_BIN_EXE_ninefold"));
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        finish(self.command(arguments), input.as_ref())
    }

    /// Runs a shell script that finds `ninefold` on its path.
    pub fn shell(&self, script: &str) -> Ran {
        let programs = Path::new(env!("CARGO_BIN_EXE_ninefold")).parent().unwrap().to_owned();
        let path = env::join_paths(
            [programs].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())),
        );
        let mut shell = self.piped("sh");
        shell.args(["-c", script]).env("PATH", path.unwrap());
        finish(shell, b"")
    }

    fn piped(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}

fn finish(mut command: Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The program may rightly stop before it has read everything.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        out: text(output.stdout),
        err: text(output.stderr),
        status: output.status.code().unwrap(),
    }
}

/// A file of `tests/cases`.
pub fn case(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)).unwrap()
}

pub fn case_text(name: &str) -> String {
    String::from_utf8(case(name)).unwrap()
}
