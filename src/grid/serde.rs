//! Grids as strings, and cells and units as people number them. Each is checked on the way in.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::candidates::Candidates;
use super::cells::Grid;
use super::unit::{Cell, Unit, UnitKind};

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(Error::custom)
    }
}

impl Serialize for Candidates {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.masks())
    }
}

impl<'de> Deserialize<'de> for Candidates {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let masks = Vec::<u16>::deserialize(deserializer)?.try_into().ok();
        masks
            .and_then(Self::from_masks)
            .ok_or_else(|| Error::custom("expected 81 masks of nine bits"))
    }
}

#[derive(Serialize, Deserialize)]
struct CellFields {
    row: u8,
    column: u8,
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CellFields { row: self.row(), column: self.column() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let CellFields { row, column } = CellFields::deserialize(deserializer)?;
        Self::new(row, column).ok_or_else(|| Error::custom("rows and columns run from 1 to 9"))
    }
}

#[derive(Serialize, Deserialize)]
struct UnitFields {
    kind: UnitKind,
    number: u8,
}

impl Serialize for Unit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        UnitFields { kind: self.kind(), number: self.number() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Unit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let UnitFields { kind, number } = UnitFields::deserialize(deserializer)?;
        Self::new(kind, number).ok_or_else(|| Error::custom("units run from 1 to 9"))
    }
}
