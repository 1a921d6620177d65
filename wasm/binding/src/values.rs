//! JavaScript's values and errors.

use std::fmt::Display;

use js_sys::{Object, Reflect, Symbol, Uint8Array};
use ninefold::Cancelled;
use ninefold::jobs::{GenerateError, NoRoom};
use wasm_bindgen::prelude::*;

/// What a call throws. Returning it, unlike a panic, leaves the module as it was.
pub struct Failure(JsValue);

pub type Outcome<T = JsValue> = Result<T, Failure>;

pub fn refuse(cause: impl Display) -> Failure {
    Failure(JsError::new(&cause.to_string()).into())
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

/// What the caller's own code has thrown.
impl From<JsValue> for Failure {
    fn from(thrown: JsValue) -> Self {
        Self(thrown)
    }
}

macro_rules! thrown_as_error {
    ($($error:ty),+) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                refuse(error)
            }
        }
    )+};
}

thrown_as_error!(Cancelled, GenerateError, NoRoom, ninefold::io::Error);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = String, catch)]
    pub fn shown(value: &JsValue) -> Result<String, JsValue>;
}

/// The content of a `Uint8Array`. `instanceof` would miss one from a frame or from Jest's sandbox.
pub fn bytes(value: &JsValue) -> Option<Vec<u8>> {
    let is_bytes = Reflect::get(value, &Symbol::to_string_tag()).ok()? == "Uint8Array";
    is_bytes.then(|| value.unchecked_ref::<Uint8Array>().to_vec())
}

pub fn object<'a>(fields: impl IntoIterator<Item = (&'a str, JsValue)>) -> Outcome {
    let object = Object::new();
    for (name, value) in fields {
        Reflect::set(&object, &name.into(), &value)?;
    }
    Ok(object.into())
}
