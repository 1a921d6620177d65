//! `check`, `solve` and `count`.

use js_sys::Object;
use ninefold::{Solver, Verdict};
use wasm_bindgen::prelude::*;

use crate::options::{Options, SIZES};
use crate::puzzles::{Puzzles, by_size};
use crate::values::{Outcome, object};

fn solver(options: &Options) -> Outcome<Solver> {
    Ok(Solver::new().with_unique(options.flag("unique")?))
}

#[wasm_bindgen]
pub fn check(puzzles: JsValue, options: JsValue) -> Outcome {
    let options = Options::new(options, &[&["unique", "rulesOnly"], SIZES])?;
    let solver = solver(&options)?.with_rules_only(options.flag("rulesOnly")?);
    let Puzzles { form, grids } = Puzzles::new("puzzles", &puzzles, options.sizing()?)?;
    let verdicts = by_size!(grids, solver, |grids| solver.check_batch(grids));
    // Nearly every verdict is the one before it, and then they are one object.
    let mut last: Option<(Verdict, JsValue)> = None;
    form.of_values(&mut verdicts.into_iter().map(|verdict| {
        let known = last.take().filter(|last| last.0 == verdict).map(|last| Ok(last.1));
        Ok(last.insert((verdict, known.unwrap_or_else(|| describe(verdict))?)).1.clone())
    }))
}

fn describe(verdict: Verdict) -> Outcome {
    let (reason, code) = verdict.reason().map(|it| (it.to_string(), it.code())).unwrap_or_default();
    let fields = [("status", verdict.status()), ("reason", &reason), ("code", code)];
    Ok(Object::freeze(
        object(fields.map(|(name, text)| (name, text.into())))?.unchecked_ref::<Object>(),
    )
    .into())
}

#[wasm_bindgen]
pub fn solve(puzzles: JsValue, options: JsValue) -> Outcome {
    let options = Options::new(options, &[&["unique"], SIZES])?;
    let (solver, Puzzles { form, grids }) =
        (solver(&options)?, Puzzles::new("puzzles", &puzzles, options.sizing()?)?);
    by_size!(grids, solver, |grids| form.of_grids(&solver.solve_batch(grids)))
}

#[cfg(feature = "whole")]
#[wasm_bindgen]
pub fn count(puzzles: JsValue, options: JsValue) -> Outcome {
    use js_sys::Float64Array;

    use crate::puzzles::Form;

    /// The largest whole number that JavaScript holds exactly.
    const MOST: u64 = (1 << 53) - 1;
    let (options, solver) = (Options::new(options, &[&["limit"], SIZES])?, Solver::new());
    let limit = options.whole("limit", 1, MOST)?.unwrap_or(2);
    let Puzzles { form, grids } = Puzzles::new("puzzles", &puzzles, options.sizing()?)?;
    let counts = by_size!(grids, solver, |grids| solver.count_batch(grids, limit));
    let counts = counts.into_iter().map(|count| count as f64);
    match form {
        Form::Cells(_) => Ok(Float64Array::from(&Vec::from_iter(counts)[..]).into()),
        _ => form.of_values(&mut counts.map(|count| Ok(count.into()))),
    }
}
