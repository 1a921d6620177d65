//! An object of options. Each is spelled as on the command line, so the library reads its text.

use std::fmt::Display;
use std::str::FromStr;

use js_sys::{Object, Reflect};
use ninefold::jobs::Choice;
use ninefold::sized::{Shape, Sizing};
use wasm_bindgen::prelude::*;

use crate::values::{Outcome, refuse, shown};

/// Those of a function that takes every size.
pub const SIZES: &[&str] = if cfg!(feature = "whole") { &["size", "box", "alphabet"] } else { &[] };

pub struct Options(Option<JsValue>);

impl Options {
    /// A misspelled option is refused, since it would else be passed over in silence.
    pub fn new(value: JsValue, known: &[&[&str]]) -> Outcome<Self> {
        if value.is_undefined() || value.is_null() {
            return Ok(Self(None));
        } else if !value.is_object() {
            return Err(refuse("the options must be an object"));
        }
        let known = known.concat();
        let mut names = Object::keys(value.unchecked_ref::<Object>())
            .into_iter()
            .filter_map(|it| it.as_string());
        match names.find(|name| !known.contains(&&**name)) {
            Some(name) => {
                Err(refuse(format_args!("the option {name} is none of {}", known.join(", "))))
            }
            None => Ok(Self(Some(value))),
        }
    }

    pub fn value(&self, name: &str) -> Outcome<Option<JsValue>> {
        let value = self.0.as_ref().map(|object| Reflect::get(object, &name.into())).transpose()?;
        Ok(value.filter(|value| !value.is_undefined() && !value.is_null()))
    }

    pub fn text(&self, name: &str) -> Outcome<Option<String>> {
        Ok(self.value(name)?.as_ref().map(shown).transpose()?)
    }

    pub fn flag(&self, name: &str) -> Outcome<bool> {
        let flag = self.value(name)?.map_or(Some(false), |value| value.as_bool());
        flag.ok_or_else(|| refuse(format_args!("{name} must be true or false")))
    }

    pub fn read<T, E: Display>(
        &self,
        name: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Outcome<Option<T>> {
        let value = self.text(name)?.map(|text| read(&text));
        value.transpose().map_err(|cause| refuse(format_args!("{name}: {cause}")))
    }

    pub fn whole(&self, name: &str, least: u64, most: u64) -> Outcome<Option<u64>> {
        self.read(name, |text| {
            let number = u64::from_str(text).ok().filter(|it| (least..=most).contains(it));
            number.ok_or_else(|| format!("expected a whole number from {least} to {most}"))
        })
    }

    pub fn choice<T: Choice>(&self, name: &str) -> Outcome<Option<T>> {
        self.read(name, T::named)
    }

    pub fn sizing(&self) -> Outcome<Sizing> {
        if cfg!(not(feature = "whole")) {
            return Ok(Sizing::default());
        }
        let shape = Shape::named(self.text("size")?.as_deref(), self.text("box")?.as_deref())
            .map_err(refuse)?;
        Ok(Sizing { takes: |_| true, shape, alphabet: self.choice("alphabet")?, may_mix: false })
    }
}
