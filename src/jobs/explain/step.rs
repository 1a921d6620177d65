//! A step of either ladder. The two have these fields alike, but both are released as types of their own.

use crate::{Cell, ChainLink, SeScore, SeStep, Step, Unit};

#[derive(Clone)]
pub struct AnyStep {
    pub technique: String,
    pub placed: Option<(Cell, u8)>,
    pub removed: Vec<(Cell, u8)>,
    pub units: Vec<Unit>,
    pub cells: Vec<Cell>,
    pub digits: Vec<u8>,
    pub text: String,
    /// On Sudoku Explainer's scale: its score, and the branches of its chain.
    pub scaled: Option<(SeScore, Vec<Vec<ChainLink>>)>,
}

macro_rules! any_step {
    ($kind:ty, |$step:ident| $scaled:expr) => {
        impl From<&$kind> for AnyStep {
            fn from($step: &$kind) -> Self {
                Self {
                    technique: $step.technique.to_string(),
                    placed: $step.placed,
                    removed: $step.removed.clone(),
                    units: $step.units.clone(),
                    cells: $step.cells.clone(),
                    digits: $step.digits.clone(),
                    text: $step.to_string(),
                    scaled: $scaled,
                }
            }
        }
    };
}

any_step!(Step, |step| None);
any_step!(SeStep, |step| Some((step.score, step.branches.clone())));
