//! Runs the examples of the docs. In a `console` block, `$ ` starts a command, and the lines after
//! it are its standard output; `...` stands for the rest of that. A command must end with status
//! 0, unless its line ends with `# status N`.

use std::fs;
use std::path::Path;

use crate::harness::*;

/// Runs a page's commands in order, in one folder, and says how many there were.
fn run_page(page: &str) -> usize {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
    let blocks = text.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    let folder = Folder::new();
    for example in &examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let ran = folder.shell(command);
        match expected.trim_end().strip_suffix("...") {
            Some(start) => assert!(ran.out.starts_with(start), "{page}: {command}\n{}", ran.out),
            None => assert_eq!(ran.out.trim_end(), expected.trim_end(), "{page}: {command}"),
        }
        let status =
            command.rsplit_once("# status ").map_or(0, |(_, status)| status.parse().unwrap());
        assert_eq!(ran.status, status, "{page}: {command}\n{}", ran.err);
    }
    examples.len()
}

#[cfg(unix)]
#[test]
fn the_examples_do_what_they_show() {
    let docs = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")).unwrap();
    let pages = docs.map(|file| format!("docs/{}", file.unwrap().file_name().display()));
    let pages = pages.filter(|page| page.ends_with(".md"));
    let need_columnar = ["docs/columns.md", "docs/data-sets.md", "docs/training.md"];
    let pages =
        pages.filter(|page| cfg!(feature = "columnar") || !need_columnar.contains(&&**page));
    assert!(pages.map(|page| run_page(&page)).sum::<usize>() > 50);
    assert!(run_page("README.md") > 0 && run_page("datasets/README.md") > 0);
}

#[test]
fn help_lists_each_command_under_its_job() {
    let help = Folder::new().run("--help").ends(0);
    let under = |job: &str| {
        let lines = help.lines().skip_while(|line| line.strip_suffix(':') != Some(job)).skip(1);
        lines.map_while(|line| line.split_whitespace().next()).collect::<Vec<_>>()
    };
    assert_eq!(under("Check and solve"), ["check", "solve", "count", "verify"]);
    assert_eq!(under("Others"), ["bench", "completions", "man"]);
}
