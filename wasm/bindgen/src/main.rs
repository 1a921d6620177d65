//! Runs wasm-bindgen, and compresses the module that it gives.
//!
//! The version of wasm-bindgen must equal the crate's, which one lock file for both makes sure of.

use std::env;
use std::fs::File;
use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;
use zopfli::{Format, Options};

fn main() -> Result<()> {
    let [module, folder] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: bindgen MODULE.wasm FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("glue").web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).remove_producers_section(true);
    bindgen.generate(folder)?;

    let (folder, options) =
        (Path::new(folder), Options { iteration_count: 3.try_into()?, ..Options::default() });
    let (plain, packed) =
        (File::open(folder.join("glue_bg.wasm"))?, File::create(folder.join("packed.deflate"))?);
    Ok(zopfli::compress(options, Format::Deflate, plain, packed)?)
}
