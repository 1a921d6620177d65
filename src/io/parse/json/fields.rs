//! The puzzle, the answer and the other fields of a JSON record.

use super::dialect::translated;
use super::grids::{grid_in, grid_paths, path_is_in, prompt_in, read_prompt, read_value};
use super::value::{Json, Step, Strict, unescape};
use crate::io::parse::damage::Damage;
use crate::io::parse::datum::{Datum, Member, Spans, span_in};
use crate::io::parse::given::Given;
use crate::io::parse::options::Answers;
use crate::io::parse::record::{Record, Records};

#[derive(Clone, Debug, Default)]
pub(crate) struct Fields {
    pub puzzle: Vec<Step>,
    /// Whether the puzzle is to be found in a prompt there.
    pub is_prompt: bool,
    /// The answer's place, where the first records have fixed it.
    pub answer: Option<Vec<Step>>,
    pub answers: Answers,
    /// The fields that records have in common, unless any other may hold a puzzle too.
    pub common: Option<Vec<Step>>,
}

impl Fields {
    pub fn read(&self, json: &[u8], record: Record, records: &mut Records) {
        let Some(strict) = Strict::of(json) else { return records.push(record, Err(Damage::Json)) };
        let value = strict.root();
        let read = if self.is_prompt { read_prompt } else { read_value };
        let given = read(value.follow(&self.puzzle)).and_then(|given| self.alone(given, &value));
        if records.push_given(record, given) && self.answers != Answers::Ignore {
            records
                .answers
                .push(grid_in(self.answer_path(&value).and_then(|path| value.follow(&path))));
        }
    }

    /// Fails if the record has another puzzle, which would go unread.
    fn alone(&self, given: Given, record: &Json<'_>) -> Result<Given, Damage> {
        let Some(own) = self.puzzle.first() else { return Ok(given) };
        if record.items().iter().filter(|(step, _)| step == own).count() > 1 {
            return Err(Damage::Joined);
        }
        let is_rare = |step| self.common.as_ref().is_some_and(|all| !all.contains(step));
        let mut rare = record.items().iter().filter(|(step, _)| is_rare(step)).map(|(_, it)| it);
        let has_puzzle = |field: &Json<'_>| {
            let mut grids = grid_paths(field).into_iter().flat_map(|it| grid_in(field.follow(&it)));
            grids.any(|grid| !grid.is_full() && !grid.extends(&given.givens()))
        };
        if rare.any(has_puzzle) { Err(Damage::RareField) } else { Ok(given) }
    }

    fn answer_path(&self, record: &Json<'_>) -> Option<Vec<Step>> {
        self.answer.clone().or_else(|| {
            let mut paths = grid_paths(record).into_iter();
            match self.answers.column() {
                Some(column) => paths.find(|path| path_is_in(record, path, column)),
                None => paths.skip_while(|path| *path != self.puzzle).nth(1),
            }
        })
    }

    /// A record that is just a grid is its own only field.
    pub fn members<'a>(&self, json: &'a [u8]) -> Option<Vec<Member<'a>>> {
        let alone = |_| vec![Member { key: None, datum: datum(json.trim_ascii()) }];
        if self.puzzle.is_empty() { Strict::of(json).map(alone) } else { members(json) }
    }

    pub fn grid_spans(&self, json: &[u8]) -> [Spans; 2] {
        let Some(strict) = Strict::of(json) else { return Default::default() };
        let record = strict.root();
        let answer = self.answer_path(&record).filter(|_| self.answers != Answers::Ignore);
        [record.follow(&self.puzzle).map(prompt_in), answer.and_then(|path| record.follow(&path))]
            .map(|part| part.map(|it| span_in(json, strict.source(it, json))).into_iter().collect())
    }
}

/// The parts of an object or an array as it spells them, so that those which are kept lose nothing.
fn members(json: &[u8]) -> Option<Vec<Member<'_>>> {
    let strict = Strict::of(json)?;
    let record = strict.root();
    let member = |(step, value): &(Step, Json<'_>)| Member {
        key: if let Step::Key(key) = step { Some(key.clone()) } else { None },
        datum: datum(strict.source(value, json)),
    };
    (record.is_array() || record.is_object()).then(|| record.items().iter().map(member).collect())
}

/// The fields of a line that is one whole object.
pub(crate) fn members_of_object(json: &[u8]) -> Option<Vec<Member<'_>>> {
    json.trim_ascii_start().starts_with(b"{").then(|| members(json))?
}

fn datum(json: &[u8]) -> Datum<'_> {
    match (json, unescape(json)) {
        (_, Some(text)) => Datum::Text(text),
        ([b'"' | b'\'', ..], _) => Datum::Text(
            unescape(&translated(json)).map_or(json.into(), |it| it.into_owned().into()),
        ),
        (b"null" | b"None", _) => Datum::Missing,
        ([b'0'..=b'9' | b't' | b'f', ..], _) => Datum::Json(json.into()),
        _ => Datum::Json(translated(json).into()),
    }
}
