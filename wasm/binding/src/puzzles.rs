//! An argument that holds one puzzle or many. What comes back has the same form.

use std::fmt::Display;

use js_sys::{Array, Uint8Array};
use ninefold::Grid;
use ninefold::jobs::Givens;
#[cfg(feature = "whole")]
use ninefold::sized::Doubt;
use ninefold::sized::{Shape, SizedGrid, Sizing};
use wasm_bindgen::prelude::*;

use crate::values::{Outcome, bytes, refuse};

/// The strings that are enough to tell a size by.
#[cfg(feature = "whole")]
const SAMPLE: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    One,
    Strings,
    /// So many bytes for each, with 0 for a blank.
    Cells(usize),
}

pub enum Grids {
    Nine(Vec<Grid>),
    #[cfg(feature = "whole")]
    Sized(Vec<SizedGrid>),
}

/// Evaluates an expression for the grids, with the solver that takes their size.
macro_rules! by_size {
    ($all:expr, $solver:ident, |$grids:ident| $result:expr) => {
        match &$all {
            $crate::puzzles::Grids::Nine($grids) => $result,
            #[cfg(feature = "whole")]
            $crate::puzzles::Grids::Sized($grids) => {
                let $solver = ninefold::sized::SizedSolver::from($solver);
                $result
            }
        }
    };
}
pub(crate) use by_size;

pub struct Puzzles {
    pub form: Form,
    pub grids: Grids,
}

impl Puzzles {
    pub fn new(name: &str, value: &JsValue, sizing: Sizing) -> Outcome<Self> {
        let (form, texts) = if let Some(text) = value.as_string() {
            (Form::One, vec![text])
        } else if let Some(cells) = bytes(value) {
            sizing.named().map(|size| sizing.admit(size)).transpose().map_err(refuse)?;
            let shape = sizing.shape.unwrap_or(Shape::NINE);
            return Ok(Self {
                form: Form::Cells(shape.cells()),
                grids: of_cells(name, &cells, shape)?,
            });
        } else if let Some(list) = value.dyn_ref::<Array>() {
            let text = |(nth, it): (usize, JsValue)| {
                let advice = "A board of numbers goes in as Uint8Array.from(board.flat())";
                it.as_string()
                    .ok_or_else(|| refuse(format_args!("{name}[{nth}] is no string. {advice}")))
            };
            (Form::Strings, list.iter().enumerate().map(text).collect::<Outcome<_>>()?)
        } else {
            return Err(refuse(format_args!(
                "{name} must be a string, an array of strings or a Uint8Array"
            )));
        };
        let blame = |nth: usize, cause: &dyn Display| match form {
            Form::One => refuse(format_args!("{name}: {cause}")),
            _ => refuse(format_args!("{name}[{nth}]: {cause}")),
        };
        let nine =
            texts.iter().enumerate().map(|(nth, text)| text.parse().map_err(|cause| (nth, cause)));
        let nine: Result<Vec<Grid>, _> = nine.collect();
        #[cfg(feature = "whole")]
        if nine.is_err() || sizing.named().is_some() {
            let told = sizing.tell(&texts[..texts.len().min(SAMPLE)]).and_then(|told| {
                told.map(|(told, ())| told.size)
                    .or(sizing.named())
                    .map(|size| sizing.admit(size))
                    .transpose()
            });
            let doubted = |doubt| {
                let advice = match doubt {
                    Doubt::Size(_) => ". The option size says which",
                    Doubt::Alphabet(_) => ". The option alphabet says which",
                    _ => "",
                };
                refuse(format_args!("{name}: {doubt}{advice}"))
            };
            if let Some(size) = told.map_err(doubted)? {
                let read = |(nth, text): (usize, &String)| {
                    size.read(text.trim().as_bytes()).map_err(|it| blame(nth, &it))
                };
                return Ok(Self {
                    form,
                    grids: Grids::Sized(
                        texts.iter().enumerate().map(read).collect::<Outcome<_>>()?,
                    ),
                });
            }
        }
        Ok(Self { form, grids: Grids::Nine(nine.map_err(|(nth, cause)| blame(nth, &cause))?) })
    }

    /// For a function that takes no other size.
    #[cfg(feature = "whole")]
    pub fn nine(name: &str, value: &JsValue) -> Outcome<(Form, Vec<Grid>)> {
        let Self { form, grids } = Self::new(name, value, Sizing::default())?;
        let Grids::Nine(grids) = grids else { unreachable!("no other size is admitted") };
        Ok((form, grids))
    }

    #[cfg(feature = "whole")]
    pub fn into_sized(self) -> Vec<SizedGrid> {
        match self.grids {
            Grids::Nine(grids) => grids.into_iter().map(Into::into).collect(),
            Grids::Sized(grids) => grids,
        }
    }
}

fn of_cells(name: &str, cells: &[u8], shape: Shape) -> Outcome<Grids> {
    if !cells.len().is_multiple_of(shape.cells()) {
        return Err(refuse(format_args!(
            "{name}: {} bytes are no multiple of the {} cells of {shape}",
            cells.len(),
            shape.cells()
        )));
    }
    let each = cells.chunks(shape.cells()).map(|cells| SizedGrid::from_cells(shape, cells));
    let grids = match shape {
        #[cfg(feature = "whole")]
        _ if shape != Shape::NINE => each.clone().collect::<Option<_>>().map(Grids::Sized),
        _ => Grid::slice_from_bytes(cells).map(|grids| Grids::Nine(grids.to_vec())),
    };
    grids.ok_or_else(|| {
        let nth = each.take_while(Option::is_some).count();
        refuse(format_args!(
            "{name}[{nth}]: a cell is not 0 to {}. Text goes in as a string",
            shape.side()
        ))
    })
}

impl Form {
    /// A value for each puzzle.
    pub fn of_values(self, values: &mut dyn Iterator<Item = Outcome>) -> Outcome {
        match self {
            Self::One => values.next().expect("there is one puzzle"),
            _ => Ok(values.collect::<Outcome<Array>>()?.into()),
        }
    }

    /// A grid for each puzzle. One that is missing is null, or all zeros.
    pub fn of_grids<G: Givens, E>(self, grids: &[Result<G, E>]) -> Outcome {
        let Self::Cells(width) = self else {
            let text = |grid: &G| {
                grid.any().with_text(b'.', |it| str::from_utf8(it).unwrap_or_default().into())
            };
            return self.of_values(
                &mut grids.iter().map(|it| Ok(it.as_ref().map_or(JsValue::NULL, text))),
            );
        };
        let mut all = vec![0; width * grids.len()];
        for (cells, grid) in all.chunks_exact_mut(width).zip(grids) {
            grid.iter().for_each(|grid| cells.copy_from_slice(grid.any().cells()));
        }
        Ok(Uint8Array::from(&all[..]).into())
    }
}
