//! `rate`, `explain`, `hint`, `canonical` and `draw`.

use js_sys::{Array, JSON, Reflect};
use ninefold::io::Value;
use ninefold::jobs::{self, Choice, Drawing, Drawn, Explained, Givens, Ladder, Measure, ToJson};
use ninefold::sized::{Shape, Size, Sizing};
use ninefold::{ClassBy, Run, SeScore, Solver};
use wasm_bindgen::prelude::*;

use crate::options::{Options, SIZES};
use crate::puzzles::{Form, Grids, Puzzles};
use crate::values::{Outcome, object, refuse, shown};

fn parsed<T: ToJson>(result: &T) -> Outcome {
    Ok(JSON::parse(&T::to_json(Ok::<_, &str>(result), None))?)
}

fn ensure_one_each(name: &str, found: usize, puzzles: usize) -> Outcome<()> {
    let unequal = || {
        refuse(format_args!(
            "expected as many {name} as puzzles, which is {puzzles}, but found {found}"
        ))
    };
    (found == puzzles).then_some(()).ok_or_else(unequal)
}

#[wasm_bindgen]
pub fn rate(puzzles: JsValue, options: JsValue) -> Outcome {
    const USUAL: [Measure; 5] =
        [Measure::Clues, Measure::Solutions, Measure::Se, Measure::Grade, Measure::SeTechnique];
    let options = Options::new(options, &[&["fields", "seCap"]])?;
    let measures =
        options.read("fields", |names| names.split(',').map(Measure::named).collect())?;
    let (measures, cap): (Vec<_>, _) =
        (measures.unwrap_or(USUAL.into()), options.read("seCap", str::parse::<SeScore>)?);
    let (form, grids) = Puzzles::nine("puzzles", &puzzles)?;
    let all = jobs::rate(&Run::on_threads(1), &Solver::new(), &grids, &measures, cap)?;
    form.of_values(&mut all.iter().map(|measured| {
        object(
            measures
                .iter()
                .map(|&it| (it.word(), measured.value(it).map_or(JsValue::NULL, |it| plain(it.0)))),
        )
    }))
}

fn plain(value: Value<'_>) -> JsValue {
    match value {
        Value::Number(number) | Value::AtLeast(number) => (number as f64).into(),
        Value::Decimal(number) => number.into(),
        Value::Above(_) => f64::INFINITY.into(),
        Value::Flag(flag) => flag.into(),
        word => word.to_string().into(),
    }
}

#[wasm_bindgen]
pub fn explain(puzzles: JsValue, options: JsValue) -> Outcome {
    let options = Options::new(options, &[&["ladder", "pictures"]])?;
    let (ladder, has_pictures) =
        (options.choice("ladder")?.unwrap_or(Ladder::Basic), options.flag("pictures")?);
    let (form, grids) = Puzzles::nine("puzzles", &puzzles)?;
    // One at a time, since the chains of one can take megabytes.
    form.of_values(&mut grids.iter().map(|&grid| {
        let explained = &jobs::explain(&Run::on_threads(1), &Solver::new(), &[grid], ladder)?[0];
        let result = parsed(explained)?;
        has_pictures.then(|| add_pictures(&result, explained)).transpose()?;
        Ok(result)
    }))
}

fn add_pictures(result: &JsValue, explained: &Explained) -> Outcome<()> {
    let steps: Array = Reflect::get(result, &"steps".into())?.unchecked_into();
    for (owner, figure) in
        steps.iter().zip(explained.step_figures()).chain([(result.clone(), explained.figure())])
    {
        Reflect::set(&owner, &"svg".into(), &figure.to_svg("").into())?;
    }
    Ok(())
}

#[wasm_bindgen]
pub fn hint(puzzles: JsValue, boards: JsValue, options: JsValue) -> Outcome {
    let ladder = Options::new(options, &[&["ladder"]])?.choice("ladder")?.unwrap_or(Ladder::Se);
    let ((form, puzzles), (_, boards)) =
        (Puzzles::nine("puzzles", &puzzles)?, Puzzles::nine("boards", &boards)?);
    ensure_one_each("boards", boards.len(), puzzles.len())?;
    let hints = jobs::hint(&Run::on_threads(1), &Solver::new(), &puzzles, &boards, ladder)?;
    form.of_values(&mut hints.iter().map(parsed))
}

#[wasm_bindgen]
pub fn canonical(puzzles: JsValue, options: JsValue) -> Outcome {
    let (options, solver) = (Options::new(options, &[&["by"], SIZES])?, &Solver::new());
    let by = options.choice("by")?.unwrap_or(ClassBy::Puzzle);
    let sizing = Sizing { takes: Shape::has_canonical_forms, ..options.sizing()? };
    let Puzzles { form, grids } = Puzzles::new("puzzles", &puzzles, sizing)?;
    match grids {
        Grids::Nine(grids) => form.of_grids(&Givens::classes(solver, &grids, by)),
        Grids::Sized(grids) => form.of_grids(&Givens::classes(solver, &grids, by)),
    }
}

#[wasm_bindgen]
pub fn draw(puzzles: JsValue, options: JsValue) -> Outcome<String> {
    let options =
        Options::new(options, &[&["answers", "solutions", "caption", "perPage", "html"], SIZES])?;
    let puzzles = Puzzles::new("puzzles", &puzzles, options.sizing()?)?;
    let (form, puzzles) = (puzzles.form, puzzles.into_sized());
    Drawing::admit(puzzles.len()).map_err(refuse)?;
    let size = puzzles.first().map(Size::of);
    let sizing = Sizing {
        shape: size.map(|it| it.shape),
        alphabet: size.map(|it| it.alphabet),
        ..options.sizing()?
    };
    let answers =
        options.value("answers")?.map(|it| Puzzles::new("answers", &it, sizing)).transpose()?;
    let answers = answers.map(Puzzles::into_sized);
    answers.iter().try_for_each(|all| ensure_one_each("answers", all.len(), puzzles.len()))?;
    let captions: Vec<String> = match options.value("caption")? {
        Some(list) if list.is_array() => {
            Array::from(&list).iter().map(|it| shown(&it)).collect::<Result<_, _>>()?
        }
        _ => vec![options.text("caption")?.unwrap_or_default(); puzzles.len()],
    };
    ensure_one_each("captions", captions.len(), puzzles.len())?;
    let per_page = options.read("perPage", Drawing::parse_per_page)?;

    let drawn =
        puzzles.into_iter().zip(captions).enumerate().map(|(nth, (puzzle, caption))| Drawn {
            puzzle: Ok(puzzle),
            marks: None,
            answer: answers.as_ref().map(|all| all[nth]),
            caption,
        });
    let drawing = Drawing::new(
        &Run::on_threads(1),
        &Solver::new(),
        drawn.collect(),
        options.flag("solutions")?,
    )?;
    let is_svg = form == Form::One && per_page.is_none() && !options.flag("html")?;
    Ok(drawing.to_svg().filter(|_| is_svg).unwrap_or_else(|| drawing.to_html(per_page)))
}
