//! One-line records, written back unchanged with further fields.

use memchr::memmem;

use super::escape::push_field;
use super::outline::unused_name;
use super::place::Place;
use super::row::Value;
use super::text::{push_delimited, push_json};
use crate::io::parse::{Format, Grammar, Header, Refusal, Remedy, members_of_object};

pub(super) enum Appended {
    Delimited(Header),
    /// With the keys to add.
    Json(Vec<String>),
}

impl Appended {
    /// With the input's preamble, whose header has gained `names` if there is one.
    pub fn new<'a>(
        format: Option<&Format>,
        names: impl Iterator<Item = &'a str>,
    ) -> Result<(Self, Vec<u8>), Refusal> {
        let format = format.filter(|format| {
            format.header.is_some() || matches!(format.grammar, Grammar::JsonLines(_))
        });
        let format = format.ok_or_else(|| {
            Refusal::new("adding fields needs one puzzle a line").with(Remedy::ConvertToLines)
        })?;
        let names = names.map(|name| unused_name(name, |name| format.schema.has(name)));
        let Some(header) = format.header.clone() else {
            return Ok((Self::Json(names.collect()), format.preamble.clone()));
        };
        let (names, mut preamble): (Vec<_>, _) = (names.collect(), format.preamble.clone());
        // The further lines of a header get an empty field for each name.
        for (nth, &end) in header.ends.iter().enumerate().rev() {
            let mut added = Vec::new();
            for name in &names {
                added.push(header.delimiter.0);
                push_field(
                    &mut added,
                    if nth == 0 { name.as_bytes() } else { b"" },
                    header.delimiter,
                );
            }
            preamble.splice(end..end, added);
        }
        Ok((Self::Delimited(header), preamble))
    }

    pub fn push<'a>(
        &self,
        out: &mut Vec<u8>,
        place: &Place<'_>,
        values: impl Iterator<Item = Value<'a>>,
    ) {
        let (text, end) = place.text_and_end();
        match self {
            Self::Delimited(header) => push_fields(out, text, header, values),
            Self::Json(keys) => push_members(out, text, keys.iter().zip(values)),
        }
        out.extend_from_slice(end);
    }
}

fn push_fields<'a>(
    out: &mut Vec<u8>,
    text: &[u8],
    &Header { delimiter, width, .. }: &Header,
    values: impl Iterator<Item = Value<'a>>,
) {
    out.extend_from_slice(text);
    // A short record is padded, so that the new fields stand under their names.
    let width = if delimiter.is_csv() { width } else { 0 };
    out.resize(out.len() + width - delimiter.split(text).take(width).count(), delimiter.0);
    for value in values {
        out.push(delimiter.0);
        push_delimited(out, value, delimiter);
    }
}

/// A record that is no object becomes the `puzzle` of one. A broken object stays as it is.
fn push_members<'a, 'k>(
    out: &mut Vec<u8>,
    text: &[u8],
    added: impl Iterator<Item = (&'k String, Value<'a>)>,
) {
    let (json, members) = (text.trim_ascii_end(), members_of_object(text));
    match (&members, json.trim_ascii_start()) {
        (Some(_), _) => {
            let open = json[..json.len() - 1].trim_ascii_end();
            out.extend_from_slice(open.strip_suffix(b",").unwrap_or(open));
        }
        (None, [b'[', .., b']'] | [b'"', .., b'"']) => out.extend([b"{\"puzzle\":", json].concat()),
        (None, _) => return out.extend_from_slice(text),
    }
    // A later record may have a key that the first lacks.
    let is_taken = |name: &str| {
        memmem::find(json, name.as_bytes()).is_some()
            && members.iter().flatten().any(|it| it.key.as_deref() == Some(name))
    };
    for (key, value) in added {
        out.extend((out.last() != Some(&b'{')).then_some(b','));
        out.extend(["\"", &unused_name(key, is_taken), "\":"].into_iter().flat_map(str::bytes));
        push_json(out, value);
    }
    out.push(b'}');
    out.extend_from_slice(&text[json.len()..]);
}
