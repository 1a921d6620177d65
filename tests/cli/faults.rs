//! Pipes, signals, full disks and files that change: nothing is lost, and nothing is left behind.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::thread;
use std::time::Duration;

use crate::harness::*;

#[test]
fn a_co_process_answers_each_line_before_the_next() {
    for threads in [1, 2] {
        let folder = Folder::new();
        let mut child = folder.command(&format!("count -j {threads}")).spawn().unwrap();
        let status = eventually(move || {
            let (mut input, mut output) =
                (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
            // The burst moves the run onto the pool.
            for (puzzle, copies, answer) in
                [(PUZZLE, 1, "1"), (TWO_WAYS, 200, "2"), ("12", 1, "malformed"), (CLASH, 1, "0")]
            {
                input.write_all(lines(&[puzzle]).repeat(copies).as_bytes()).unwrap();
                for _ in 0..copies {
                    let line = output.next().expect("the output ends early").unwrap();
                    assert_eq!(line.split(" # ").next(), Some(answer));
                }
            }
            drop(input);
            assert!(output.next().is_none());
            child.wait().unwrap()
        });
        assert_eq!(status.code(), Some(2));
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let blank = ".".repeat(81);
    for script in [
        format!("yes {PUZZLE} | ninefold solve"),
        format!("ninefold solve --all --limit none {blank}"),
        "ninefold generate -n 9999999999".into(),
    ] {
        let ran = eventually(move || Folder::new().shell(&format!("{script} | head -n 1")));
        assert_eq!((ran.out.lines().count(), ran.err.as_str()), (1, ""));
    }
}

#[test]
fn a_failed_run_leaves_the_old_output_and_nothing_else() {
    let folder = Folder::new();
    folder.write("out", "old");
    folder.run("solve datasets/easy.txt missing -o out --report report").fails_with("missing");
    folder.pipe("solve -o out", "PAR1").fails_with("Parquet");
    folder
        .shell("ulimit -f 8; ninefold solve datasets/easy.txt -o out")
        .fails_with("out: File too large");
    folder.run("solve datasets/easy.txt -o out --report ./out").fails_with("same file");
    assert_eq!((folder.read("out"), folder.names()), ("old".into(), vec!["out".into()]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for redirect in ["-o /dev/full", "> /dev/full"] {
        Folder::new()
            .shell(&format!("ninefold solve datasets/easy.txt {redirect}"))
            .fails_with("No space left");
    }
}

#[test]
fn a_signal_leaves_the_old_output_and_nothing_else() {
    let folder = Folder::new();
    folder.write("out", "old");
    for (name, number) in [("TERM", 15), ("INT", 2)] {
        let mut command = folder.command("solve -o out --report report");
        // SAFETY: `signal` is async-signal-safe. A test run in the background inherits SIGINT ignored.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(&mut command, || {
                Ok(_ = libc::signal(libc::SIGINT, libc::SIG_DFL))
            })
        };
        let mut child = command.spawn().unwrap();
        // More than a pipe holds, so that the program has started on it.
        let mut input = child.stdin.take().unwrap();
        input.write_all(lines(&[PUZZLE]).repeat(20_000).as_bytes()).unwrap();
        assert_eq!(folder.names().len(), 3);
        folder.shell(&format!("kill -{name} {}", child.id())).ends(0);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!((folder.read("out"), folder.names()), ("old".into(), vec!["out".into()]));
    }
}

#[test]
fn an_input_that_is_truncated_meanwhile_is_an_error() {
    for options in ["-j 1", "-j 2", "--no-mmap"] {
        let folder = Folder::new();
        folder.write("input", lines(&[PUZZLE]).repeat(300_000));
        let mut child =
            folder.command(&format!("solve input --report report {options}")).spawn().unwrap();
        // It cannot get far until its output is read.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        File::create(folder.path("input")).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("input: the file was truncated"),
            "{output:?}"
        );
        assert_eq!((output.status.code(), folder.names()), (Some(2), vec!["input".into()]));
    }
}

