//! `read` and `audit`, which take the text of a file.

use std::io::{self, Cursor, Read};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use js_sys::{Array, ArrayBuffer, Function, JSON, Reflect, Uint8Array};
use ninefold::io::{Column, ReadOptions, Reader};
use ninefold::jobs::{Audit, Choice, Fault, Finding, Sample, Source};
use ninefold::sized::Sizing;
use ninefold::{Run, Solver};
use wasm_bindgen::prelude::*;

use crate::options::{Options, SIZES};
use crate::values::{Failure, Outcome, bytes, refuse};

const READING: &[&str] = &["name", "column", "layout"];

/// A text that comes a piece at a time, from a function of the caller's.
struct Pieces {
    piece: Cursor<Vec<u8>>,
    next: Option<Function>,
    /// What that has thrown, which no `io::Error` can hold.
    thrown: Arc<OnceLock<JsValue>>,
}

fn bytes_of(value: &JsValue) -> Option<Vec<u8>> {
    if value.is_instance_of::<ArrayBuffer>() {
        return Some(Uint8Array::new(value).to_vec());
    }
    value.as_string().map(String::into_bytes).or_else(|| bytes(value))
}

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(next) = self
            .next
            .as_ref()
            .filter(|_| self.piece.position() == self.piece.get_ref().len() as u64)
        {
            match next.call0(&JsValue::NULL) {
                Ok(end) if end.is_null() || end.is_undefined() => self.next = None,
                Ok(piece) => {
                    let unfit = || io::Error::other("a piece must be a string or a Uint8Array");
                    self.piece = Cursor::new(bytes_of(&piece).ok_or_else(unfit)?);
                }
                Err(thrown) => {
                    _ = self.thrown.set(thrown);
                    return Err(io::Error::other("its source has thrown"));
                }
            }
        }
        self.piece.read(buffer)
    }
}

/// Opens a text for `work`.
fn with_reader(
    text: &JsValue,
    name: &str,
    reading: &ReadOptions,
    work: impl FnOnce(Reader<'_>) -> Outcome<()>,
) -> Outcome<()> {
    let (next, thrown) = (text.dyn_ref::<Function>().cloned(), Arc::<OnceLock<_>>::default());
    let whole = if next.is_some() { Some(Vec::new()) } else { bytes_of(text) };
    let piece = Cursor::new(
        whole.ok_or_else(|| refuse("the text must be a string, a Uint8Array or a function"))?,
    );
    let reader = Reader::from_stream(Pieces { piece, next, thrown: thrown.clone() }, name, reading);
    let outcome = reader.map_err(Failure::from).and_then(work);
    thrown.get().map_or(outcome, |thrown| Err(thrown.clone().into()))
}

/// The name of the text, and how it is read.
fn reading(options: &Options) -> Outcome<(String, ReadOptions)> {
    let reading = ReadOptions::new().with_sizing(Sizing { may_mix: true, ..options.sizing()? });
    let reading = reading
        .with_column(options.read("column", Column::from_str)?)
        .with_layout(options.choice("layout")?);
    Ok((options.text("name")?.unwrap_or("text".into()), reading))
}

#[wasm_bindgen]
pub fn read(text: JsValue, options: JsValue) -> Outcome<Array> {
    let options = Options::new(options, &[&["skipMalformed"], READING, SIZES])?;
    let ((name, reading), skips, all) =
        (reading(&options)?, options.flag("skipMalformed")?, Array::new());
    with_reader(&text, &name, &reading, |mut reader| {
        while let Some(batch) = reader.next_batch()? {
            for record in batch.records() {
                match record.grid() {
                    Ok(grid) => {
                        _ = all.push(
                            &record
                                .sized()
                                .map_or_else(|| grid.to_string(), ToString::to_string)
                                .into(),
                        )
                    }
                    Err(_) if skips => {}
                    Err(malformed) => return Err(refuse(format_args!("{name}: {malformed}"))),
                }
            }
        }
        Ok(())
    })?;
    Ok(all)
}

#[wasm_bindgen]
pub fn audit(text: JsValue, options: JsValue) -> Outcome {
    let own = ["id", "label", "answers", "sample", "against", "ignore", "maxFindings", "onRated"];
    let (options, run) = (Options::new(options, &[&own, READING, SIZES])?, &Run::on_threads(1));
    let [id, label, answers] =
        ["id", "label", "answers"].map(|name| options.read(name, Column::from_str));
    let sample = options.read("sample", Sample::from_str)?.unwrap_or_default();
    let (audit, (name, reading)) =
        (Audit::new(Solver::new(), sample, id?, label?), reading(&options)?);
    let ignored =
        options.read("ignore", |kinds| kinds.split_terminator(',').map(Fault::named).collect())?;
    let audit = audit.ignoring(ignored.unwrap_or_default());
    let (most, mut findings) =
        (options.whole("maxFindings", 0, u64::MAX)?.unwrap_or(u64::MAX), Vec::new());
    let on_rated = options.value("onRated")?.map(JsCast::dyn_into::<Function>).transpose();
    let on_rated = on_rated.map_err(|_| refuse("onRated must be a function"))?;
    let mut add = |source: Source, mut reader: Reader<'_>| {
        audit.begin(source);
        while let Some(batch) = reader.next_batch()? {
            let found = audit.add_batch::<Failure>(run, &batch)?;
            findings
                .extend(found.all.iter().zip(found.earlier..most).map(|it| Finding::to_json(it.0)));
        }
        Ok(())
    };
    if let Some(against) = options.value("against")? {
        let reading = reading
            .clone()
            .with_layout(None)
            .with_column_if_present(options.read("column", Column::from_str)?);
        with_reader(&against, "against", &reading, |reader| {
            add(Source::file(&reader).as_reference(), reader)
        })?;
    }
    with_reader(&text, &name, &audit.reading(reading, answers?), |reader| {
        add(Source::file(&reader), reader)
    })?;

    let thrown = OnceLock::new();
    let report = audit.finish(run, &|done, all| {
        if let Some(Err(error)) =
            on_rated.as_ref().map(|it| it.call2(&JsValue::NULL, &done.into(), &all.into()))
        {
            _ = thrown.set(error);
            run.cancel_flag().cancel();
        }
    });
    thrown.into_inner().map_or(Ok(()), Err)?;
    let report = report?;
    let result = JSON::parse(&report.to_json(&findings))?;
    for (name, text) in [("summary", report.to_string()), ("html", report.to_html())] {
        Reflect::set(&result, &name.into(), &text.into())?;
    }
    Ok(result)
}
