//! What to say if a file's name suggests something other than what it got.
//!
//! Only a few endings choose a format, and scripts rely on the bytes that the others get.

use std::path::Path;

use crate::io::{GridStyle, ONLY_READ, OutputFormat, TableStyle, TextKind, Writer, format_in_name};

/// Endings of well-known formats that no command writes.
const FOREIGN: [&str; 24] = [
    "7z", "avro", "bmp", "db", "doc", "docx", "gif", "gz", "h5", "jpeg", "jpg", "lz4", "ods",
    "pdf", "pkl", "png", "pt", "sqlite", "tar", "tgz", "xls", "xlsx", "yaml", "yml",
];

/// `json` is whether `--json` was given, if the command has it.
pub(super) fn surprise(path: &Path, writer: &Writer<'_>, json: Option<bool>) -> Option<String> {
    let (name, ending) = (path.display(), format_in_name(path)?.to_ascii_lowercase());
    let (options, kind) = writer.describe();
    let Some(kind) = kind.map(|kind| if json == Some(true) { TextKind::Json } else { kind }) else {
        let blank = (options.blank.is_some() && ending == "npy").then_some("--blank");
        let option = styling_option(options.form).or(blank)?;
        return Some(format!("{option} has no effect, since {name} gets typed columns"));
    };
    let advice = match (&*ending, TextKind::named(&ending)) {
        _ if path.extension().is_none() => return None,
        (_, Some(named)) if named == kind => return None,
        (_, Some(named)) => way_to(named, options.form, json),
        ("parquet" | "pq" | "npy", _) => {
            let own = if ending == "npy" { "npy" } else { "parquet" };
            format!("only a name that ends in .{own} gets that format")
        }
        (end, _) if ONLY_READ.contains(&end) => "only .parquet and .npy get typed columns".into(),
        ("html" | "htm", _) => {
            "`explain --html`, `draw`, `audit` and `bench --rival` write pages".into()
        }
        ("svg", _) => "`draw` writes SVG".into(),
        (end, _) if FOREIGN.contains(&end) => {
            format!("no option writes .{}", format_in_name(path)?)
        }
        _ => return None,
    };
    let written = match (kind, options.form) {
        (TextKind::Plain, OutputFormat::Table(_) | OutputFormat::Columns(_)) => "an aligned table",
        _ => in_words(kind),
    };
    Some(format!("{name} was written as {written}; {advice}"))
}

fn in_words(kind: TextKind) -> &'static str {
    match kind {
        TextKind::Csv => "CSV",
        TextKind::Tsv => "TSV",
        TextKind::Json => "JSON",
        TextKind::Xml => "XML",
        TextKind::Plain => "plain text",
    }
}

/// The option that has asked for some style of text.
fn styling_option(form: OutputFormat) -> Option<&'static str> {
    match form {
        OutputFormat::Grids(GridStyle::Line | GridStyle::Candidates) => None,
        OutputFormat::Grids(_) | OutputFormat::Replaced(Some(_)) => Some("--to"),
        OutputFormat::Table(style) | OutputFormat::Columns(style) => {
            (style != TableStyle::Text).then_some("--table")
        }
        _ => None,
    }
}

/// Which option gives the `wanted` kind in the place of `form`.
fn way_to(wanted: TextKind, form: OutputFormat, json: Option<bool>) -> String {
    use OutputFormat::*;
    use TextKind::{Csv, Json, Tsv};
    let (kind, word) = (in_words(wanted), if wanted == Json { "JSONL" } else { in_words(wanted) });
    let word = word.to_ascii_lowercase();
    match (form, wanted) {
        (_, Json) if json.is_some() => "--json gives JSON".into(),
        (Table(_) | Columns(_), Csv | Tsv | Json) => format!("--table {word} gives {kind}"),
        (Grids(_) | GridsAsRead | Replaced(_), Csv | Json) => format!("--to {word} gives {kind}"),
        (Copied | Appended | AppendedWithStatus, Csv | Json) => {
            format!("`ninefold convert --keep-fields --to {word}` turns it into {kind}")
        }
        _ => format!("no option of this command gives {kind}"),
    }
}
