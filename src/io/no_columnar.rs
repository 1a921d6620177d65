//! What stands in for `columnar/` without its feature: no file is recognised, so none of these
//! types ever has a value.

use std::convert::Infallible;
use std::io;
use std::marker::PhantomData;
use std::ops::Range;
use std::path::Path;

use super::bytes::Bytes;
use super::error::Error;
use super::original::ExtraField;
use super::parse::{Damage, Datum, Format, Layout, Options, ParseError, Records};
use super::render::{Judgement, Outline, Place, Row};
use crate::grid::Grid;

type Write<'a> = &'a dyn Fn(&[u8]) -> io::Result<()>;

pub(super) const ROW_LENGTH: usize = 82;

pub(super) struct Table<'a>(Infallible, PhantomData<&'a ()>);
pub(super) struct Sheet<'a>(Infallible, PhantomData<&'a ()>);
pub(super) struct Slice(Infallible);
pub(super) struct Block(Infallible);
pub(super) struct ColumnSink(Infallible);
pub(super) struct Plan(Infallible);
pub(super) struct Filled(Infallible);
pub(super) struct RowGroup(Infallible);

/// Methods that can never be called.
macro_rules! absent {
    ($type:ty: $(fn $name:ident($($argument:ty),*) -> $result:ty;)*) => {
        impl $type {
            $(pub fn $name(&self, $(_: $argument),*) -> $result {
                match self.0 {}
            })*
        }
    };
}

absent! { Table<'_>:
    fn length() -> Option<u64>;
    fn remaining_length() -> Option<u64>;
    fn keep_all_columns() -> io::Result<()>;
    fn next(usize, usize) -> io::Result<Option<Slice>>;
}
absent! { Slice:
    fn first() -> u64;
    fn length() -> usize;
    fn load() -> io::Result<Block>;
}
absent! { Block:
    fn read_into(&mut Records) -> ();
    fn grid(usize, usize) -> Result<Grid, Damage>;
    fn datum(usize, usize) -> Datum<'_>;
    fn grid_columns() -> [Option<usize>; 2];
}
absent! { Sheet<'_>:
    fn push(&Place<'_>, &dyn Row, Judgement<'_>) -> Result<(), ExtraField>;
    fn is_full() -> bool;
}
absent! { ColumnSink:
    fn plan(Outline, Option<&Table<'_>>) -> Plan;
    fn add(Filled, impl FnMut(RowGroup)) -> io::Result<()>;
    fn store(RowGroup, Write<'_>) -> io::Result<()>;
    fn write_rows(Outline, impl Iterator, Write<'_>) -> io::Result<()>;
    fn finish(Option<Outline>, Write<'_>) -> io::Result<()>;
}

pub(super) fn recognise(_: &[u8]) -> Result<Option<Layout>, ParseError> {
    Ok(None)
}

pub(super) fn measure(_: Layout, _: Bytes<'_>) -> io::Result<u64> {
    unreachable!("no layout is recognised")
}

impl Table<'_> {
    pub fn open(
        _: Layout,
        _: Bytes<'_>,
        _: &str,
        _: &Options,
        _: &Range<u64>,
    ) -> Result<(Format, Self), Error> {
        unreachable!("no layout is recognised")
    }
}

impl Sheet<'_> {
    pub fn new(plan: &Plan, _: Option<&Block>) -> Self {
        match plan.0 {}
    }

    pub fn take(&mut self) -> Filled {
        match self.0 {}
    }
}

impl ColumnSink {
    pub fn named_by(path: &Path, _: Option<&Path>) -> io::Result<Option<Self>> {
        let cause = "this build of ninefold lacks the feature `columnar`, which writes such a file";
        match path.extension().and_then(|extension| extension.to_str()) {
            Some("parquet" | "npy") => Err(io::Error::other(cause)),
            _ => Ok(None),
        }
    }
}
