//! `generate`.

use js_sys::{Array, Math};
use ninefold::jobs::{self, Aim, Band, Request};
use ninefold::sized::{Alphabet, Shape, SizedGenerated, SizedRecipe, Sizing};
use ninefold::{Run, Solver, Symmetry};
use wasm_bindgen::prelude::*;

use crate::options::{Options, SIZES};
use crate::values::{Failure, Outcome, object, refuse};

/// The most puzzles of one call. They take some hundreds of megabytes.
const MOST: u64 = 1_000_000;

#[wasm_bindgen]
pub fn generate(options: JsValue) -> Outcome {
    let more: &[_] = if cfg!(feature = "whole") { &["se", "grade", "technique"] } else { &[] };
    let options =
        Options::new(options, &[&["count", "seed", "clues", "symmetry", "depth"], more, SIZES])?;
    let seed = options
        .whole("seed", 0, u64::MAX)?
        .unwrap_or_else(|| (Math::random() * 2_f64.powi(53)) as u64);
    let Sizing { shape, alphabet, .. } = options.sizing()?;
    let recipe = SizedRecipe::new(shape.unwrap_or(Shape::NINE), seed)
        .with_clues(options.read("clues", jobs::parse_clues)?)
        .with_symmetry(options.choice("symmetry")?.unwrap_or(Symmetry::None));
    let request =
        Request::new(recipe, None, options.read("depth", jobs::parse_range)?, aim(&options)?)?;
    #[cfg(not(feature = "whole"))]
    let Request::Nine(request, _) = request else { unreachable!("no size can be named") };
    let (count, alphabet) =
        (options.whole("count", 0, MOST)?, alphabet.unwrap_or(Alphabet::Digits));

    let all = Array::new();
    let keep = |some: &[SizedGenerated], _| {
        for made in some {
            let [puzzle, solution] =
                [made.puzzle, made.solution].map(|it| it.with_alphabet(alphabet).to_string());
            all.push(&object([("puzzle", puzzle.into()), ("solution", solution.into())])?);
        }
        Ok::<_, Failure>(())
    };
    jobs::generate(&Run::on_threads(1), &Solver::new(), &request, 0, count.unwrap_or(1), keep)?;
    Ok(if count.is_some() { all.into() } else { all.get(0) })
}

fn aim(options: &Options) -> Outcome<Aim> {
    if cfg!(not(feature = "whole")) {
        return Ok(Aim::Any);
    }
    let (se, grade) =
        (options.read("se", jobs::parse_scores)?, options.read("grade", jobs::parse_grades)?);
    let band = Band::new(se, grade, options.choice("technique")?).map_err(|[first, second]| {
        refuse(format_args!("no rating within {first} has that {second}"))
    })?;
    Ok(band.map_or(Aim::Any, Aim::Filter))
}
