//! A branch of a chain, as text under its step.

use std::fmt::{Result, Write};

use crate::ChainLink;

const WIDTH: usize = 100;

/// Links that each follow from the one before have arrows between them. Any others are numbered.
pub(crate) fn write_branch(out: &mut String, indent: &str, branch: &[ChainLink]) -> Result {
    let follows = |nth: usize| branch[nth].causes == [nth - 1] && branch[nth].technique.is_none();
    let is_a_line = (1..branch.len()).all(follows);
    let mut line = format!("{indent}if");
    for (nth, link) in branch.iter().enumerate() {
        let words = match nth {
            _ if !is_a_line => numbered(nth, link),
            0 => link.to_string(),
            _ => format!("-> {link}"),
        };
        if line.len() + words.len() >= WIDTH {
            writeln!(out, "{line}")?;
            line = format!("{indent}  ");
        }
        write!(line, " {words}")?;
    }
    writeln!(out, "{line}")
}

/// As in `[7] r3c4<>2 (4, 5, by pointing)`.
fn numbered(nth: usize, link: &ChainLink) -> String {
    let causes = link.causes.iter().map(|cause| (cause + 1).to_string());
    let reasons: Vec<_> = causes.chain(link.technique.map(|inner| format!("by {inner}"))).collect();
    let reasons =
        if reasons.is_empty() { String::new() } else { format!(" ({})", reasons.join(", ")) };
    format!("[{}] {link}{reasons}", nth + 1)
}
