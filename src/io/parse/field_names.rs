//! The names of an input's fields, and which of them a caller has asked for.

use super::error::{Refusal, Remedy};
use super::format::{Columns, Format};
use super::names::{Role, names_a_detail, words};
use super::options::{Answers, Column, Options};

#[derive(Clone, Default)]
pub(crate) struct FieldNames {
    /// In the first record's order. Empty if records have no fields.
    pub all: Vec<String>,
    /// The position of the puzzle, if it takes one whole field.
    pub puzzle: Option<usize>,
    /// The positions of the fields that the caller reads itself.
    pub wanted: Vec<usize>,
    /// The position of the free text that answers are taken from.
    pub reply: Option<usize>,
}

impl FieldNames {
    /// Names the fields that a text leaves unnamed.
    pub(super) fn of(names: Vec<String>, width: usize, puzzle: Option<usize>) -> Self {
        let mut all: Vec<String> = Vec::new();
        for nth in 0..width.max(names.len()) {
            all.push(match names.get(nth).filter(|name| !name.is_empty() && !all.contains(name)) {
                Some(name) => name.clone(),
                None if names.is_empty() && puzzle == Some(nth) => "puzzle".into(),
                None => format!("column_{}", nth + 1),
            });
        }
        Self { puzzle: puzzle.filter(|&nth| nth < all.len()), all, ..Self::default() }
    }

    /// A position as a user would state it.
    pub(super) fn column(names: &[String], position: usize) -> Column {
        match &names[position] {
            name if name.is_empty() || name.parse::<u32>().is_ok() => Column::Number(position + 1),
            name => Column::Name(name.clone()),
        }
    }
}

pub(super) fn position(names: &[String], column: &Column) -> Result<usize, Refusal> {
    let bytes: Vec<_> = names.iter().map(String::as_bytes).collect();
    column.position(&bytes, names.len()).map_err(Refusal::new)
}

/// The column of free text that holds the answers, and the others that could. `taken` hold none.
pub(super) fn choose_reply(
    names: &[String],
    chosen: Option<&Column>,
    taken: &[usize],
) -> Result<(usize, Vec<usize>), Refusal> {
    if let Some(column) = chosen {
        return Ok((position(names, column)?, Vec::new()));
    }
    if names.len() == 1 && taken.is_empty() {
        return Ok((0, Vec::new()));
    }
    let rank = |name: &[u8]| match Role::of(name) {
        Role::Attempt => Some(0),
        _ if words(name).iter().any(|word| word == "prompt") || names_a_detail(name) => None,
        Role::Solution | Role::Unknown => Some(1),
        Role::Puzzle | Role::Grid => None,
    };
    let free = (0..names.len()).filter(|nth| !taken.contains(nth));
    let ranked: Vec<_> = free.filter_map(|nth| Some((rank(names[nth].as_bytes())?, nth))).collect();
    let named: Vec<_> = ranked.iter().filter(|(rank, _)| *rank == 0).map(|&(_, nth)| nth).collect();
    match (&named[..], &ranked[..]) {
        ([first, rivals @ ..], _) => Ok((*first, rivals.to_vec())),
        (_, [(_, only)]) => Ok((*only, Vec::new())),
        _ => {
            let cause = format!("it is unclear which of {} holds the replies", names.join(", "));
            Err(Refusal::new(cause).with(Remedy::ChooseAnswers))
        }
    }
}

/// Finds the fields that `options` ask for beside the puzzle and its answer.
pub(super) fn find_wanted(format: &mut Format, options: &Options) -> Result<(), Refusal> {
    let wants_reply = options.extracts && options.answers != Answers::Ignore;
    if format.is_empty || (options.fields.is_empty() && !wants_reply) {
        return Ok(());
    }
    let (Some(columns), FieldNames { all: names, wanted, reply, .. }) =
        (&mut format.columns, &mut format.field_names)
    else {
        return Err(Refusal::new("its records have no fields").with(Remedy::ConvertToLines));
    };
    *wanted =
        options.fields.iter().map(|field| position(names, field)).collect::<Result<_, _>>()?;
    if wants_reply {
        let taken: Vec<_> =
            position(names, &columns.puzzle).into_iter().chain(wanted.clone()).collect();
        let (answer, rivals) = choose_reply(names, options.answers.column(), &taken)?;
        let named = |column| FieldNames::column(names, column);
        let rivals = rivals.into_iter().map(named).collect();
        *columns = Columns { answer: Some(named(answer)), rivals, ..columns.clone() };
        *reply = Some(answer);
    }
    Ok(())
}
