//! A list of answers in free text, which no detection could tell by its grids.

use super::damage::Damage;
use super::datum::Member;
use super::error::{ParseError, Refusal};
use super::extract::extract;
use super::field_names::{FieldNames, choose_reply};
use super::fields::{Delimiter, unquote};
use super::format::{Columns, Format};
use super::json;
use super::names::{Role, names_grids};
use super::options::{Layout, Options};
use super::parser::Parser;
use super::record::{Record, Records};
use super::spelling::owned_text;
use super::text::{BYTE_ORDER_MARK, Text};

#[derive(Clone)]
enum Replies {
    Lines,
    Table { delimiter: Delimiter, column: usize },
    JsonLines { key: Vec<u8> },
}

/// Recognises JSON Lines of objects, or CSV under a header. Any other line is a reply.
pub(super) fn detect(mut text: Text<'_>, options: &Options) -> Result<Format, ParseError> {
    if text.bytes.starts_with(BYTE_ORDER_MARK) {
        text.at = BYTE_ORDER_MARK.len();
    }
    let first = text.peek_line()?.unwrap_or_default();
    if matches!(first.trim_ascii(), b"[" | b"{" | [b'[', b'{' | b'"', ..]) {
        return Err(Refusal::new("replies in JSON must stand one to a line, as JSON Lines").into());
    }
    let choose = |names: Vec<String>| {
        let (column, rivals) = choose_reply(&names, options.column.as_ref(), &[])?;
        let named = |column| FieldNames::column(&names, column);
        let (puzzle, rivals) = (named(column), rivals.into_iter().map(named).collect());
        Ok::<_, Refusal>((column, Columns { puzzle, answer: None, rivals, width: names.len() }))
    };
    let is_header = |delimiter: &Delimiter| {
        let names: Vec<_> = delimiter.split(first).collect();
        let is_word =
            |name: &&[u8]| name.iter().all(|it| it.is_ascii_alphanumeric() || *it == b'_');
        let is_telling = |name: &&[u8]| names_grids(name) || Role::of(name) == Role::Attempt;
        names.iter().all(|name| name.len() < 40 && !name.first().is_some_and(u8::is_ascii_digit))
            && (options.column.is_some()
                || names.iter().any(is_telling)
                || (names.len() > 1 && names.iter().all(is_word)))
    };
    let delimiters = [Delimiter::SEMICOLON, Delimiter::TAB, Delimiter::COMMA].into_iter();
    let delimiter = delimiters.filter(is_header).max_by_key(|found| found.split(first).count());
    let (parser, columns, header_lines) = if let Some(members) = json::members_of_object(first) {
        let keys: Vec<_> = members.iter().flat_map(|member| member.key.as_deref()).collect();
        let (column, columns) = choose(keys.iter().map(|key| owned_text(key)).collect())?;
        (Replies::JsonLines { key: keys[column].to_vec() }, Some(columns), Some(0))
    } else if let Some(delimiter) = delimiter {
        let (column, columns) = choose(delimiter.split(first).map(owned_text).collect())?;
        text.next_line()?;
        (Replies::Table { delimiter, column }, Some(columns), None)
    } else if let Some(column) = &options.column {
        return Err(Refusal::new(format!("there is no header to find column {column} in")).into());
    } else {
        (Replies::Lines, None, Some(0))
    };
    Ok(Format { columns, header_lines, ..Format::new(Layout::Line, parser, text) })
}

impl Parser for Replies {
    fn step(&mut self, text: &mut Text<'_>, records: &mut Records) -> Result<(), ParseError> {
        let start = *text;
        let (line, has_open_quote) = match self {
            Self::Table { delimiter, .. } => delimiter.next_record(text)?,
            _ => (text.next_line()?.unwrap_or_default(), false),
        };
        if has_open_quote {
            // Its further lines would count as replies, and shift all that follow.
            let cause = "a quote is not closed within 64 KiB; give long replies as JSON Lines";
            return Err(Refusal::at(start.line, cause).into());
        }
        if line.trim_ascii().is_empty() {
            return Ok(());
        }
        let grid = match self {
            Self::Lines => Ok(extract(line)),
            Self::Table { delimiter, column } => {
                Ok(delimiter.split_raw(line).nth(*column).and_then(|raw| extract(&unquote(raw))))
            }
            Self::JsonLines { key } => json::members_of_object(line)
                .map(|members| {
                    let is_reply = |member: &&Member<'_>| member.key.as_deref() == Some(key);
                    members.iter().rfind(is_reply)?.datum.last_full_grid()
                })
                .ok_or(Damage::Json),
        };
        records.push(Record::between(&start, text), grid.and_then(|it| it.ok_or(Damage::NoGrid)));
        Ok(())
    }

    fn fork(&self) -> Box<dyn Parser> {
        Box::new(self.clone())
    }
}
