//! What `-o` and `--report` do to the files, descriptors and folders that they name.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::harness::*;

const NOBODY: u32 = 65534;

fn is_root() -> bool {
    // SAFETY: the call has no conditions.
    unsafe { libc::geteuid() == 0 }
}

fn set_mode(folder: &Folder, name: &str, mode: u32) {
    fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
}

/// Solves a puzzle into `output`, as a user whom permissions bind. Gives the status.
fn solve_unprivileged(folder: &Folder, output: &str) -> Option<i32> {
    // The build folder may be closed to that user. A child makes the copy, so that no other
    // test's child inherits it open for writing.
    folder.shell("cp -n \"$(command -v ninefold)\" . ; chmod 755 . ninefold").ends(0);
    let mut command = Command::new(folder.path("ninefold"));
    if is_root() {
        command.uid(NOBODY).gid(NOBODY);
    }
    command.args(["solve", PUZZLE, "-o"]).arg(folder.path(output)).output().unwrap().status.code()
}

#[test]
fn a_path_that_names_a_descriptor_is_written_through_it() {
    let folder = Folder::new();
    symlink("/dev/fd/3", folder.path("link")).unwrap();
    let mut redirects =
        vec!["/dev/stderr 2", "/dev/stdout 1", "/dev/fd/3 3", "//dev/./fd/7 7", "link 3"];
    if cfg!(target_os = "linux") {
        redirects.extend(["/proc/self/fd/4 4", "/proc/thread-self/fd/4 4"]);
    }
    for redirect in redirects {
        folder.write("log", "old\n");
        folder.shell(&format!("ninefold solve {PUZZLE} -o {redirect}>>log")).ends(0);
        assert_eq!(folder.read("log"), lines(&["old", SOLUTION]), "{redirect}");
    }
    // Through the descriptor itself, so from where it stands.
    folder
        .shell(&format!(
            "{{ echo a >&3; ninefold solve {PUZZLE} -o /dev/fd/3; echo z >&3; }} 3>log"
        ))
        .ends(0);
    assert_eq!(folder.read("log"), lines(&["a", SOLUTION, "z"]));
    folder.shell(&format!("ninefold solve {PUZZLE} -o /dev/fd/9 9>&-")).fails_with("/dev/fd/9");
}

#[test]
fn two_outputs_never_share_a_stream() {
    let folder = Folder::new();
    for options in
        ["--report -", "--report /dev/stdout", "-o - --report -", "-o out --report - >out"]
    {
        folder.shell(&format!("ninefold solve {PUZZLE} {options}")).fails_with("same file");
    }
    // A descriptor that the caller left closed may be one of the program's own.
    for number in 3..8 {
        let script =
            format!("ninefold solve {PUZZLE} -o new --report /dev/fd/{number} {number}>&-");
        assert_eq!(folder.shell(&script).status, 2, "{number}");
    }
    for options in ["-q", "-o out", "-o /dev/null"] {
        assert!(
            folder
                .run(&format!("solve {PUZZLE} {options} --report -"))
                .ends(0)
                .ends_with("1         valid\n")
        );
    }
    folder.run(&format!("solve {PUZZLE} -o /dev/null --report /dev/null")).ends(0);
}

#[test]
fn a_name_that_can_only_be_a_folder_makes_no_file() {
    let folder = Folder::new();
    for name in ["new/", "new/.", "datasets", "datasets/"] {
        assert_eq!(folder.run(&format!("solve {PUZZLE} -o {name}")).status, 2, "{name}");
    }
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_replaced_file_keeps_its_owner_and_loses_its_set_id_bits() {
    let folder = Folder::new();
    folder.write("out", "old");
    if is_root() {
        chown(folder.path("out"), Some(NOBODY), Some(NOBODY - 1)).unwrap();
    }
    set_mode(&folder, "out", 0o6750);
    let before = folder.path("out").metadata().unwrap();
    folder.run(&format!("solve {PUZZLE} -o out")).ends(0);
    let after = folder.path("out").metadata().unwrap();
    assert_eq!(
        (after.uid(), after.gid(), after.mode() & 0o7777),
        (before.uid(), before.gid(), 0o750)
    );
    assert_eq!(folder.read("out"), lines(&[SOLUTION]));
}

#[test]
fn a_writable_file_is_replaced_whoever_owns_it_and_its_folder() {
    for (folder_mode, old) in
        [(0o555, "old".repeat(99)), (0o555, "old".into()), (0o777, "old".into())]
    {
        let folder = Folder::new();
        fs::create_dir(folder.path("in")).unwrap();
        folder.write("in/out", old);
        folder.write("in/locked", "old");
        for (name, mode) in [("in/out", 0o666), ("in/locked", 0o444), ("in", folder_mode)] {
            set_mode(&folder, name, mode);
        }
        let owner = folder.path("in/out").metadata().unwrap().uid();
        assert_eq!(
            ["in/out", "in/locked"].map(|name| solve_unprivileged(&folder, name)),
            [Some(0), Some(2)]
        );
        assert_eq!(
            [folder.read("in/out"), folder.read("in/locked")],
            [lines(&[SOLUTION]), "old".into()]
        );
        assert_eq!(folder.path("in/out").metadata().unwrap().uid(), owner);
        assert_eq!(fs::read_dir(folder.path("in")).unwrap().count(), 2);
        set_mode(&folder, "in", 0o755);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a system that lets users make process namespaces; CI runs it"]
fn a_containers_first_process_ends_on_a_signal() {
    const UNSHARE: &str = "unshare --map-root-user --pid --fork";
    let folder = Folder::new();
    folder.shell(&format!("{UNSHARE} true")).ends(0);
    let script = format!(
        "yes {PUZZLE} | {UNSHARE} ninefold count -o out & first=$!
         until ls -a | grep -q ninefold; do sleep 0.05; done
         kill -TERM $(cat /proc/$first/task/$first/children || pgrep -P $first); wait $first"
    );
    let (status, names) = eventually(move || (folder.shell(&script).status, folder.names()));
    assert_eq!((status, names), (143, vec![]));
}

/// The larger output is written only at its end, after the smaller one is complete.
#[test]
fn several_outputs_are_replaced_together_or_not_at_all() {
    let folder = Folder::new();
    folder.run("generate -n 3000 -o in").ends(0);
    for (job, names) in [
        ("split in --fractions .01,.99 -o a -o b.gz", ["a", "b.gz"]),
        ("split in --fractions .99,.01 -o b.gz -o a", ["a", "b.gz"]),
        ("solve in -o b.gz --report a.gz", ["a.gz", "b.gz"]),
    ] {
        names.iter().for_each(|name| folder.write(name, "old"));
        let before = folder.names();
        folder.shell(&format!("ulimit -f 40; ninefold {job}")).fails_with("b.gz");
        assert_eq!(
            (names.map(|name| folder.read(name)), folder.names()),
            (["old"; 2].map(String::from), before)
        );
    }
}