#[test]
fn an_input_that_grows_meanwhile_is_read_to_its_new_end() {
    for options in ["-j 1", "-j 2", "--no-mmap"] {
        let folder = Folder::new();
        folder.write("input", lines(&[PUZZLE]).repeat(300_000) + &PUZZLE[..40]);
        let mut child = folder.command(&format!("solve input {options}")).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let mut input = File::options().append(true).open(folder.path("input")).unwrap();
        input.write_all(lines(&[&PUZZLE[40..], PUZZLE]).as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len() + 1), (Some(0), 82 * 300_002));
    }
}

#[test]
fn a_closed_output_ends_a_run_whose_input_stays_silent() {
    let folder = Folder::new();
    let mut child = folder.command("solve -j 2").spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    input.write_all(lines(&[PUZZLE]).repeat(200).as_bytes()).unwrap();
    assert_eq!(eventually(move || child.wait().unwrap()).code(), Some(0));
}

#[test]
fn non_blocking_pipes_are_waited_for() {
    let folder = Folder::new();
    folder.write("answers", lines(&[SOLUTION]).repeat(20_000));
    for (arguments, rows) in
        [("solve -j 1", 20_000), ("solve", 20_000), ("verify - answers", 20_001)]
    {
        let ((stdin, mut input), (mut output, stdout)) = (io::pipe().unwrap(), io::pipe().unwrap());
        for descriptor in [stdin.as_raw_fd(), stdout.as_raw_fd()] {
            // SAFETY: the descriptor is open, and the request touches no memory.
            assert_eq!(unsafe { libc::fcntl(descriptor, libc::F_SETFL, libc::O_NONBLOCK) }, 0);
        }
        let mut child = folder.command(arguments).stdin(stdin).stdout(stdout).spawn().unwrap();
        // The program finds its input empty, and then its output full.
        let pause = Duration::from_millis(200);
        thread::sleep(pause);
        thread::spawn(move || input.write_all(lines(&[PUZZLE]).repeat(20_000).as_bytes()));
        thread::sleep(pause);
        let mut text = String::new();
        output.read_to_string(&mut text).unwrap();
        assert_eq!((child.wait().unwrap().code(), text.lines().count()), (Some(0), rows));
    }
}

#[test]
fn a_file_can_be_replaced_by_its_solutions_but_not_grown_by_them() {
    let folder = Folder::new();
    folder.write("f", lines(&[PUZZLE]).repeat(5000));
    fs::set_permissions(folder.path("f"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("f", folder.path("link")).unwrap();
    folder.shell("ninefold solve f >> f").fails_with("also the output");
    folder.shell("ninefold solve < f >> link").fails_with("also the output");
    folder.run("solve f --report link").fails_with("replace an input");
    folder.run("solve f -o link").ends(0);
    assert!(
        folder.read("f") == lines(&[SOLUTION]).repeat(5000) && folder.path("link").is_symlink()
    );
    assert_eq!(folder.path("f").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn redirected_input_is_read_from_where_it_stands() {
    let folder = Folder::new();
    folder.write("f", lines(&[CLASH]) + &lines(&[PUZZLE]).repeat(2000));
    assert_eq!(
        folder.shell("{ read -r skipped; ninefold count; } < f").ends(0),
        "1\n".repeat(2000)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn endless_records_are_refused_under_a_memory_cap() {
    for (start, filler, limit) in
        [("", "1", "16 MiB"), ("[\"", "a", "16 MiB"), ("", "[", "64 levels")]
    {
        let script = format!(
            "{{ printf %s '{start}'; yes '{filler}' | tr -d '\\n'; }} | (ulimit -v 100000; ninefold check)"
        );
        eventually(move || Folder::new().shell(&script)).fails_with(limit);
    }
}
